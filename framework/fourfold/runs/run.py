"""A run in memory: the loop, measured as it goes."""

import copy
import dataclasses
import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import numpy as np

from fourfold.components.blame import blamed, failure
from fourfold.components.compatibility import check_message
from fourfold.components.component import Component, State
from fourfold.display.exhibits import Exhibit
from fourfold.display.plots import Plot
from fourfold.model.experience import Clock
from fourfold.model.immutable import Message
from fourfold.model.loop import loop
from fourfold.model.measure import Score, TrainingMeasure, score_table
from fourfold.model.messages import MESSAGES, Critique, Lesson, Problems, Trace
from fourfold.model.protocols import KeepsExamples
from fourfold.model.task import History
from fourfold.runs.curve import POINTS, Curve, is_due
from fourfold.runs.curve_plots import FEWEST_POINTS, measure_plots, training_plots
from fourfold.runs.history import read_history
from fourfold.runs.learned_agent import LearnedAgent
from fourfold.runs.saved_agent import read_agent
from fourfold.scenario.scenario import FORMAT, Scenario
from fourfold.support import compiling
from fourfold.support.errors import Diverged, FourfoldError, InputError, RunError

Watcher = Callable[["Run"], None]  # called after each cycle


class Run(LearnedAgent):
    """A scenario, wired. Call `train`, or iterate over `messages` to watch each role work."""

    def __init__(
        self,
        scenario: Scenario,
        *,
        threads: int | None = None,
        folder: Path | None = None,
        checkpoint: State | None = None,
    ) -> None:
        """With a `checkpoint`, it goes on from where that was taken."""
        scenario.check_files()
        saved, clock = (checkpoint["states"], Clock(**checkpoint["clock"])) if checkpoint else (None, None)
        history = History(**(saved or {}).get("history", {"complete": not scenario.start_from}))
        if scenario.start_from and not checkpoint:
            saved = read_agent(scenario.start_from, scenario)
            history = read_history(scenario.start_from, saved, scenario)
        super().__init__(scenario, threads=threads, folder=folder, saved=saved, clock=clock, history=history)
        self.agent = self.scenario.agent
        for role, part in self.agent.options().items():
            self.wire(part, "agent", role, sees="critic" if role == "critic" else "all")
        self.experience = self.scenario.experience.in_episodes(self.task.size)
        measures = self.scenario.measures.items()
        self._observers = {name: one for name, one in measures if isinstance(one, TrainingMeasure)}
        for name in self._observers:
            self._examiner(name)
        self.lesson, self.curve = Lesson(), Curve()
        self.before: dict[str, Score] | None = None
        self.scores: dict[str, Score] = {}  # each measure's latest
        self.train_seconds = 0.0  # in the loop, without compiling, measuring or saving
        self._before_catching_up: State | None = None  # a longer run goes on from this checkpoint
        if checkpoint:
            self._take_up(checkpoint)
        elif scenario.start_from and isinstance(learner := self.agent.learning_element, KeepsExamples):
            learner.inherit(self._saved_part_states().get("agent.learning_element", {}))

    @property
    def progress(self) -> float:
        """The part of the experience that is over, from 0 to 1."""
        return self.experience.progress(self.clock)

    @property
    def next_batch_is_short(self) -> bool:
        """Whether the limit on episodes cuts the next batch, which a longer run would have whole."""
        return 0 < self.experience.next_batch(self.clock) < int(self.experience.batch)

    @property
    def interactive(self) -> bool:
        """Whether a part of the agent asks the user."""
        return any(part.interactive for part in self.agent.options().values())

    def train(self, watch: Watcher | None = None) -> Self:
        """Run to the end."""
        for message in self.messages():
            if watch and isinstance(message, Lesson):
                watch(self)
        return self

    def messages(self, measure_first: bool = True) -> Iterator[Message]:
        """Run the loop, yielding each role's message. Stop after a `Lesson` to go on later.

        Without `measure_first`, the agent is not measured before it learns.
        """
        if self.before is None:
            self.before = self._add_point(list(self.scenario.measures) if measure_first else [])
        observe = self.scenario.registry.manager.hook.fourfold_observe
        observed, progress = bool(observe.get_hookimpls()), self.progress
        for message in self._checked(
            loop(self.agent, self.hypothesis, self.experience, self.clock, self.lesson)
        ):
            if isinstance(message, Trace):
                trace = message
            elif isinstance(message, Critique):
                feedback = message
            elif isinstance(message, Lesson):
                progress = self._end_cycle(trace, feedback, message, progress)
            if observed:
                observe(run=self, message=message)
            yield message
        last = self.curve.points[-1]
        current = last if (last["episodes"], last["steps"]) == (self.clock.episodes, self.clock.steps) else {}
        if isinstance(learner := self.agent.learning_element, KeepsExamples) and learner.is_behind():
            self._before_catching_up, current, self._exhibits = copy.deepcopy(self.checkpoint()), {}, None
            started = time.perf_counter()
            with blamed(self.agent.learning_element, "the last cycle"):
                learner.catch_up(self.hypothesis)
            self.train_seconds += time.perf_counter() - started
        self._add_point([name for name in self.scenario.measures if name not in current])

    def _checked(self, messages: Iterator[Message]) -> Iterator[Message]:
        """Time the roles, check what each returns, and name the one that fails."""
        roles = list(self.agent.options().values())
        checked: dict[Component, type] = {}  # the kind of message that each has been seen to return
        while True:
            cycle = self.clock.cycles + 1
            for role, expected in zip(roles, MESSAGES, strict=True):
                started = time.perf_counter() - compiling.seconds
                try:
                    message = next(messages)
                    self.train_seconds += time.perf_counter() - compiling.seconds - started
                    if type(message) is not checked.get(role):
                        check_message(message, expected, [*roles, *self._observers.values()])
                        checked[role] = type(message)
                    if isinstance(message, Problems):
                        self._check_problems(message)
                    elif isinstance(message, Critique):
                        message.check(self.task)
                except StopIteration:
                    return
                except Exception as error:
                    raise self._failure(role, cycle, error) from error
                yield message

    def _check_problems(self, problems: Problems) -> None:
        if problems.starts is not None:
            self.task.check_starts(problems.starts)
        generator, performer = self.agent.problem_generator, self.agent.performance_element
        for term in problems.explore.terms():
            if term not in performer.applies:
                cause = f"{generator} explores with '{term}', which {performer} does not apply"
                remedy = "Choose another generator. If you wrote code that applies it, add it to `applies`."
                with self.scenario.placing_errors():
                    raise InputError(cause, remedy, key=("agent", "problem_generator"))

    def _failure(self, role: Component, cycle: int, error: Exception) -> FourfoldError:
        if isinstance(error, InputError):
            return error
        if isinstance(error, RunError):
            return type(error)(f"{role} stopped in cycle {cycle}: {error}")
        with suppress(Exception):
            if not np.isfinite(self.hypothesis.parameters()).all():  # no part can work with such weights
                return self._diverged(cycle, "weights")
        return failure(role, f"cycle {cycle}", error)

    def _diverged(self, cycle: int, numbers: str) -> Diverged:
        cause = f"its {numbers} are no longer finite. Lower its rate, or scale the features down."
        return Diverged(f"{self.agent.learning_element} stopped in cycle {cycle}: {cause}")

    def _end_cycle(self, trace: Trace, feedback: Critique, lesson: Lesson, before: float) -> float:
        self.lesson, cycle, after = lesson, self.clock.cycles, self.progress
        for measure in self._observers.values():
            with blamed(measure, f"cycle {cycle}"):
                measure.observe(trace, feedback, lesson)
        self.curve.add_cycle(feedback, lesson)
        if self.curve.diverged or not math.isfinite(lesson.change):
            raise self._diverged(cycle, "errors")
        due = [name for name, m in self.scenario.measures.items() if is_due(m.points, cycle, before, after)]
        if due or is_due(POINTS, cycle, before, after):
            self._add_point(due)
        return after

    def _add_point(self, measures: list[str]) -> dict[str, Score]:
        scores = {name: self.measure(name) for name in measures}
        self.scores |= scores
        self.curve.add_point(self.clock.episodes, self.clock.steps, scores, self.hypothesis)
        return scores

    def result(self) -> dict[str, Any]:
        """The heart of result.json."""
        before = self.before or {}
        return {
            "format": FORMAT,
            "scenario": self.scenario.name,
            "seed": self.scenario.seed,
            "episodes": self.clock.episodes,
            "steps": self.clock.steps,
            "experience": self.scenario.experience.options(),
            "train_seconds": round(self.train_seconds, 6),
            "measures": {
                name: {"before": before[name].value, **score.to_dict()} for name, score in self.scores.items()
            },
            "lower_is_better": [name for name, one in self.scenario.measures.items() if one.lower_is_better],
            "test_sampling": self.task.test_sampling,
        }

    def measure_plots(self, fewest_points: int = FEWEST_POINTS) -> list[Plot]:
        """The learning curves."""
        return list(measure_plots(self.curve, self.scores, self._experience_axis(), fewest_points))

    def training_plots(self) -> list[Plot]:
        """The weights and the training error, against experience."""
        return list(training_plots(self.curve, self.hypothesis, self._experience_axis()))

    def _experience_axis(self) -> str:
        return "episodes" if self.experience.episodes is not None or self.clock.episodes > 100 else "steps"

    def _shown(self) -> list[Exhibit]:
        if not self.scores:
            return self.exhibits()
        scores = score_table(self.scores, self.before)
        return [scores, *self.measure_plots(), *self.training_plots(), *self.exhibits()]

    def part_states(self) -> dict[str, State]:
        if self._further:
            return super().part_states()
        return copy.deepcopy({key: part.state() for key, part in self._components("agent")})

    def checkpoint(self) -> State:
        """All that it takes to go on exactly as if there had been no break. Take it after a `Lesson`."""
        return self._before_catching_up or {
            "states": self.states("task", "hypothesis", "agent")
            | {f"measures.{name}": measure.state() for name, measure in self._observers.items()},
            "streams": {
                key: part.rng.bit_generator.state for key, part in self._components("hypothesis", "agent")
            },
            "clock": dataclasses.asdict(self.clock),
            "lesson": {
                **vars(self.lesson),
                "item": self.task.pack(self.lesson.item) if len(self.lesson.item) else [],
            },
            "curve": vars(self.curve),
            "before": self.before and {name: vars(score) for name, score in self.before.items()},
            "scores": {name: vars(score) for name, score in self.scores.items()},
            "train_seconds": self.train_seconds,
        }

    def _take_up(self, checkpoint: State) -> None:
        for key, part in self._components("hypothesis", "agent"):
            part.rng.bit_generator.state = checkpoint["streams"][key]
        lesson, before = checkpoint["lesson"], checkpoint["before"]
        self.lesson = Lesson(
            **lesson | {"item": self.task.unpack(lesson["item"]) if len(lesson["error"]) else ()}
        )
        self.curve = Curve(**checkpoint["curve"])
        self.before = before and {name: Score(**score) for name, score in before.items()}
        self.scores = {name: Score(**score) for name, score in checkpoint["scores"].items()}
        self.train_seconds = checkpoint["train_seconds"]
