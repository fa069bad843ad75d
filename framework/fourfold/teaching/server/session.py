"""One run on the page: stepped, trained in short slices, inspected and played against."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from threading import Lock
from typing import Any

import numpy as np

from fourfold.components.blame import blamed
from fourfold.display.diagram import agent_diagram
from fourfold.display.exhibits import Exhibit, Table
from fourfold.display.pages import render_exhibits, render_page
from fourfold.display.plots import Plot, Series
from fourfold.display.report import render_overview
from fourfold.display.text import counted
from fourfold.model.protocols import PlaysPeople
from fourfold.model.rows import largest
from fourfold.scenario.scenario import Scenario
from fourfold.support.errors import FourfoldError, InputError
from fourfold.teaching.cycle import MESSAGE_NAMES
from fourfold.teaching.explanation import Stepper
from fourfold.teaching.snapshot import Snapshot

Json = dict[str, Any]
Bar = tuple[str, float, str]  # a weight's name, its value, and what its feature means
SLICE = 0.08  # seconds of training between one look at the run and the next
MOST_ERRORS = 200  # points on the live curve
MOST_BARS = 10
SHORT_TABLE = 8  # rows
STAGES = (0.0, 1e-12, 0.1, 0.5)  # the agent is kept, to be played against, as its progress reaches these


class Session:
    """Hold `lock` while calling its methods."""

    def __init__(self, scenario: Scenario, threads: int | None = None) -> None:
        self.stepper, self.lock = Stepper(scenario, threads=threads), Lock()
        self.run, self.failure = self.stepper.run, ""
        self.errors: list[tuple[int, float]] = []  # episodes, and the root mean square error then
        self.performer = self.run.spare_performer("play")
        self.playable = isinstance(self.performer, PlaysPeople)
        self.stages: list[Snapshot] = []
        self._due = list(STAGES) if self.playable else []
        self._bars: tuple[int, list[Bar]] = -1, []  # with the cycle that they show
        self._slice = SLICE
        self._keep_stage()

    def about(self) -> Json:
        """What the page needs only once."""
        scenario = self.run.scenario
        return {
            "diagram": agent_diagram(scenario),
            "name": scenario.name,
            "description": scenario.description,
            "overview": render_overview(self.run),
            "note": self.run.hypothesis.features.note,
            "playable": self.playable,
        }

    def state(self) -> Json:
        """Where the run has got to."""
        run, stepper, cycle = self.run, self.stepper, self.stepper.watched
        plots = run.measure_plots(fewest_points=1)
        if self.errors:
            episodes, sizes = zip(*self.errors, strict=True)
            errors = Series(episodes, sizes)
            plots.append(Plot("Training error", "episodes", "training error", {"training error": errors}))
        return {
            **vars(run.clock),
            "progress": run.progress,
            "finished": stepper.finished,
            "failure": self.failure,
            "cycle": cycle.number if cycle else 0,
            "messages": MESSAGE_NAMES[: len(cycle.messages)] if cycle else (),
            "scores": {name: score.text(score.value) for name, score in run.scores.items()},
            "plots": [asdict(plot) for plot in plots],
            "weights": self._weights(),
            "weight_count": len(run.hypothesis.parameters()),
            "stages": [f"after {counted(stage.clock.episodes, 'episode')}" for stage in self.stages],
        }

    def step(self, whole_cycle: bool = False) -> None:
        """Let the next role work, or all of them up to the next lesson."""
        with self._keeping_failure():
            if self.stepper.finish_cycle() if whole_cycle else self.stepper.advance():
                self._keep_stage()
                self._keep_error()

    def train(self, until: float) -> None:
        """Run whole cycles for one slice of time, but no further than this much progress."""
        run, deadline = self.run, time.monotonic() + self._slice
        with self._keeping_failure():
            while not self.stepper.finished and run.progress < until and time.monotonic() < deadline:
                before = run.progress
                stride = before / run.clock.cycles if run.clock.cycles else 1.0
                self.stepper.finish_cycle(watch=before + 2 * stride >= 1)  # the last one is left to look at
                self._keep_stage()
            self._keep_error()

    def inspect(self, message: str, which: int | None) -> Json:
        """One of the watched cycle's messages."""
        cycle = self.stepper.watched
        if cycle is None or MESSAGE_NAMES.index(message) >= len(cycle.messages):
            raise InputError(f"there is no {message} yet", "Step on.")
        section = cycle.section(message, which)
        about = {name: value for name, value in vars(section).items() if name != "exhibits"}
        html, contents = (
            render_page("section.html", section=section, lazy=True),
            render_exhibits([cycle.contents(message)]),
        )
        return about | {"cycle": cycle.number, "html": html, "contents": contents}

    def learned(self) -> Json:
        """What the parts have to show, as in the report."""
        exhibits = sorted(self.run.exhibits(), key=_place_on_screen)
        html = render_page("exhibits.html", exhibits=exhibits, lazy=True)
        return {"html": html, "episodes": self.run.clock.episodes}

    def play(self, stage: int | None, moves: Sequence[str], advise: bool) -> Json:
        """The contest after these moves and, if asked for, what the agent of that stage makes of it."""
        if not isinstance(self.performer, PlaysPeople) or stage not in (None, *range(len(self.stages))):
            raise InputError("there is no such agent to play against")
        hypothesis = self.run.hypothesis.read_only() if stage is None else self.stages[stage].hypothesis
        with blamed(self.performer, "a contest with a person"):
            contest = self.performer.contest(hypothesis)
            for move in moves:
                contest.play(move)
            result = contest.result()
            return {
                "players": list(contest.players),
                "turn": contest.turn(),
                "picture": asdict(contest.picture()),
                "legal": [{"move": move, "squares": list(at)} for move, at in contest.moves().items()],
                "result": result,
                "notice": contest.notice(),
                "episodes": (self.run if stage is None else self.stages[stage]).clock.episodes,
                "advice": asdict(contest.advice()) if advise and not result else None,
            }

    @contextmanager
    def _keeping_failure(self) -> Iterator[None]:
        try:
            yield
        except FourfoldError as error:
            self.failure = str(error)

    def _weights(self) -> list[Bar]:
        """All the weights if they are few, or else the largest. Of millions, that takes a while to find."""
        if self._bars[0] != self.run.clock.cycles:
            hypothesis, started = self.run.hypothesis, time.monotonic()
            weights = hypothesis.parameters()
            features, bars = hypothesis.features, []
            for i in largest(weights, MOST_BARS).tolist():
                meaning = features.meaning_of(i) if len(weights) == features.width else ""
                bars.append((hypothesis.parameter_name(i), float(weights[i]), meaning))
            self._bars = self.run.clock.cycles, bars
            self._slice = max(SLICE, 3 * (time.monotonic() - started))
        return self._bars[1]

    def _keep_stage(self) -> None:
        if self._due and self.run.progress >= self._due[0]:
            self._due = [progress for progress in self._due if progress > self.run.progress]
            self.stages.append(Snapshot(self.run))

    def _keep_error(self) -> None:
        episodes, errors = self.run.clock.episodes, self.run.lesson.error
        gap = episodes / MOST_ERRORS
        if len(errors) and (not self.errors or episodes > self.errors[-1][0] + gap):
            self.errors.append((episodes, math.sqrt(np.mean(np.square(errors)))))
        if len(self.errors) > MOST_ERRORS:
            del self.errors[1::2]


def _place_on_screen(exhibit: Exhibit) -> int:
    """The main numbers come first, then the pictures, and then the long tables."""
    if not isinstance(exhibit, Table):
        return 1
    return 0 if exhibit.headline and len(exhibit.rows) <= SHORT_TABLE else 2
