"""Noticing that gradient descent has run away, and saying why."""

import math
from typing import ClassVar

import numpy as np

from fourfold import Diverged, Floats, LearningElement, Task
from fourfold_learners.driver import Outcome

RUNAWAY = 10  # errors this many times the first ones have run away, if the rate is unstable
HOPELESS = 1e9  # and at this many times, whatever the rate


class GradientDescent(LearningElement, base=True):
    """Steps down the gradient of each example's error. It overshoots once rate × |gradient|² passes 2."""

    change_meaning = "how far the weights moved (the root of the sum of the squared steps)"
    saves: ClassVar[tuple[str, ...]] = ("first_error", "longest")

    def setup(self, task: Task) -> None:
        self.first_error = 0.0
        self.longest = 0.0  # the largest |gradient|² so far

    def overshoot(self, rate: float) -> tuple[str, float]:
        """Why this rate is too high, and a better one."""
        return "Each step overshoots its target by more than it corrects.", rate / 10

    def check_stable(self, rate: float, targets: Floats, outcome: Outcome) -> None:
        """Stop the run if a cycle's errors show that the weights have run away."""
        largest = outcome.largest_error if math.isfinite(outcome.change) else math.inf
        self.longest = max(self.longest, outcome.steepest)
        if not self.first_error and len(targets):  # judged by targets, which a runaway has not yet touched
            self.first_error = max(float(np.abs(targets).max()), abs(float(outcome.errors[0])))
        if rate * self.longest > 2 and largest > RUNAWAY * self.first_error:
            why, better = self.overshoot(rate)
        elif largest > HOPELESS * self.first_error or math.isinf(largest):
            why = "The rule itself is stable at that rate, but the critic's targets grow with the weights."
            better = rate / 10
        else:
            return
        remedy = f"Try: --set agent.learning_element.rate={better:g}"
        raise Diverged(f"the weights ran away at rate {rate:g}. {why} {remedy}")
