"""report.html: one self-contained page about a run."""

from fourfold.display.definitions import definitions
from fourfold.display.diagram import agent_diagram
from fourfold.display.pages import render_page
from fourfold.model.measure import score_table
from fourfold.runs.run import Run


def render_overview(run: Run) -> str:
    """A piece of HTML that defines a run's task, measures, experience, hypothesis and four parts."""
    return render_page("definitions.html", run=run, definitions=definitions)


def render_report(run: Run) -> str:
    """The page, with the components' own exhibits below the curves."""
    return render_page(
        "report.html",
        run=run,
        overview=render_overview(run),
        diagram=agent_diagram(run.scenario),
        scores=[score_table(run.scores, run.before)] if run.scores else [],
        exhibits=[*run.measure_plots(), *run.training_plots(), *run.exhibits()],
    )
