"""A measure scores the agent. Only measures see a task's test data."""

import numpy as np

from fourfold import Hypothesis, Measure, PerformanceElement, Score
from fourfold_data import ClassificationDataset


class Starter(Measure):
    """The accuracy on the class where it is lowest."""

    name = "starter"

    def setup(self, task: ClassificationDataset) -> None:
        self.task = task

    def measure(self, performer: PerformanceElement, hypothesis: Hypothesis) -> Score:
        labels = self.task.test_labels
        right = hypothesis.predict(self.task.test_rows(hypothesis.features)).argmax(axis=1) == labels
        worst = min((right[labels == label] for label in np.unique(labels)), key=lambda each: each.mean())
        return Score.of_fraction(worst.mean(), len(worst))
