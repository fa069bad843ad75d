"""A run in memory: the loop, measured as it goes."""

import dataclasses
import math
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

from fourfold import compiling
from fourfold.component import Component, State
from fourfold.errors import Diverged, FourfoldError, InputError, RunError
from fourfold.experience import Clock
from fourfold.loop import loop
from fourfold.measure import Score
from fourfold.messages import MESSAGES, Feedback, Lesson, Message
from fourfold.runs.curve import POINTS, Curve, is_due
from fourfold.runs.history import read_history
from fourfold.runs.saved import read_agent
from fourfold.scenario.scenario import FORMAT, Scenario
from fourfold.scenario.wire import LearnedAgent
from fourfold.task import History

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
        self.lesson, self.curve = Lesson(), Curve()
        self.before: dict[str, Score] | None = None
        self.scores: dict[str, Score] = {}  # each measure's latest
        self.train_seconds = 0.0  # in the loop, without compiling, measuring or saving
        if checkpoint:
            self._take_up(checkpoint)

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

    def messages(self) -> Iterator[Message]:
        """Run the loop, yielding each role's message. Stop after a `Lesson` to go on later."""
        if self.before is None:
            self.before = self._add_point(list(self.scenario.measures))
        observe = self.scenario.registry.manager.hook.fourfold_observe
        observed, progress = bool(observe.get_hookimpls()), self.progress
        for message in self._checked(
            loop(self.agent, self.hypothesis, self.experience, self.clock, self.lesson)
        ):
            if isinstance(message, Feedback):
                feedback = message
            elif isinstance(message, Lesson):
                progress = self._end_cycle(feedback, message, progress)
            if observed:
                observe(run=self, message=message)
            yield message
        last = self.curve.points[-1]
        current = last if (last["episodes"], last["steps"]) == (self.clock.episodes, self.clock.steps) else {}
        self._add_point([name for name in self.scenario.measures if name not in current])

    def _checked(self, messages: Iterator[Message]) -> Iterator[Message]:
        """Time the roles, and name the one that fails."""
        roles = list(zip(self.agent.options().values(), MESSAGES, strict=True))
        while True:
            cycle = self.clock.cycles + 1
            for role, expected in roles:
                started = time.perf_counter() - compiling.seconds
                try:
                    message = next(messages)
                except StopIteration:
                    return
                except Exception as error:
                    raise self._failure(role, cycle, error) from error
                self.train_seconds += time.perf_counter() - compiling.seconds - started
                if not isinstance(message, expected):
                    got = type(message).__name__
                    raise RunError(
                        f"{role} failed in cycle {cycle}: it returned {got}, not {expected.__name__}"
                    )
                yield message

    @staticmethod
    def _failure(role: Component, cycle: int, error: Exception) -> FourfoldError:
        if isinstance(error, InputError):
            return error
        if isinstance(error, RunError):
            return type(error)(f"{role} stopped in cycle {cycle}: {error}")
        return role.failure(f"cycle {cycle}", error)

    def _end_cycle(self, feedback: Feedback, lesson: Lesson, before: float) -> float:
        self.lesson, cycle, after = lesson, self.clock.cycles, self.progress
        self.curve.add_cycle(feedback, lesson)
        if self.curve.diverged or not math.isfinite(lesson.change):
            cause = "its errors are no longer finite. Lower its rate, or scale the features down."
            raise Diverged(f"{self.agent.learning_element} stopped in cycle {cycle}: {cause}")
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

    def checkpoint(self) -> State:
        """All that it takes to go on exactly as if there had been no break. Take it after a `Lesson`."""
        return {
            "states": self.states("task", "hypothesis", "agent"),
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
