"""What a lab's author writes: checks of a student's work."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from fourfold.plugins.loose import import_file
from fourfold.plugins.registry import Registry
from fourfold.runs.run import Run
from fourfold.scenario.scenario import Scenario
from fourfold.support.errors import InputError

DEFAULT_SECONDS = 3.0


class Mistake(Exception):
    """Ends a check with a hint that names the mistake. `credit` is the part of its points still earned."""

    def __init__(self, hint: str, credit: float = 0.0) -> None:
        super().__init__(hint)
        self.credit = min(1.0, max(0.0, credit))


@dataclass(frozen=True)
class Work:
    """One student's work, as each check is given it."""

    answer: type[Any]  # the student's class
    module: ModuleType  # the student's whole file
    seed: int  # the teacher's
    rng: np.random.Generator  # from that seed, afresh for each check
    scenario: Path  # the teacher's copy
    registry: Registry

    def run(self, set: Mapping[str, Any] | None = None, *, trial: int = 0) -> Run:
        """The lab's scenario, wired with the student's class and not yet trained. Trials differ in seed."""
        scenario = Scenario.load(self.scenario, seed=self.seed + trial, set=set or {}, plugins=self.registry)
        return Run(scenario, threads=1)

    def mean_score(self, measure: str, trials: int) -> float:
        """What the scenario has learned, by one of its measures, on average over this many seeds."""
        runs = (self.run({f"measures.{measure}.points": 0}, trial=trial).train() for trial in range(trials))
        return float(np.mean([run.scores[measure].value for run in runs]))


@dataclass(frozen=True)
class Check:
    """A function that tests a student's work. It passes by returning, perhaps with a remark."""

    function: Callable[[Work], str | None]
    points: float = 1.0
    seconds: float = DEFAULT_SECONDS
    hidden: bool = False

    @property
    def title(self) -> str:
        """The first line of its docstring, or else its name."""
        name = self.function.__name__.removeprefix("test_").replace("_", " ")
        return (inspect.getdoc(self.function) or name).partition("\n")[0].removesuffix(".")


def check(
    points: float = 1, *, seconds: float = DEFAULT_SECONDS
) -> Callable[[Callable[[Work], str | None]], Check]:
    """Make a function a check, worth `points`, with a limit on its processor time."""
    if callable(points) or points < 0 or seconds <= 0:
        raise ValueError("write @check(POINTS), with 0 or more points, and seconds above 0")
    return lambda function: Check(function, float(points), seconds)


def load_checks(path: Path) -> ModuleType:
    """Run one of the teacher's files."""
    try:
        return import_file(path, f"fourfold_checks_{path.parent.name}_{path.stem}")
    except (Exception, SystemExit) as error:
        remedy = "Fix it. A check gets the student's class as work.answer, and their file as work.module."
        raise InputError(
            f"the checks failed to load: {type(error).__name__}: {error}", remedy, file=path
        ) from error


def checks_in(module: ModuleType) -> list[Check]:
    """A file's checks, in order. A plain function called test_... is worth one point."""
    found = [
        Check(thing) if name.startswith("test_") and inspect.isfunction(thing) else thing
        for name, thing in vars(module).items()
    ]
    checks = [thing for thing in found if isinstance(thing, Check)]
    for function in (one.function for one in checks):
        if len(inspect.signature(function).parameters) != 1:
            remedy = f"Write: def {function.__name__}(work):"
            line = function.__code__.co_firstlineno
            raise InputError("a check takes one argument", remedy, file=module.__file__, line=line)
    return checks


def hidden_checks(folder: Path | None) -> list[Check]:
    """The checks in all the Python files of a teacher's folder."""
    if folder is None:
        return []
    files = sorted(file for file in folder.glob("*.py") if not file.name.startswith("."))
    checks = [replace(one, hidden=True) for file in files for one in checks_in(load_checks(file))]
    if not checks:
        remedy = "Give a folder of Python files, with functions that are marked @check(1) or called test_..."
        raise InputError("there are no checks here", remedy, file=folder)
    return checks
