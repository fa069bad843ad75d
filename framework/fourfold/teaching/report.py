"""report.html: one self-contained page about a run."""

from collections.abc import Iterator

from fourfold.exhibits import Plot, Series, Table
from fourfold.measure import Score
from fourfold.runs.run import Run
from fourfold.teaching.diagram import agent_diagram, changed_options
from fourfold.teaching.pages import render_page

MOST_CHARTED = 14  # weights in one plot


def render_report(run: Run) -> str:
    """The page, with the components' own exhibits below the curves."""
    return render_page(
        "report.html",
        run=run,
        scenario=run.scenario,
        diagram=agent_diagram(run.scenario),
        changed_options=changed_options,
        scores=[score_table(run.scores, run.before)] if run.scores else [],
        exhibits=[*curve_plots(run), *run.exhibits()],
    )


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


def measure_plots(run: Run) -> Iterator[Plot]:
    """The measures against experience."""
    x = _experience_axis(run)
    fractions, others = dict[str, Series](), dict[str, Series]()
    for name in run.scores:
        y, low, high, at = run.curve.column(name, f"{name}_low", f"{name}_high", x)
        (fractions if all(0 <= value <= 1 for value in y) else others)[name] = Series(at, y, low, high)
    if fractions:  # these can share an axis
        yield Plot("Learning curve", x, ", ".join(fractions) if len(fractions) == 1 else "score", fractions)
    for name, series in others.items():
        yield Plot("Learning curve", x, name, {name: series})


def curve_plots(run: Run) -> Iterator[Plot]:
    """The measures, the training error and the weights, against experience."""
    curve, x = run.curve, _experience_axis(run)
    yield from measure_plots(run)
    if len(curve.weights) > 1 and any(any(values) for _, values in curve.weights):
        episodes, values = zip(*curve.weights, strict=True)
        columns = dict(zip(curve.charted, zip(*values, strict=True), strict=True))
        largest = sorted(sorted(columns, key=lambda index: -abs(columns[index][-1]))[:MOST_CHARTED])
        lines = {run.hypothesis.parameter_name(index): Series(episodes, columns[index]) for index in largest}
        some = len(lines) < len(run.hypothesis.parameters())
        yield Plot(
            "Some large weights over time" if some else "Weights over time", "episodes", "weight", lines
        )
    errors, at = curve.column("training_error", x)
    if len(errors) > 1:
        yield Plot("Training error", x, "root mean square", {"error": Series(at, errors)})


def _experience_axis(run: Run) -> str:
    return "episodes" if run.experience.episodes is not None or run.clock.episodes > 100 else "steps"
