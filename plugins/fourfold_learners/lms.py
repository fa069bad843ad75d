"""Least mean squares: the Widrow-Hoff rule."""

import math

import numpy as np

from fourfold import Feedback, Lesson, ScheduledRate, Task
from fourfold_learners.descent import GradientDescent
from fourfold_learners.linear import Linear


class LMS(GradientDescent):
    """Least mean squares: for each example in turn, w_i += rate × t_i × error.

    The error is the target less the value under the weights as they are then. The rule is stable while
    rate × |t|² stays below 2.
    """

    rate: ScheduledRate = 1e-4
    """The size of each step: a number or a schedule."""

    def setup(self, task: Task) -> None:
        from fourfold_learners.linear_kernels import lms

        super().setup(task)
        self._lms = lms

    def learn(self, feedback: Feedback, hypothesis: Linear) -> Lesson:
        examples, rate = feedback.spelled_out(), self.clock.read(self.rate)
        rows, errors = examples.rows, np.empty(len(examples))
        hypothesis.check_width(rows)
        change, largest, longest = self._lms(
            hypothesis.parameters(), hypothesis.settings, rate, rows.starts, rows.indices, rows.values,
            examples.row, examples.output, examples.target, examples.weight, errors,
        )  # fmt: skip
        self.check_stable(
            rate, examples.target, errors, largest if math.isfinite(change) else math.inf, longest
        )
        return Lesson(item=examples.item, error=errors, change=change)

    def explain_overshoot(self, rate: float) -> tuple[str, float]:
        why = f"Rows reach |t|² = {self.longest:.4g}, so LMS is stable only below {2 / self.longest:.2g}."
        return why, 10 ** math.floor(math.log10(1 / self.longest))
