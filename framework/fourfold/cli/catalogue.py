"""The commands that describe and check, without running anything."""

import inspect
import json
import textwrap
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from fourfold.cli.parameters import ChangeTexts, ScenarioName
from fourfold.components.component import Component
from fourfold.components.options import REQUIRED, option_help, options_of, summary
from fourfold.display.terminal import remark, say
from fourfold.plugins.registry import Offer, Registry, spelling
from fourfold.scenario.read import read_yaml
from fourfold.scenario.scenario import Scenario
from fourfold.scenario.schema import default_text, scenario_schema
from fourfold.scenario.sweep import read_sweep
from fourfold.support.errors import InputError, suggest

WIDTH = 100
FIRST_KINDS = (
    "task",
    "measure",
    "hypothesis",
    "features",
    "problem generator",
    "performance element",
    "critic",
    "learning element",
)


def list_installed(
    context: typer.Context,
    what: Annotated[
        str,
        typer.Argument(
            metavar="[WHAT]", help="'scenarios', 'templates', a kind such as 'critic', a plugin or a name."
        ),
    ] = "",
) -> None:
    """Show what is installed, with its options."""
    registry: Registry = context.obj
    for plugin, why in registry.broken.items():
        remark(f"warning: the plugin '{plugin}' is broken: {why}")

    if spelling(what) in ("template", "templates"):
        say("\n".join(offer.name for offer in registry.templates))
        return

    def wanted(*names: str) -> bool:
        return not what or any(spelling(what) in (spelling(name), f"{spelling(name)}s") for name in names)

    scenarios = [offer for offer in registry.scenarios if wanted("scenario", offer.name)]
    components = [
        offer for offer in registry.components if wanted(offer.thing.kind, offer.name, offer.plugin)
    ]
    kinds = dict.fromkeys([*FIRST_KINDS, *(offer.thing.kind for offer in registry.components)])
    if not scenarios and not components:
        names = {"scenarios", *map(spelling, kinds), *(offer.name for offer in registry.components)}
        raise InputError(f"nothing installed is called '{what}'", suggest(what, names))
    if scenarios:
        _print_scenarios(scenarios)
    for kind in kinds:
        if offers := [offer for offer in components if offer.thing.kind == kind]:
            say(f"\n{kind}")
            for component in offers:
                _print_component(component, in_full=spelling(what) == component.name)


def _print_scenarios(scenarios: list[Offer[Path]]) -> None:
    """A family is a folder of scenarios."""
    for family, offers in groupby(scenarios, lambda offer: offer.thing.parent.name):
        say(f"scenarios: {family}")
        for offer in sorted(offers, key=lambda offer: offer.name):
            say(_wrapped(f"  {offer.name:<26}", _description(offer)))
        say()


def _description(scenario: Offer[Path]) -> str:
    try:
        return str(read_yaml(scenario.thing).plain().get("description", ""))
    except (InputError, AttributeError):
        return "(cannot be read: see `fourfold validate`)"


def _print_component(offer: Offer[type[Component]], in_full: bool) -> None:
    cls = offer.thing
    say(_wrapped(f"  {offer.name:<26}", f"{summary(cls)} [{offer.plugin}]"))
    if in_full and (more := inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[2]):
        say(textwrap.indent(more, " " * 28))
    for name, option in options_of(cls).items():
        value = "(required)" if option.default is REQUIRED else default_text(option)
        say(_wrapped(f"      {f'{name}: {value[:40]}':<22}", option_help(cls).get(name, "")))


def _wrapped(head: str, text: str) -> str:
    head = head if head.endswith(" ") else f"{head} "
    return textwrap.fill(text, WIDTH, initial_indent=head, subsequent_indent=" " * 28) or head.rstrip()


def validate(context: typer.Context, scenario: ScenarioName, changes: ChangeTexts = None) -> None:
    """Check a scenario without running it."""
    loaded = Scenario.load(scenario, set=changes or (), plugins=context.obj)
    loaded.check_files()
    read_sweep(loaded)  # every setting of a study, too
    say(f"{scenario} is valid.")


def schema(context: typer.Context) -> None:
    """Print the JSON Schema of scenario files, for editors."""
    say(json.dumps(scenario_schema(context.obj), indent=2))
