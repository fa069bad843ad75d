"""A model maps rows to values. It comes with a learning element that knows how to change it."""

import numpy as np

from fourfold import Classification, Feedback, Floats, Hypothesis, LearningElement, Lesson, Rows


class Starter(Hypothesis):
    """Each class has a prototype: the sum of its rows. A row's value is its length along that prototype."""

    name = "starter"
    saves = ("sums",)  # whatever changes

    def setup(self, task: Classification) -> None:
        self.sums = np.zeros((self.features.width, len(task.outputs)))

    def predict(self, rows: Rows) -> Floats:
        lengths = np.linalg.norm(self.sums, axis=0)
        return np.asarray(rows.to_scipy() @ self.sums / np.where(lengths, lengths, 1))


class StarterLearner(LearningElement):
    """Adds each row to the prototype of its class."""

    name = "starter-learner"

    def learn(self, feedback: Feedback, hypothesis: Starter) -> Lesson:
        errors = hypothesis.predict(feedback.rows).argmax(axis=1)[feedback.row] != feedback.output
        for indices, values, output, target, weight in feedback:
            hypothesis.sums[indices, output] += weight * target * values
        return Lesson(item=feedback.item, error=errors, change=len(feedback))
