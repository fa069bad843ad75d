"""A comparison's plots: mean learning curves, final scores against what was varied, and differences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from fourfold.display.plots import Dots, Plot, Series
from fourfold.experiments.comparison import FEW_SEEDS, Comparison
from fourfold.experiments.results import NO_SCORE, Setting, short_labels, trial_scores, unfinished
from fourfold.experiments.statistics import over_seeds
from fourfold.model.measure import Score
from fourfold.model.rows import Floats
from fourfold.scenario.read import plain_value

MOST_SERIES = 14  # in one plot
MOST_DOTS = 40  # rows in one plot
WIDE_X, WIDE_Y = 25, 1000  # a positive range with this ratio gets a logarithmic axis
SHARED = "score (fraction)"  # the axis that several measures share. No measure can have this name
BANDS = "Means with 95% intervals, as in the table of scores."
ENDS = ("", "_low", "_high")  # after a measure's name, in the columns of a curve


def mean_curve_plots(comparison: Comparison) -> Iterator[Plot]:
    """A plot for each measure. If there is only one setting, measures that are fractions share a plot."""
    settings = comparison.settings[:MOST_SERIES]
    x = "steps" if all(one.options.get("experience.steps") for one in settings) else "episodes"
    found: dict[str, dict[str, Series]] = {name: {} for name in comparison.scores}
    for setting in settings:
        label = _flagged(setting.label, unfinished(setting))
        curves = [trial.curve() if trial.status == "ok" else {} for trial in setting.trials]
        if curves and not setting.finished:  # show how far the first trial came
            curves[0] = setting.trials[0].curve()
        for name in found:
            if series := _mean_curve(setting, curves, x, name):
                found[name][label] = series
    note = BANDS + (f" The first {MOST_SERIES} settings." if len(comparison.settings) > MOST_SERIES else "")
    for name, lines in _merge_fractions(found).items():
        if len(settings) == 1 or any(len(one.x) > 2 for one in lines.values()):  # two points are no curve
            title = "Learning curves" if name == SHARED else f"Learning curve: {name}"
            yield Plot(title, x, name, lines, log_y=_is_wide_y(lines), note=note)


def _mean_curve(setting: Setting, curves: list[dict[str, Floats]], x: str, name: str) -> Series | None:
    """Trials are measured at different moments, so each is interpolated at those of the shortest."""
    kept = {i: np.isfinite(curve[name]) for i, curve in enumerate(curves) if name in curve}
    moments = {i: curves[i][x][rows] for i, rows in kept.items() if rows.any()}
    if not moments:
        return None
    at = min(moments.values(), key=lambda times: times[-1])
    figures = {
        i: [np.interp(at, times, curves[i][name + end][kept[i]]) for end in ENDS]
        for i, times in moments.items()
    }
    points = []
    for step, moment in enumerate(at.tolist()):
        now = {i: Score(value[step], low[step], high[step], 1) for i, (value, low, high) in figures.items()}
        if scores := trial_scores(setting, name, [now.get(i, NO_SCORE) for i in range(len(curves))]):
            points.append((moment, over_seeds(scores)))
    return _series(points) if points else None


def _flagged(label: str, flag: str) -> str:
    return "\n".join(filter(None, (label, flag)))


def score_plots(comparison: Comparison) -> Iterator[Plot]:
    """Final scores: along a varied number if there is one, and otherwise as a row for each value."""
    settings = comparison.settings
    if len(settings) < 2:
        return
    same_keys = all(one.values.keys() == settings[0].values.keys() for one in settings)
    keys = list(settings[0].values) if same_keys else []
    numeric = [key for key in keys if _is_numeric({one.values[key] for one in settings})]
    key = next(iter(numeric + keys), "")  # this one goes along the axis, and the others tell the lines apart
    others = [tuple(pair for pair in one.values.items() if key and pair[0] != key) for one in settings]
    distinct = list(dict.fromkeys(others))
    lines = dict(zip(distinct, short_labels([dict(one) for one in distinct]), strict=True))
    rows = list(dict.fromkeys(_row(one, key) for one in settings))
    found = {}
    for name, scores in comparison.scores.items():
        points = defaultdict(list)
        for i, by_seed in scores.items():
            row = _row(settings[i], key)
            line = _flagged(lines[others[i]], unfinished(settings[i]))
            points[line or "all seeds finished"].append(
                (float(row) if numeric else rows.index(row), over_seeds(by_seed))
            )
        found[name] = {label: _series(points[label]) for label in list(points)[:MOST_SERIES]}
    for name, series in _merge_fractions(found).items():
        title = "Final scores" if name == SHARED else f"Final score: {name}"
        if numeric:
            wide = _is_wide(map(float, rows), WIDE_X)
            yield Plot(title, key, name, series, log_x=wide, log_y=_is_wide_y(series), note=BANDS)
        elif len(rows) <= MOST_DOTS:
            yield Dots(title, name, key, series, note=BANDS, rows=rows)


def difference_plots(comparison: Comparison) -> Iterator[Plot]:
    """The verdicts as a picture. The settings' own intervals can overlap even when they are separated."""
    for measure in comparison.scores:
        made = [one for one in comparison.contrasts if one.measure == measure and one.verdict != FEW_SEEDS]
        points = defaultdict(list)
        for row, one in enumerate(made):
            value, low, high, *_ = one.difference
            flag = unfinished(one.setting) or unfinished(one.against)
            points[_flagged(one.verdict, flag and f"one {flag}")].append(
                (float(row), Score(value, low, high, 0))
            )
        if 0 < len(made) <= MOST_DOTS:
            rows = [f"{one.setting.label}\nminus {one.against.label}" for one in made]
            series = {verdict: _series(found) for verdict, found in sorted(points.items())}
            note = "A pair is separated when its interval leaves out 0."
            level = {"no difference": 0.0}
            yield Dots(
                f"Differences: {measure}", "difference", "", series, levels=level, note=note, rows=rows
            )


def _row(setting: Setting, key: str) -> str:
    return setting.values[key] if key else setting.label


def _series(points: list[tuple[float, Score]]) -> Series:
    rows = sorted((x, score.value, score.low, score.high) for x, score in points)
    return Series(*zip(*rows, strict=True))


def _merge_fractions(found: dict[str, dict[str, Series]]) -> dict[str, dict[str, Series]]:
    """Measures that each have one series, between 0 and 1, go on one pair of axes."""
    single = {name: one for name, series in found.items() if len(series) == 1 for one in series.values()}
    fractions = {name: one for name, one in single.items() if all(0 <= y <= 1 for y in one.y)}
    shared = {SHARED: fractions} if len(fractions) > 1 else {}
    return shared | {
        name: series for name, series in found.items() if series and not (shared and name in fractions)
    }


def _is_numeric(values: set[str]) -> bool:
    return len(values) > 2 and all(type(plain_value(value)) in (int, float) for value in values)


def _is_wide_y(series: dict[str, Series]) -> bool:
    return _is_wide((y for one in series.values() for y in one.y), WIDE_Y)


def _is_wide(values: Iterable[float], ratio: float) -> bool:
    ordered = sorted(values)
    return ordered[0] > 0 and ordered[-1] >= ratio * ordered[0]
