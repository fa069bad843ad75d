"""Intervals over seeds, and tests of the differences between settings.

Seeds that share one set of data are not independent: however many there are, they all have that data's luck.
"""

import math
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from fourfold.model.measure import Score, Z
from fourfold.model.rows import Floats

ALPHA = 0.05  # the chance of claiming any difference that is not there
ROUNDING = 1e-11  # numbers that differ by no more than this share of their size are equal

TrialScores = Mapping[tuple[int, int | None], Score]  # by seed and fold


class SharedData(NamedTuple):
    """How a setting's seeds share their data. By default they share none."""

    held_out: float = 0.0  # the fraction of one set of data that each trial draws for its test
    fixed_test: bool = False  # every trial is tested on the same items


class Scores(dict[int, Score]):
    """A setting's score on each seed. A seed's folds are averaged, and must all have a score."""

    def __init__(self, trials: TrialScores, shared: SharedData, lower_is_better: bool = False) -> None:
        folds = defaultdict(list)
        for (seed, _), score in trials.items():
            folds[seed].append(score)
        count = max(map(len, folds.values()), default=0)
        means = {seed: _mean(scores) for seed, scores in folds.items() if len(scores) == count}
        super().__init__({seed: score for seed, score in means.items() if math.isfinite(score.value)})
        self.shared, self.lower_is_better = shared, lower_is_better
        # What intervals and tests count as one observation: each split of shared data, or else each seed.
        by_seed: TrialScores = {(seed, None): score for seed, score in self.items()}
        counted = trials if shared.held_out else by_seed
        self.samples = {key: counted[key] for key in sorted(counted) if key[0] in self}

    def sample_values(self) -> Floats:
        """The value of each observation."""
        return np.array([score.value for score in self.samples.values()])

    def own_variance(self) -> float:
        """The sampling variance of one test, going by the measure's own intervals."""
        variance = fmean(((score.high - score.low) / 2 / Z) ** 2 for score in self.samples.values())
        return variance if math.isfinite(variance) else 0.0

    def missed_variance(self) -> float:
        """How much of the shared data's sampling variance the spread of the scores does not account for."""
        if self.shared.fixed_test:
            return self.own_variance()
        counted = float(self.sample_values().var(ddof=1)) * _size_ratio(self.shared.held_out)
        return max(0.0, self.own_variance() * self.shared.held_out - counted)

    def bounds(self) -> tuple[float, float]:
        """What no interval may pass: 0 and 1 for a fraction, and 0 for an error."""
        scores = self.samples.values()
        figures = [figure for score in scores for figure in (score.value, score.low, score.high)]
        if np.nanmin(figures) < 0:
            return -math.inf, math.inf
        if self.lower_is_better:  # an error below 1 is a fraction only if it has a fraction's interval
            return 0.0, 1.0 if all(map(_has_wilsons_interval, scores)) else math.inf
        return (0.0, 1.0) if np.nanmax(figures) <= 1 else (-math.inf, math.inf)


def _mean(scores: list[Score]) -> Score:
    value, low, high = (fmean(getattr(score, end) for score in scores) for end in ("value", "low", "high"))
    return Score(value, low, high, sum(score.n for score in scores))


def _has_wilsons_interval(score: Score) -> bool:
    """Wilson's interval is symmetric in log-odds, whatever the number of trials."""
    value, low, high = score.value, score.low, score.high
    left, right = low * high * (1 - value) ** 2, (1 - low) * (1 - high) * value**2
    return low < high <= 1 and math.isclose(left, right, rel_tol=1e-3, abs_tol=1e-12)


class Difference(NamedTuple):
    """One mean minus another. The interval leaves out 0 exactly when the two are separated."""

    value: float
    low: float
    high: float
    p: float  # corrected; not a number if there are too few seeds
    separated: bool


class _Estimate(NamedTuple):
    value: float
    error: float = math.nan  # the standard error
    freedom: float = math.inf  # its degrees of freedom

    def plus(self, variance: float) -> "_Estimate":
        """With a further, known variance. The degrees of freedom are Satterthwaite's."""
        error = math.sqrt(self.error**2 + variance)
        freedom = self.freedom * (error / self.error) ** 4 if self.error else math.inf
        return _Estimate(self.value, error, freedom)

    def interval(self, alpha: float, least: float, most: float) -> tuple[float, float]:
        half = _t_quantile(self.freedom, alpha) * self.error
        low, high = np.clip([self.value - half, self.value + half], least, most).tolist()
        return low, high


def _t_quantile(freedom: float, alpha: float) -> float:
    from scipy.special import stdtrit

    return -float(stdtrit(freedom, alpha / 2))


