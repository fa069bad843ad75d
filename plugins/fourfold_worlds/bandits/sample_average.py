"""Sample averages (Sutton and Barto, section 2.4)."""

from collections.abc import Iterator

import numpy as np

from fourfold import Exhibit, Feedback, LearningElement, Lesson, Table, Task
from fourfold_learners import Linear
from fourfold_worlds.features.one_hot import OneHot


class SampleAverage(LearningElement):
    """Keeps each entry of a lookup table at the mean of all its targets: LMS with the rate 1 / n."""

    needs = (OneHot,)
    saves = ("counts",)
    error_meaning = "the target less the mean of the earlier targets"
    change_meaning = "the sum of the sizes of the steps"

    def setup(self, task: Task) -> None:
        self.counts = np.zeros((self.context.hypothesis.features.width, len(task.outputs)))

    # --8<-- [start:rule]
    def learn(self, feedback: Feedback, hypothesis: Linear) -> Lesson:
        Q, N, errors, change = hypothesis.weights, self.counts, [], 0.0
        for (s,), _, a, target, _ in feedback:
            N[s, a] += 1
            errors.append(target - Q[s, a])
            Q[s, a] += errors[-1] / N[s, a]
            change += abs(errors[-1]) / N[s, a]
        return Lesson.of(feedback, errors, change)
        # --8<-- [end:rule]

    def explain(self, feedback: Feedback, example: int, hypothesis: Linear) -> Iterator[Exhibit]:
        """The mean before and after one example."""
        self.learn(feedback.take(slice(example)), hypothesis)
        entry = feedback.rows[feedback.row[example]][0][0], feedback.output[example]
        before = float(hypothesis.weights[entry])
        self.learn(feedback.take(slice(example, example + 1)), hypothesis)
        rows = [
            ("the mean so far, Q", before),
            ("the target", float(feedback.target[example])),
            ("the number of targets, n, with this one", int(self.counts[entry])),
            ("the new mean", float(hypothesis.weights[entry])),
        ]
        yield Table("Q ← Q + (target - Q) / n", ("", "value"), rows)
