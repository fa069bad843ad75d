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

from fourfold.component import Component, SomeHypothesis, SomePerformer

UPPER_QUANTILE = 0.975  # of a two-sided 95% interval
Z = NormalDist().inv_cdf(UPPER_QUANTILE)  # how many standard errors that is from the middle


@dataclass(frozen=True)
class Score:
    """A measured value, its 95% interval, and the number of trials behind it."""

    value: float
    low: float
    high: float
    n: int
    details: Mapping[str, Any] = field(default_factory=dict)  # more figures for result.json, such as wins

    @classmethod
    def of_fraction(cls, fraction: float, n: int, *, independent: int | None = None, **details: Any) -> Self:
        """A success rate with Wilson's interval. If some trials repeat others, say how many do not."""
        trials = n if independent is None else independent
        spread = Z**2 / trials
        centre = (fraction + spread / 2) / (1 + spread)
        half = math.sqrt(spread * (fraction * (1 - fraction) + spread / 4)) / (1 + spread)
        low, high = min(fraction, max(0.0, centre - half)), max(fraction, min(1.0, centre + half))
        return cls(float(fraction), float(low), float(high), int(n), details)

    @classmethod
    def of_mean(cls, samples: ArrayLike, **details: Any) -> Self:
        """A mean with Student's interval. One sample has no interval."""
        from scipy.special import stdtrit

        values = np.asarray(samples, np.float64)
        n, mean = len(values), float(values.mean())
        half = (
            float(stdtrit(n - 1, UPPER_QUANTILE) * values.std(ddof=1) / math.sqrt(n)) if n > 1 else math.nan
        )
        return cls(mean, mean - half, mean + half, n, details)

    def to_dict(self) -> dict[str, Any]:
        """The score as result.json holds it."""
        return {"value": self.value, "low": self.low, "high": self.high, "n": self.n, **self.details}

    def __str__(self) -> str:
        interval = f" ({self.text(self.low)} to {self.text(self.high)})" if self.low < self.high else ""
        return self.text(self.value) + interval

    @staticmethod
    def text(number: float) -> str:
        """A score to about the precision that a measure has."""
        return f"{number:.3f}" if abs(number) < 10 else f"{number:,.1f}"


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
        """This measure as a contest with a saved run, for round robins, if it can be one."""
        return None
