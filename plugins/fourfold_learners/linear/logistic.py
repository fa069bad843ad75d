"""Logistic regression, for any number of classes, by stochastic gradient descent."""

from collections.abc import Iterator

import numpy as np

from fourfold import Floats, ScheduledRate, helper
from fourfold_learners.arithmetic import Row, softmax
from fourfold_learners.driver import Rule
from fourfold_learners.explaining import largest, number
from fourfold_learners.linear.class_weights import ClassWeights, add
from fourfold_learners.linear.classifier import MOST_CLASSES, LinearClassifier


# --8<-- [start:rule]
@helper
def logistic(w: ClassWeights, t: Row, scores: Floats, right: int, weight: float, rate: float) -> float:
    """Step up the gradient of the right class's log probability."""
    p = softmax(scores)
    for k in range(len(p)):
        y = 1 if k == right else 0
        add(w, k, rate * weight * (y - p[k]), t)  # w_k += rate × (y - p_k) × t
    return float(1 - p[right])
    # --8<-- [end:rule]


class Logistic(LinearClassifier):
    """Softmax regression: for each class, w_i += rate × t_i × ((1 if right, else 0) - its probability).

    An example's error is the probability that was given to the wrong classes.
    """

    rate: ScheduledRate = 0.5
    """The size of each step: a number or a schedule."""

    teaches_probabilities = True
    error_meaning = "the probability that was given to the wrong classes"

    def rule(self) -> tuple[Rule, float]:
        return logistic, self.clock.read(self.rate)

    def _reasons(self, t: Floats, scores: Floats, right: int, weight: float) -> Iterator[tuple[str, str]]:
        (rule, rate), p = self.rule(), softmax(np.array(scores))
        if rule is logistic:
            yield "step = rate × (y - p)", "y is 1 for the right class, and p is the softmax of the scores"
            for k in largest(self._steps, MOST_CLASSES):
                step = f"{number(rate * weight)} × ({int(k == right)} - {number(p[k])})"
                yield self.context.task.outputs[k], f"{step} = {number(self._steps[k])}"
