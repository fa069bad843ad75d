"""`fourfold prepare`: all the downloading and compiling, before a class."""

from typing import Annotated

import typer

from fourfold.display.plots import Plot, render_plot
from fourfold.display.terminal import remark, say
from fourfold.model.experience import Experience
from fourfold.model.loop import loop
from fourfold.plugins.registry import Registry
from fourfold.runs.run import Run
from fourfold.scenario.merge import find_scenario
from fourfold.scenario.scenario import Scenario
from fourfold.support.errors import FourfoldError, MissingExtra, RunError

ONE_CYCLE = Experience(episodes=1, steps=1)


def prepare(
    context: typer.Context,
    scenarios: Annotated[
        list[str] | None, typer.Argument(metavar="[SCENARIO]...", help="By default, all that are installed.")
    ] = None,
) -> None:
    """Download and compile now, so that scenarios start at once and offline."""
    registry: Registry = context.obj
    named = [(name, find_scenario(name, registry)) for name in scenarios or ()]
    failures = 0 if named else _download(registry)
    for name, path in named or sorted((offer.name, offer.thing) for offer in registry.scenarios):
        try:
            _warm_up(Scenario.load(path, plugins=registry))
            say(f"ready    {name}")
        except MissingExtra as error:
            say(f"skipped  {name}: {error}")
        except FourfoldError as error:
            say(f"FAILED   {name}: {error}")
            failures += 1
    render_plot(Plot("", "", "", {}))  # its first use lists the fonts
    if failures:
        raise RunError("not all is ready. Mend what failed, and give the same command again.")


def _download(registry: Registry) -> int:
    try:
        registry.manager.hook.fourfold_prepare()
    except FourfoldError as error:
        remark(f"error: {error}")
        return 1
    return 0


def _warm_up(scenario: Scenario) -> None:
    """Setting up fetches the data and compiles most kernels. One cycle compiles the rest."""
    run = Run(scenario.replace(experience=ONE_CYCLE))
    run.set_up_measures()
    if not run.interactive:
        list(loop(run.agent, run.hypothesis, run.experience, run.clock, run.lesson))
