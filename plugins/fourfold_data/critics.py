"""Critics for datasets: the only parts of the agent that see labels."""

import numpy as np

from fourfold import Classification, Critic, Feedback, Hypothesis, Ints
from fourfold_data.supervised import UNKNOWN, AnsweredDataset, Answers, ClassificationDataset

ANSWERED_RIGHTLY = "the fraction of the labelled items that the agent answered rightly"


class Labels(Critic):
    """Gives each item's label. The score is the fraction answered rightly or, for numbers, minus the RMSE."""

    def setup(self, task: AnsweredDataset) -> None:
        self.labels, self.has_classes = task.labels, isinstance(task, Classification)
        self.score_meaning = ANSWERED_RIGHTLY if self.has_classes else "minus the root mean squared error"

    def assess(self, trace: Answers, hypothesis: Hypothesis) -> Feedback:
        labels = self.labels[trace.items]
        if self.has_classes:
            return class_feedback(trace, labels)
        score = -np.sqrt(np.mean((trace.answers - labels) ** 2))
        return Feedback(rows=trace.rows, target=labels, item=trace.items, score=score)


class SelfLabels(Critic):
    """Self-training: gives an item's label if it has one, and otherwise takes the agent's answer as right."""

    score_meaning = "the fraction of the answers that it accepts, which includes all those that have no label"

    def setup(self, task: ClassificationDataset) -> None:
        self.labels = task.labels

    def assess(self, trace: Answers, hypothesis: Hypothesis) -> Feedback:
        labels = self.labels[trace.items]
        return class_feedback(trace, np.where(labels == UNKNOWN, trace.answers, labels))


def class_feedback(trace: Answers, labels: Ints) -> Feedback:
    """An example for each item that has a label."""
    (row,) = (labels != UNKNOWN).nonzero()
    return Feedback(
        rows=trace.rows,
        row=row,
        choices=trace.values.shape[1],
        output=labels[row],
        target=1.0,
        item=trace.items[row],
        score=np.count_nonzero(trace.answers == labels) / len(row) if len(row) else np.nan,
    )
