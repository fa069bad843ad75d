"""Lab: the LMS rule. Complete `update`."""

import numpy as np

from fourfold import Feedback, Floats, LearningElement, Lesson, Positive
from fourfold_learners import Linear


class MyLMS(LearningElement):
    """Least mean squares, one example at a time."""

    rate: Positive = 1e-4
    """The size of each step: the textbook's c."""

    def update(self, weights: Floats, features: Floats, target: float) -> float:
        """Learn from one example by changing `weights` in place. Return its error before the change.

        `features[0]` is always 1, so `weights[0]` is the bias.
        """
        raise NotImplementedError("write `update`")

    def learn(self, feedback: Feedback, hypothesis: Linear) -> Lesson:
        weights = hypothesis.weights[:, 0]  # a view: changing it changes the hypothesis
        before, boards = weights.copy(), feedback.rows.take(feedback.row).to_dense()
        errors = [self.update(weights, t, target) for t, target in zip(boards, feedback.target, strict=True)]
        return Lesson.of(feedback, errors, change=float(np.linalg.norm(weights - before)))
