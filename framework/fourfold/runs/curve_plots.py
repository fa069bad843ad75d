"""The learning curve as plots."""

from collections.abc import Iterable, Iterator

from fourfold.display.plots import Plot, Series
from fourfold.model.hypothesis import Hypothesis
from fourfold.runs.curve import Curve

MOST_CHARTED = 14  # weights in one plot


def measure_plots(curve: Curve, names: Iterable[str], x: str) -> Iterator[Plot]:
    """The measures against `x`, which is episodes or steps."""
    fractions, others = dict[str, Series](), dict[str, Series]()
    for name in names:
        y, low, high, at = curve.column(name, f"{name}_low", f"{name}_high", x)
        (fractions if all(0 <= value <= 1 for value in y) else others)[name] = Series(at, y, low, high)
    if fractions:  # these can share an axis
        yield Plot("Learning curve", x, ", ".join(fractions) if len(fractions) == 1 else "score", fractions)
    for name, series in others.items():
        yield Plot("Learning curve", x, name, {name: series})


def training_plots(curve: Curve, hypothesis: Hypothesis, x: str) -> Iterator[Plot]:
    """The weights and the training error, against experience."""
    if len(curve.weights) > 1 and any(any(values) for _, values in curve.weights):
        episodes, values = zip(*curve.weights, strict=True)
        columns = dict(zip(curve.charted, zip(*values, strict=True), strict=True))
        largest = sorted(sorted(columns, key=lambda index: -abs(columns[index][-1]))[:MOST_CHARTED])
        lines = {hypothesis.parameter_name(index): Series(episodes, columns[index]) for index in largest}
        some = len(lines) < len(hypothesis.parameters())
        yield Plot(
            "Some large weights over time" if some else "Weights over time", "episodes", "weight", lines
        )
    errors, at = curve.column("training_error", x)
    if len(errors) > 1:
        yield Plot("Training error", x, "root mean square", {"error": Series(at, errors)})
