"""The checks that every component must pass. Each function's docstring is its rule."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fourfold.checks.fingerprint import difference
from fourfold.checks.rehearsal import Notes, Rehearsal
from fourfold.components.component import Component
from fourfold.components.options import REQUIRED, option_help, options_of
from fourfold.scenario.scenario import Scenario
from fourfold.support.errors import Diverged, FourfoldError, InputError

READ_ONLY = ("read-only", "mappingproxy", "cannot assign to field")  # how Python refuses a write


class Failed(AssertionError):
    """A check failed. The check's docstring says what was expected."""

    def __init__(self, happened: str, mend: str) -> None:
        super().__init__(happened, mend)
        self.happened, self.mend = happened, mend


class Blocked(Exception):
    """A check cannot be made until another passes."""


@dataclass(frozen=True)
class Case:
    """A component, and the rehearsal of a scenario that has it."""

    cls: type[Component]
    found: Rehearsal | None

    @property
    def rehearsal(self) -> Rehearsal:
        if self.found is None:
            raise Blocked
        return self.found


def documented(case: Case) -> None:
    """The class has a docstring, and each option has a string below its field."""
    if not (case.cls.__doc__ or "").strip():
        raise Failed(f"{case.cls.__name__} has no docstring", "Add one: `fourfold list` shows it.")
    if bare := [name for name in options_of(case.cls) if name not in option_help(case.cls)]:
        try:
            inspect.getsource(case.cls)
        except (OSError, TypeError):  # a notebook's class has no source to find the strings in
            return
        mend = 'Put """What it means.""" on the next line. If it is no option, declare it `= derived()`.'
        raise Failed(f"there is no help for {', '.join(map(repr, bare))}", mend)


def options_validate(case: Case) -> None:
    """Each default has its option's type, and the options come back the same from a saved scenario."""
    for name, option in options_of(case.cls).items():
        try:
            if option.default is not REQUIRED:
                option.check(option.default)
        except InputError as error:
            raise Failed(
                f"the default is refused: {error}", f"Change the type or default of '{name}'."
            ) from None
    scenario = case.rehearsal.scenario
    try:
        text = scenario.to_yaml()
        if Scenario.from_yaml(text, plugins=scenario.registry).to_yaml() != text:
            raise ValueError("they came back changed")
    except ValueError as error:
        mend = "Give options types that YAML holds, and let `validate` change none of them."
        raise Failed(f"its options cannot be saved and read again: {error}", mend) from None


def runs(case: Case) -> None:
    """It works for a few cycles of some scenario."""
    if missing := sorted(case.cls.__abstractmethods__):
        raise Failed("its class is unfinished", f"Define: {', '.join(missing)}.")
    if case.found is None:
        mend = "Put one that names it in the plugin's folder, or give one with --scenario."
        raise Failed("no installed scenario fits it with its default options", mend)
    if error := case.rehearsal.plain.error:
        raise Failed(str(error), "Mend that, or give a scenario that suits it with --scenario.")


def same_seed_same_result(case: Case) -> None:
    """Two runs from one seed make the same messages, scores and weights."""
    if differing := _first_difference(case.rehearsal.plain, case.rehearsal.again):
        mend = "Take all chance from `self.rng`, never from `random` or the time. Keep no state in the class."
        raise Failed(f"two runs differed first in {differing}", mend)


def inputs_unchanged(case: Case) -> None:
    """No part changes a message that it is given, or the task's data."""
    notes, mend = case.rehearsal.plain, "Work on a copy, such as `trace.values.copy()`."
    if notes.changed_inputs:
        raise Failed(notes.changed_inputs[0], mend)
    if _wrote(notes) and _wrote(case.rehearsal.unguarded):
        raise Failed(str(notes.error), mend)
    _finished(notes)


def only_the_learner_learns(case: Case) -> None:
    """Only the learning element changes the hypothesis."""
    if changes := case.rehearsal.unguarded.changed_hypothesis:
        raise Failed(changes[0], "Say what should change in the feedback, and let `learn` make the change.")
    _finished(case.rehearsal.unguarded)


def state_survives(case: Case) -> None:
    """A resumed run goes on as an unbroken one does, and a saved agent gives the same values."""
    rehearsal = case.rehearsal
    mend = "Name every attribute that changes in `saves`. It may hold arrays and JSON."
    if _first_difference(rehearsal.plain, rehearsal.again):
        raise Blocked
    if rehearsal.resumed.error:
        raise Failed(str(rehearsal.resumed.error), mend)
    if differing := _first_difference(rehearsal.plain, rehearsal.resumed, "effects"):
        raise Failed(
            f"resumed after cycle {rehearsal.cycles // 2}, the run differed first in {differing}", mend
        )
    assert rehearsal.last is not None
    try:
        hypothesis = rehearsal.reopened(rehearsal.last).hypothesis
    except FourfoldError as error:
        mend = "A saved agent is opened without `load` and `fit`: name what they work out in `saves`."
        raise Failed(str(error), mend) from None
    rows, kept = rehearsal.rows, rehearsal.last.hypothesis
    if len(rows) and not np.array_equal(hypothesis.predict(rows), kept.predict(rows), equal_nan=True):
        raise Failed(f"{hypothesis} gave other values after it was saved and opened", mend)


def values_are_finite(case: Case) -> None:
    """Features, values, targets, errors, weights and scores are all finite."""
    notes = case.rehearsal.plain
    if notes.not_finite or isinstance(notes.error, Diverged):
        mend = "Look for a division by 0, the logarithm of 0, or a rate that is too high."
        raise Failed(notes.not_finite[0] if notes.not_finite else str(notes.error), mend)
    _finished(notes)


def _finished(notes: Notes) -> None:
    if notes.error:
        raise Blocked


def _wrote(notes: Notes) -> bool:
    return any(sign in str(notes.error) for sign in READ_ONLY)


def _first_difference(one: Notes, other: Notes, seen: str = "made") -> str | None:
    _finished(one)
    for (what, made), (_, remade) in zip(getattr(one, seen), getattr(other, seen), strict=False):
        if name := difference(made, remade):
            return f"{what}: {name}"
    return None if len(one.made) == len(other.made) else f"their length ({other.error or 'one ended early'})"


CHECKS: tuple[Callable[[Case], None], ...] = (
    documented,
    options_validate,
    runs,
    same_seed_same_result,
    inputs_unchanged,
    only_the_learner_learns,
    state_survives,
    values_are_finite,
)
