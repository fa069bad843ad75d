"""What LMS and backpropagation share: noticing that the weights have run away, and saying why."""

import math
from abc import abstractmethod
from typing import ClassVar

import numpy as np

from fourfold import Diverged, Floats, LearningElement, Task

RUNAWAY = 10  # errors this many times the first ones have run away, if the rate is unstable
HOPELESS = 1e9  # and at this many times, whatever the rate


class GradientDescent(LearningElement, base=True):
    """Steps down the gradient of each example's error. It overshoots once rate × |gradient|² passes 2."""

    saves: ClassVar[tuple[str, ...]] = ("first_error", "longest")

    def setup(self, task: Task) -> None:
        self.first_error = 0.0
        self.longest = 0.0  # the largest |gradient|² so far

    @abstractmethod
    def explain_overshoot(self, rate: float) -> tuple[str, float]:
        """Why this rate is too high, and a better one."""

    def check_stable(
        self, rate: float, targets: Floats, errors: Floats, largest: float, longest: float
    ) -> None:
        """Stop the run if a cycle's `largest` error shows that the weights have run away."""
        self.longest = max(self.longest, longest)
        if not self.first_error and len(errors):  # judged by the targets, which a runaway has not yet touched
            self.first_error = max(float(np.abs(targets).max()), abs(float(errors[0])))
        if rate * self.longest > 2 and largest > RUNAWAY * self.first_error:
            why, better = self.explain_overshoot(rate)
        elif largest > HOPELESS * self.first_error or math.isinf(largest):
            why = "The rule itself is stable at that rate, but the critic's targets grow with the weights."
            better = rate / 10
        else:
            return
        remedy = f"Try: --set agent.learning_element.rate={better:g}"
        raise Diverged(f"the weights ran away at rate {rate:g}. {why} {remedy}")
