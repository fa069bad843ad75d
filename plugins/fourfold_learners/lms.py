"""Least mean squares: the Widrow-Hoff rule."""

import math

import numpy as np

from fourfold import Diverged, Feedback, LearningElement, Lesson, ScheduledRate, Task
from fourfold_learners.linear import Linear

RUNAWAY = 10  # errors this many times the first ones have run away, if the rate is unstable
HOPELESS = 1e9  # and at this many times, whatever the rate


class LMS(LearningElement):
    """Least mean squares: for each example in turn, w_i += rate × t_i × error.

    The error is the target less the value under the weights as they are then. The rule is stable while
    rate × |t|² stays below 2.
    """

    rate: ScheduledRate = 1e-4
    """The size of each step: a number or a schedule."""

    saves = ("first_error", "longest")

    def setup(self, task: Task) -> None:
        from fourfold_learners.linear_kernels import lms

        self._lms = lms
        self.first_error = 0.0
        self.longest = 0.0  # the largest |t|² so far

    def learn(self, feedback: Feedback, hypothesis: Linear) -> Lesson:
        examples, rate = feedback.spelled_out(), self.clock.read(self.rate)
        rows, errors = examples.rows, np.empty(len(examples))
        hypothesis.check_width(rows)
        change, largest, longest = self._lms(
            hypothesis.parameters(), hypothesis.settings, rate, rows.starts, rows.indices, rows.values,
            examples.row, examples.output, examples.target, examples.weight, errors,
        )  # fmt: skip
        self.longest = max(self.longest, longest)
        if not self.first_error and len(errors):  # judged by the targets, which a runaway has not yet touched
            self.first_error = max(float(np.abs(examples.target).max()), abs(float(errors[0])))
        self._check_stable(rate, largest if math.isfinite(change) else math.inf)
        return Lesson(item=examples.item, error=errors, change=change)

    def _check_stable(self, rate: float, error: float) -> None:
        if rate * self.longest > 2 and error > RUNAWAY * self.first_error:
            why = f"Rows reach |t|² = {self.longest:.4g}, so LMS is stable only below {2 / self.longest:.2g}."
            better = 10 ** math.floor(math.log10(1 / self.longest))
        elif error > HOPELESS * self.first_error:
            why = "LMS itself is stable at that rate, but the critic's targets grow with the weights."
            better = rate / 10
        else:
            return
        remedy = f"Try: --set agent.learning_element.rate={better:g}"
        raise Diverged(f"the weights ran away at rate {rate:g}. {why} {remedy}")
