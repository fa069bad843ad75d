"""Critics for datasets: the only parts of the agent that see labels."""

import numpy as np

from fourfold import Classification, Critic, Feedback, Hypothesis
from fourfold_data.supervised import AnsweredDataset, Answers


class Labels(Critic):
    """Gives each item's label. The score is the fraction answered rightly or, for numbers, minus the RMSE."""

    def setup(self, task: AnsweredDataset) -> None:
        self.labels = task.labels
        self.classes = len(task.outputs) if isinstance(task, Classification) else 0

    def assess(self, trace: Answers, hypothesis: Hypothesis) -> Feedback:
        labels = self.labels[trace.items]
        if not self.classes:
            score = -np.sqrt(np.mean((trace.answers - labels) ** 2))
            return Feedback(rows=trace.rows, target=labels, item=trace.items, score=score)
        score = np.count_nonzero(trace.answers == labels) / len(labels)
        return Feedback(
            rows=trace.rows, choices=self.classes, output=labels, target=1.0, item=trace.items, score=score
        )
