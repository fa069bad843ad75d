"""The reference solution of the lab `lms`."""

import numpy as np

from fourfold import LearningElement, Lesson, Positive


class MyLMS(LearningElement):
    """Least mean squares, one example at a time."""

    rate: Positive = 1e-4
    """The size of each step."""

    def update(self, weights, features, target):
        error = target - weights @ features
        weights += self.rate * features * error
        return error

    def learn(self, feedback, hypothesis):
        weights = hypothesis.weights[:, 0]
        before, boards = weights.copy(), feedback.rows.take(feedback.row).to_dense()
        errors = [self.update(weights, t, target) for t, target in zip(boards, feedback.target, strict=True)]
        return Lesson.of(feedback, errors, change=float(np.linalg.norm(weights - before)))
