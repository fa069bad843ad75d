"""report.html: one self-contained page about a run."""

from fourfold.display.diagram import agent_diagram, changed_options
from fourfold.display.pages import render_page
from fourfold.model.measure import score_table
from fourfold.runs.run import Run


def render_report(run: Run) -> str:
    """The page, with the components' own exhibits below the curves."""
    return render_page(
        "report.html",
        run=run,
        scenario=run.scenario,
        diagram=agent_diagram(run.scenario),
        changed_options=changed_options,
        scores=[score_table(run.scores, run.before)] if run.scores else [],
        exhibits=[*run.measure_plots(), *run.training_plots(), *run.exhibits()],
    )
