"""The commands for plugin authors."""

from pathlib import Path
from typing import Annotated

import typer

from fourfold.display.terminal import say
from fourfold.display.text import counted
from fourfold.plugins.registry import Registry
from fourfold.support.errors import RunError


def new(
    context: typer.Context,
    kind: Annotated[
        str, typer.Argument(metavar="KIND", help="Such as critic or features: see `fourfold list templates`.")
    ],
    name: Annotated[Path, typer.Argument(metavar="NAME", help="The plugin's name, and its new folder.")],
) -> None:
    """Write a small plugin package that already works."""
    from fourfold.authoring.new import new_plugin

    for path in new_plugin(kind, name, context.obj):
        say(path)
    place, plugin = name if name.is_absolute() else f"./{name}", name.resolve().name
    say(f'\nNext:\n  pip install -e "{place}"\n  fourfold check {plugin}\n  fourfold run {plugin}')


def check(
    context: typer.Context,
    plugin: Annotated[
        str,
        typer.Argument(
            metavar="[PLUGIN]",
            help="A plugin, a component or a Python file. By default, the --plugin files, or all.",
        ),
    ] = "",
    scenario: Annotated[
        list[str] | None, typer.Option(metavar="SCENARIO", help="Try the components in this scenario first.")
    ] = None,
) -> None:
    """Run the conformance checks on a plugin's components."""
    from fourfold.checks.runner import examine, subjects

    registry: Registry = context.obj
    targets: list[str | Path] = [plugin] if plugin else [*registry.files]
    offers = [offer for target in targets for offer in subjects(target, registry)] or registry.components
    faults = (
        [] if targets else [f"the plugin '{name}' is broken: {why}" for name, why in registry.broken.items()]
    )
    for fault in faults:
        say(f"FAIL {fault}")
    passed, failed, skipped, shown = dict[str, int](), len(faults), 0, set[tuple[str, str]]()
    for results in examine(offers, registry, scenario or ()):
        first, wrong = results[0], [result for result in results if result.status != "passed"]
        if first.status == "skipped":
            say(f"skip {first.component}, in {first.scenario}: {first.happened}")
            skipped += 1
            continue
        say(
            f"{'FAIL' if wrong else 'ok  '} {first.component}"
            + f", in {first.scenario}" * bool(first.scenario)
        )
        for result in results:
            passed[result.check] = passed.get(result.check, 0) + (result.status == "passed")
        for result in (result for result in wrong if result.status == "failed"):
            again = (result.check, result.happened) in shown
            say(f"  {result.check} failed, as above" if again else f"  {str(result).partition(': ')[2]}")
            shown.add((result.check, result.happened))
            failed += 1
        if blocked := [result.check for result in wrong if result.status == "blocked"]:
            say(f"  not checked until that is mended: {', '.join(blocked)}")
    if failed:
        raise RunError(f"{failed} of the checks failed, and {sum(passed.values())} passed")
    if skipped:
        say(f"Skipped: {counted(skipped, 'component')}, for want of an extra or a corpus.")
    say(f"All {sum(passed.values())} checks passed: {', '.join(passed)}.")
