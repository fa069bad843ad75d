"""The conformance checks of `fourfold check`, for a plugin's own tests."""

import warnings
from collections.abc import Iterable
from pathlib import Path

from fourfold.checks.conformance import Failed
from fourfold.checks.runner import Result, examine, subjects
from fourfold.plugins.registry import Plugin, Registry

__all__ = ["Failed", "Result", "check", "results"]


def results(*targets: Plugin, scenarios: Iterable[str | Path] = ()) -> list[Result]:
    """Every check of each target: a class, a module, a Python file, or the name of a plugin or component.

    A component is tried in the first scenario that it fits: one of `scenarios`, or else an installed one.
    """
    registry = Registry()
    offers = [offer for target in targets for offer in subjects(target, registry)]
    return [result for some in examine(offers, registry, scenarios) for result in some]


def check(*targets: Plugin, scenarios: Iterable[str | Path] = ()) -> None:
    """Raise an `AssertionError` that describes each failure among the `results`. Warn of each skip."""
    found = results(*targets, scenarios=scenarios)
    for one in (one for one in found if one.status == "skipped"):
        warnings.warn(f"{one}: {one.happened}", stacklevel=2)
    if faults := [str(one) for one in found if one.status in ("failed", "blocked")]:
        raise AssertionError("\n".join(faults))
