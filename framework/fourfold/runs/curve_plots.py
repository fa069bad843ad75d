"""The learning curve as plots."""

import math
from collections.abc import Iterable, Iterator

from fourfold.display.plots import Plot, Series
from fourfold.model.hypothesis import Hypothesis
from fourfold.runs.curve import Curve

MOST_CHARTED = 14  # weights in one plot
FEWEST_POINTS = 3  # of a curve. A line from before to after would show progress that nobody measured


def measure_plots(curve: Curve, names: Iterable[str], x: str, fewest_points: int) -> Iterator[Plot]:
    """The measures that have enough points, against `x`, which is episodes or steps."""
    fractions, others = dict[str, Series](), dict[str, Series]()
    for name in names:
        y, low, high, at = curve.column(name, f"{name}_low", f"{name}_high", x)
        if sum(map(math.isfinite, y)) >= fewest_points:
            (fractions if all(0 <= value <= 1 for value in y) else others)[name] = Series(at, y, low, high)
    if fractions:  # these can share an axis
        yield Plot("Learning curve", x, ", ".join(fractions) if len(fractions) == 1 else "score", fractions)
    for name, series in others.items():
        yield Plot("Learning curve", x, name, {name: series})


def training_plots(curve: Curve, hypothesis: Hypothesis, x: str) -> Iterator[Plot]:
    """The weights and the training error, against experience."""
    if len(curve.weights) >= FEWEST_POINTS and any(any(values) for _, values in curve.weights):
        episodes, values = zip(*curve.weights, strict=True)
        columns = dict(zip(curve.charted, zip(*values, strict=True), strict=True))
        largest = sorted(sorted(columns, key=lambda index: -abs(columns[index][-1]))[:MOST_CHARTED])
        lines = {hypothesis.parameter_name(index): Series(episodes, columns[index]) for index in largest}
        title = "Weights" if len(lines) == len(hypothesis.parameters()) else "Some large weights"
        yield Plot(f"{title} over time", "episodes", "weight", lines, note=hypothesis.features.note)
    errors, at = curve.column("training_error", x)
    if len(errors) >= FEWEST_POINTS:
        yield Plot("Training error", x, "root mean square", {"error": Series(at, errors)})
