"""Least mean squares: the Widrow-Hoff rule (Mitchell, Machine Learning, section 1.2.4).

`t` holds an example's features, the book's x_i, and lists only those that are not 0. `rate` is η.
`limit` is usually 0, and then `squash` does nothing. `@helper` has numba compile the function.
"""

# ruff: noqa: B905  (numba has no zip(strict=True))

import math
from collections.abc import Iterator

import numpy as np

from fourfold import Exhibit, Floats, ScheduledRate, Table, helper
from fourfold_learners.arithmetic import Row, dot, squash
from fourfold_learners.driver import Rule
from fourfold_learners.explaining import largest, number, rate_note, sums, term
from fourfold_learners.linear.regressor import Applied, LinearRegressor


# --8<-- [start:rule]
@helper
def lms(w: Floats, t: Row, target: float, rate: float, limit: float) -> float:
    """Move each weight in proportion to its feature and to the error."""
    error = target - squash(dot(w, t), limit)
    for i, t_i in zip(t.indices, t.values):
        w[i] += rate * error * t_i
    return error
    # --8<-- [end:rule]


class LMS(LinearRegressor):
    """Least mean squares: for each example in turn, w_i += rate × t_i × error.

    The error is the target less the value under the weights as they are then. The rule is stable while
    rate × |t|² stays below 2.
    """

    rate: ScheduledRate = 1e-4
    """The size of each step: a number or a schedule."""

    error_meaning = "the target less the value"

    def rule(self) -> tuple[Rule, float]:
        return lms, self.clock.read(self.rate)

    def overshoot(self, rate: float) -> tuple[str, float]:
        why = f"Rows reach |t|² = {self.longest:.4g}, so LMS is stable only below {2 / self.longest:.2g}."
        return why, 10 ** math.floor(math.log10(1 / self.longest))

    def _working(self, steps: list[Applied], note: str) -> Iterator[Exhibit]:
        rule, rate = self.rule()
        if rule is not lms:
            yield from super()._working(steps, note)
            return
        errors = [
            (one.output, f"{number(one.target)} - {term(one.target - one.error)} = {number(one.error)}")
            for one in steps
        ]
        shown = largest(np.array([one.error for one in steps]))
        yield Table("error = target - value", ("", ""), [errors[i] for i in shown], note.strip())
        changes = [
            change._replace(factors=(rate * one.weight, *change.factors, one.error))
            for one in steps
            for change in one.changes
        ]
        note = "w_i is a weight, and t_i is its feature's value. " + rate_note(steps[0].weight)
        yield sums("w_i ← w_i + rate × t_i × error", changes, note)