def are_equal(values: Iterable[float]) -> bool:
    """Whether the values differ only by rounding noise."""
    array = np.fromiter(values, float)
    return bool(np.ptp(array) <= ROUNDING * np.abs(array).max())


def _size_ratio(held_out: float) -> float:
    return held_out / (1 - held_out)


def _widened(values: Floats, held_out: float) -> Floats:
    """Nadeau and Bengio's correction for re-splitting one set of data.

    The values are spread out until the variance of their mean is s² × (1/n + test size / training size).
    """
    mean = values.mean()
    return np.asarray(mean + (values - mean) * math.sqrt(1 + len(values) * _size_ratio(held_out)))


def over_seeds(scores: Scores) -> Score:
    """The mean with its 95% interval. A single trial keeps the interval that its measure gave."""
    if len(scores.samples) == 1:
        return next(iter(scores.values()))
    values, n = scores.sample_values(), len(scores.samples)
    error = 0.0 if are_equal(values) else _widened(values, scores.shared.held_out).std(ddof=1) / math.sqrt(n)
    mean = _Estimate(float(values.mean()), error, n - 1).plus(scores.missed_variance())
    return Score(mean.value, *mean.interval(ALPHA, *scores.bounds()), len(scores))


def contrast(
    pairs: Sequence[tuple[Mapping[int, Score], Mapping[int, Score]]], family: int = 0
) -> list[Difference]:
    """Test each pair. If they were picked by their results, `family` is how many there were to pick from."""
    scores = [(_as_scores(first), _as_scores(second)) for first, second in pairs]
    tests = [_test(*pair) for pair in scores]
    found = [Difference(estimate.value, math.nan, math.nan, math.nan, False) for estimate, _ in tests]
    order = sorted((p, i) for i, (_, p) in enumerate(tests) if not math.isnan(p))
    remaining = max(family, len(tests)) - (len(tests) - len(order))
    corrected, alpha = 0.0, ALPHA
    for p, i in order:  # Holm: the strongest result faces the strictest level, and the first failure ends it
        alpha = ALPHA / remaining if corrected < ALPHA else alpha
        corrected = min(1.0, max(corrected, p * remaining))
        estimate, widest = tests[i][0], max(one.bounds()[1] for one in scores[i])
        low, high = estimate.interval(alpha, -widest, widest)
        found[i] = Difference(estimate.value, low, high, corrected, corrected < ALPHA)
        remaining -= 1
    return found


def _as_scores(scores: Mapping[int, Score]) -> Scores:
    if isinstance(scores, Scores):
        return scores
    return Scores({(seed, None): score for seed, score in scores.items()}, SharedData())


def _test(first: Scores, second: Scores) -> tuple[_Estimate, float]:
    """The difference between two means, and its p before correction."""
    from scipy import stats

    a, b = first.sample_values(), second.sample_values()
    value = 0.0 if are_equal([a.mean(), b.mean()]) else float(a.mean() - b.mean())
    if (seeds := min(len(first), len(second))) < 2:
        return _Estimate(value), math.nan
    if are_equal(a) and are_equal(b):  # seeds change nothing, so only the measures' own intervals can tell
        estimate = _Estimate(value, math.sqrt(first.own_variance() + second.own_variance()))
        if estimate.error <= ROUNDING * abs(a[0]):  # the measures are exact, which leaves the sign test
            return (
                (_Estimate(value), float(stats.binomtest(0, seeds).pvalue))
                if value
                else (_Estimate(0.0, 0.0), 1.0)
            )
    else:
        with warnings.catch_warnings(action="ignore"):  # scipy warns if one side never varies
            estimate = _t_test(first, second)._replace(value=value)
    return estimate, 2 * float(stats.t.sf(abs(value) / estimate.error, estimate.freedom))


def _t_test(first: Scores, second: Scores) -> _Estimate:
    """Student's paired test if both settings had the same seeds, and so the same luck; otherwise Welch's."""
    from scipy import stats

    a, b = first.sample_values(), second.sample_values()
    if first.samples.keys() == second.samples.keys() and np.ptp(a - b) > ROUNDING * np.abs(a).max():
        held_out = max(first.shared.held_out, second.shared.held_out)
        test = stats.ttest_rel(_widened(a, held_out), _widened(b, held_out))
        missed = sum(one.own_variance() for one in (first, second) if one.shared.fixed_test)
    else:
        a, b = _widened(a, first.shared.held_out), _widened(b, second.shared.held_out)
        test = stats.ttest_ind(a, b, equal_var=False)
        missed = first.missed_variance() + second.missed_variance()
    low, high = test.confidence_interval(1 - ALPHA)
    error = (high - low) / 2 / _t_quantile(test.df, ALPHA)
    return _Estimate((low + high) / 2, float(error), float(test.df)).plus(missed)
