"""A few cycles of a scenario, run several ways and watched closely. The checks read what was seen."""

import io
import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from typing import Any, TypeGuard

import numpy as np

from fourfold.checks.fingerprint import Fingerprint, difference, fingerprint
from fourfold.components.blame import blamed
from fourfold.components.component import Component, State
from fourfold.components.wiring import walk
from fourfold.model.experience import Experience
from fourfold.model.feedback import Feedback
from fourfold.model.hypothesis import Model
from fourfold.model.immutable import Message
from fourfold.model.messages import Critique, Lesson, Trace
from fourfold.model.rows import Rows
from fourfold.runs.archive import load_archive, save_archive
from fourfold.runs.learned_agent import LearnedAgent
from fourfold.runs.run import Run
from fourfold.scenario.scenario import Scenario
from fourfold.support.errors import FourfoldError, InputError, RunError

CYCLES = 6
WHOLE_PASSES = 2  # in place of those, if each batch is all the data
LARGEST_BATCH = 16
MOST_ANSWERS = 10_000
# A resumed run may number its percepts and rows anew, but these fields must not change.
EFFECTS = {
    Trace: ("episodes", "steps"),
    Feedback: ("target", "output", "weight", "score"),
    Critique: ("score",),
}
ENDLESS = 10**9  # episodes: the rehearsal stops the run itself


@dataclass
class Notes:
    """What one run showed."""

    made: list[tuple[str, Fingerprint]] = field(default_factory=list)  # each message, score and last state
    effects: list[tuple[str, Fingerprint]] = field(
        default_factory=list
    )  # the same, without how it is laid out
    changed_inputs: list[str] = field(default_factory=list)
    changed_hypothesis: list[str] = field(default_factory=list)
    not_finite: list[str] = field(default_factory=list)
    error: FourfoldError | None = None
    probe: Rows = field(default_factory=Rows.empty)  # a few rows, on which the hypothesis is watched

    def add(self, what: str, made: Fingerprint, effects: Iterable[str] | None = None) -> None:
        self.made.append((what, made))
        self.effects.append((what, made if effects is None else {name: made[name] for name in effects}))


