"""P: measures of performance, and the scores that they give."""

import math
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import NormalDist
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from fourfold.components.component import Component, SomeCritique, SomeHypothesis, SomePerformer, SomeTrace
from fourfold.display.exhibits import Table
from fourfold.display.notebook import Displayable
from fourfold.display.text import row_texts
from fourfold.model.messages import Lesson

UPPER_QUANTILE = 0.975  # of a two-sided 95% interval
Z = NormalDist().inv_cdf(UPPER_QUANTILE)  # how many standard errors that is from the middle


@dataclass(frozen=True)
class Score(Displayable):
    """A measured value, its 95% interval, and the number of trials behind it."""

    value: float
    low: float
    high: float
    n: int
    details: Mapping[str, Any] = field(default_factory=dict)  # more figures for result.json, such as wins

    @classmethod
    def of_fraction(cls, fraction: float, n: int, *, independent: int | None = None, **details: Any) -> Self:
        """A success rate with Wilson's interval. If some trials repeat others, say how many do not."""
        low, high = cls.wilson(fraction, n if independent is None else independent)
        return cls(float(fraction), low, high, int(n), details)

    @staticmethod
    def wilson(fraction: float, n: float, z: float = Z) -> tuple[float, float]:
        """Wilson's interval for a success rate in `n` trials, reaching `z` standard errors each way."""
        spread = z**2 / n
        centre = (fraction + spread / 2) / (1 + spread)
        half = math.sqrt(spread * (fraction * (1 - fraction) + spread / 4)) / (1 + spread)
        low, high = min(fraction, max(0.0, centre - half)), max(fraction, min(1.0, centre + half))
        return float(low), float(high)

    @classmethod
    def of_mean(cls, samples: ArrayLike, **details: Any) -> Self:
        """A mean with Student's interval. One sample has no interval."""
        from scipy.special import stdtrit  # scipy.stats would slow the start of every run

        values = np.asarray(samples, np.float64)
        n, mean = len(values), float(values.mean())
        if n < 2:
            return cls(mean, math.nan, math.nan, n, details)
        half = float(stdtrit(n - 1, UPPER_QUANTILE) * values.std(ddof=1) / math.sqrt(n))
        if ((values == 0) | (values == 1)).all():  # the mean is a fraction
            return cls(mean, max(0.0, mean - half), min(1.0, mean + half), n, details)
        return cls(mean, mean - half, mean + half, n, details)

    def to_dict(self) -> dict[str, Any]:
        """The score as result.json holds it."""
        return {"value": self.value, "low": self.low, "high": self.high, "n": self.n, **self.details}

    def __str__(self) -> str:
        value, low, high = row_texts([float(self.value), float(self.low), float(self.high)], self.text)
        return f"{value} ({low} to {high})" if self.low < self.high and low != high else value

    @staticmethod
    def text(number: float) -> str:
        """A score to about the precision that a measure has. It is never rounded to 0 or to 1."""
        return row_texts([float(number), 1.0], _rounded)[0]

    def _shown(self) -> list[Table]:
        return [Table("", ("value, with its 95% interval", "n"), [(str(self), self.n)])]


def score_table(scores: dict[str, Score], before: dict[str, Score] | None = None) -> Table:
    """P after learning and, if it is known, before."""
    rows = []
    for name, score in scores.items():
        details = ", ".join(
            f"{key} {Score.text(value) if isinstance(value, float) else value}"
            for key, value in score.details.items()
            if isinstance(value, int | float)
        )
        rows.append([name, *([str(before[name])] if before else []), str(score), score.n, details])
    columns = ["measure", *(["before", "after"] if before else ["value"]), "n", ""]
    return Table("Performance, with 95% intervals", columns, rows, headline=True)


def _rounded(number: float) -> str:
    if math.isnan(number):
        return "-"
    if 0 < abs(number) < 0.01 or abs(number) >= 1e12:
        return f"{number:.3g}"
    return f"{number + 0.0:.3f}" if abs(number) < 10 else f"{number:,.1f}"


class Measure(Component, base=True):
    """A test of the agent. Only measures see test data, and they see no exploration."""

    kind = "measure"
    lower_is_better: ClassVar[bool] = False

    points: Annotated[int, Field(ge=0, le=10_000)] = 20
    """How often to measure during training, for the learning curve; 0 measures only before and after."""

    @abstractmethod
    def measure(self, performer: SomePerformer, hypothesis: SomeHypothesis) -> Score:
        """Score a spare performance element. `self.rng` starts afresh each time, so the test is the same."""

    def against(self, run: Path) -> Self | None:
        """This measure with a saved run as the agent's rival, or None if it has no rival."""
        return None


class TrainingMeasure(Measure, base=True):
    """A measure of the learning itself, such as regret. It watches every cycle, exploration and all.

    It keeps its totals in attributes that `saves` names, and `measure` reports them.
    """

    def observe(self, trace: SomeTrace, feedback: SomeCritique, lesson: Lesson) -> None:
        """Take note of a cycle that has just ended."""
