"""Differences between settings, with intervals over seeds and Holm's correction for making several."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fourfold.measure import Score, Z

ALPHA = 0.05  # the chance of claiming any difference that is not there
ROUNDING = 1e-12  # a spread this small, beside the values, is none

Scores = Mapping[int, Score]  # a setting's score on each seed


class Difference(NamedTuple):
    """One mean less another. The interval leaves out 0 exactly when the two are separated."""

    value: float
    low: float
    high: float
    p: float  # corrected; not a number if there are too few seeds
    separated: bool


class _Test(NamedTuple):
    value: float
    error: float = math.nan  # the standard error
    freedom: float = math.inf
    p: float = math.nan


def over_seeds(scores: Scores) -> Score:
    """The mean with Student's interval. A single seed keeps the interval that its measure gave."""
    if len(scores) == 1:
        return next(iter(scores.values()))
    return Score.of_mean([score.value for score in scores.values()])


def contrast(pairs: Sequence[tuple[Scores, Scores]], family: int = 0) -> list[Difference]:
    """Test each pair. If they were picked by their results, `family` is how many there were to pick from."""
    from scipy.special import stdtrit  # scipy.stats takes a second to import

    tests = [_test(*pair) for pair in pairs]
    found = [Difference(test.value, math.nan, math.nan, math.nan, False) for test in tests]
    order = sorted((i for i, test in enumerate(tests) if not math.isnan(test.p)), key=lambda i: tests[i].p)
    remaining = max(family, len(tests)) - (len(tests) - len(order))
    p, level = 0.0, ALPHA
    for i in order:  # Holm: the strongest result faces the strictest level, and the first failure ends it
        test = tests[i]
        level = ALPHA / remaining if p < ALPHA else level
        p = min(1.0, max(p, test.p * remaining))
        half = -float(stdtrit(test.freedom, level / 2)) * test.error
        found[i] = Difference(test.value, test.value - half, test.value + half, p, p < ALPHA)
        remaining -= 1
    return found


def _test(first: Scores, second: Scores) -> _Test:
    from scipy.special import bdtr, stdtr

    a, b = (np.array([scores[seed].value for seed in sorted(scores)]) for scores in (first, second))
    value, seeds = float(a.mean() - b.mean()), min(len(a), len(b))
    noise = ROUNDING * max(np.abs(a).max(), np.abs(b).max())
    if seeds < 2:
        return _Test(value)
    if np.ptp(a) <= noise and np.ptp(b) <= noise:  # seeds change nothing, so only the measures can tell
        error, freedom = math.hypot(_own_error(first), _own_error(second)), math.inf
        if not error > noise:  # and they are exact, which leaves the sign test
            return _Test(value, p=2 * float(bdtr(0, seeds, 0.5)) if abs(value) > noise else 1.0)
    elif first.keys() == second.keys() and np.ptp(a - b) > noise:  # a seed shares its luck between settings
        error, freedom = float(np.std(a - b, ddof=1)) / math.sqrt(seeds), seeds - 1
    else:  # Welch and Satterthwaite
        u, v = (float(np.var(values, ddof=1)) / len(values) for values in (a, b))
        error, freedom = math.sqrt(u + v), (u + v) ** 2 / (u**2 / (len(a) - 1) + v**2 / (len(b) - 1))
    return _Test(value, error, freedom, 2 * float(stdtr(freedom, -abs(value) / error)))


def _own_error(scores: Scores) -> float:
    width = np.mean([score.high - score.low for score in scores.values()])
    return float(width / 2 / Z)