class Rehearsal:
    """A scenario cut down to a few small cycles."""

    def __init__(self, scenario: Scenario, folder: Path, typed: str = "") -> None:
        batch = scenario.experience.batch
        batch, self.cycles = (batch, WHOLE_PASSES) if batch == "all" else (min(batch, LARGEST_BATCH), CYCLES)
        measures = {name: measure.replace(points=0) for name, measure in scenario.measures.items()}
        self.scenario = scenario.replace(
            experience=Experience(episodes=ENDLESS, batch=batch), measures=measures
        )
        self.folder, self.typed = folder, typed
        self.rows = Rows.empty()  # some that the critic gave
        self.last: Run | None = None

    @cached_property
    def plain(self) -> Notes:
        """An ordinary run."""
        return self._watch(quiet=bool(self.typed))

    @cached_property
    def again(self) -> Notes:
        """Another, from the same seed."""
        return self._watch()

    @cached_property
    def unguarded(self) -> Notes:
        """One in which every part gets the hypothesis itself, where it would get a read-only view."""
        return self._watch(guarded=False)

    @cached_property
    def resumed(self) -> Notes:
        """One that is saved to a file after half its cycles, and taken up from there."""
        return self._watch(pause=self.cycles // 2)

    def reopened(self, run: Run) -> LearnedAgent:
        """A run's agent, saved and opened as `fourfold predict` opens it: without its data."""
        saved = self._through_file(run.states("task", "hypothesis"))
        return LearnedAgent(self.scenario, threads=1, saved=saved, clock=run.clock, with_data=False)

    def _through_file(self, state: State) -> State:
        save_archive(self.folder / "state.npz", state)
        return load_archive(self.folder / "state.npz")

    def _watch(self, guarded: bool = True, pause: int | None = None, quiet: bool = True) -> Notes:
        notes = Notes()
        with _unattended(self.typed, quiet), _noting_errors(notes):
            run = Run(self.scenario, threads=1)
            if not guarded:
                vars(run.hypothesis)["read_only"] = lambda: run.hypothesis
            data = fingerprint(_arrays(run.task))
            run.before = {}  # measures can be slow, so they are applied only at the end
            self._cycles(run, pause or self.cycles, notes, guarded)
            if pause:
                run = Run(self.scenario, threads=1, checkpoint=self._through_file(run.checkpoint()))
                self._cycles(run, self.cycles - pause, notes, guarded)
            self._measure(run, notes)
            notes.add("what was learned", _learned(run, notes.probe))
            notes.not_finite += _not_finite(run.hypothesis, weights=run.hypothesis.parameters())
            if name := difference(data, fingerprint(_arrays(run.task))):
                notes.changed_inputs.append(f"a part changed the task's '{name}'")
            self.last = run if guarded else self.last
        return notes

    def _cycles(self, run: Run, count: int, notes: Notes, guarded: bool) -> None:
        messages = zip(cycle(run.agent.options().values()), islice(run.messages(), 4 * count))
        earlier: list[tuple[Message, Fingerprint]] = [(run.lesson, fingerprint(run.lesson))]
        for role, message in messages if guarded else _guarding(messages, run, notes):
            for given, before in earlier:
                if name := difference(before, fingerprint(given)):
                    notes.changed_inputs.append(f"{role} changed '{name}' in the {type(given).__name__}")
            if _has_rows(message, run) and not len(notes.probe):
                notes.probe = message.rows.take(message.row[:LARGEST_BATCH])
            made = fingerprint(message)
            earlier = [(message, made)] if isinstance(message, Lesson) else [*earlier, (message, made)]
            number = run.clock.cycles + (not isinstance(message, Lesson))
            effects = next((names for kind, names in EFFECTS.items() if isinstance(message, kind)), None)
            notes.add(f"the {type(message).__name__} of {role} in cycle {number}", made, effects)
            notes.not_finite += self._numbers(role, message, run)

    def _numbers(self, role: Component, message: Message, run: Run) -> Iterator[str]:
        if isinstance(message, Lesson):
            yield from _not_finite(role, errors=message.error, change=message.change)
        elif _has_rows(message, run):
            self.rows = message.rows
            with blamed(run.hypothesis, "predict"):
                yield from _not_finite(run.hypothesis, values=run.hypothesis.predict(message.rows))

    @staticmethod
    def _measure(run: Run, notes: Notes) -> None:
        for name, measure in run.scenario.measures.items():
            before, score = _learned(run, notes.probe), run.measure(name)
            notes.add(f"the score of {measure}", fingerprint(score))
            if changed := difference(before, _learned(run, notes.probe)):
                notes.changed_hypothesis.append(f"{measure} changed {changed}")
            if not math.isfinite(score.value):
                notes.not_finite.append(f"{measure} gave the score {score.value}")

    @property
    def refused(self) -> bool:
        """Whether the scenario cannot be had here, as when its data or a library is missing."""
        return isinstance(self.plain.error, InputError)


@contextmanager
def _unattended(typed: str, quiet: bool) -> Iterator[None]:
    """Answer questions in the user's place and, if `quiet`, drop remarks, which each run would repeat."""
    streams = sys.stdin, sys.stderr
    sys.stdin = io.StringIO(f"{typed}\n" * MOST_ANSWERS if typed else "")
    sys.stderr = io.StringIO() if quiet else sys.stderr
    try:
        yield
    finally:
        sys.stdin, sys.stderr = streams


@contextmanager
def _noting_errors(notes: Notes) -> Iterator[None]:
    try:
        yield
    except FourfoldError as error:
        notes.error = error
    except Exception as error:  # raised between the roles, as by `state` or `parameters`
        notes.error = RunError(f"{type(error).__name__}: {error}")


def _guarding(
    messages: Iterable[tuple[Component, Message]], run: Run, notes: Notes
) -> Iterator[tuple[Component, Message]]:
    """The messages, with a note of each part that changes the hypothesis and should not."""
    probe = notes.probe
    before = _learned(run, probe)
    for role, message in messages:
        if isinstance(message, Lesson):
            probe = notes.probe
        after = _learned(run, probe)
        if not isinstance(message, Lesson) and (name := difference(before, after)):
            notes.changed_hypothesis.append(f"{role} changed {name}")
        before = after
        yield role, message


def _has_rows(message: Message, run: Run) -> TypeGuard[Feedback]:
    """Whether a message has rows that the hypothesis can be tried on."""
    return isinstance(message, Feedback) and len(message) > 0 and isinstance(run.hypothesis, Model)


def _learned(run: Run, probe: Rows) -> Fingerprint:
    """The hypothesis as it is. Its `state` would not do: a library may save one model in many ways."""
    hypothesis = run.hypothesis
    held = {f"'{name}' of {part}": getattr(part, name) for _, part in walk(hypothesis) for name in part.saves}
    with blamed(hypothesis, "predict"):
        values = hypothesis.predict(probe) if len(probe) else None
    held = held or {f"the weights of {hypothesis}": hypothesis.parameters()}
    return fingerprint(held | {f"the values of {hypothesis}": values})


def _arrays(task: Component) -> dict[str, Any]:
    return {
        name: value
        for name, value in vars(task).items()
        if isinstance(value, np.ndarray) and not value.dtype.hasobject and name not in task.saves
    }


def _not_finite(part: Component, **arrays: Any) -> Iterator[str]:
    for name, values in arrays.items():
        if len(wrong := np.extract(~np.isfinite(values), values)):
            yield f"{part} gave {wrong[0]} in its {name}"
