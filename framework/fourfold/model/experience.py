"""E: how much experience a run gets, how much it has had, and options that change with it."""

import math
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator

from fourfold.components.options import Count, NonNegative, Option, Options, Positive, Probability
from fourfold.support.errors import InputError

LARGEST_BATCH = 10_000_000


class Schedule(Options):
    """A number that moves from `start` to `end`, and then stays there."""

    start: NonNegative
    """The first value."""
    end: NonNegative
    """The last value."""
    episodes: Count | None = None
    """The episode at which it reaches `end`."""
    steps: Count | None = None
    """The step at which it reaches `end`, instead of an episode."""
    shape: Literal["linear", "geometric"] = "linear"
    """Whether it moves by equal differences or by equal ratios."""

    def validate(self) -> None:
        if (self.episodes is None) == (self.steps is None):
            raise InputError("a schedule needs one length", "Give either 'episodes' or 'steps'.")
        if self.shape == "geometric" and not (self.start and self.end):
            raise InputError("a geometric schedule never touches 0", "Use a small number.", key="shape")


def _or_schedule(number: Any) -> PlainValidator:
    """Accept a number of the given type, or a schedule whose ends are such numbers."""
    ends = [Option(name, number, None) for name in ("start", "end")]

    def check(value: Any) -> Any:
        if isinstance(value, Schedule):
            for end in ends:
                end.check(getattr(value, end.name))
            return value
        try:
            return ends[0].check(value)
        except InputError as error:
            raise InputError(error.cause, error.remedy) from None

    return PlainValidator(check)


ScheduledRate = Annotated[float | Schedule, _or_schedule(Positive)]
"""The type of an option that is a number above 0, or a `Schedule`. Read it with `clock.read`."""
ScheduledAmount = Annotated[float | Schedule, _or_schedule(NonNegative)]
"""The type of an option that is a number from 0, or a `Schedule`."""
ScheduledProbability = Annotated[float | Schedule, _or_schedule(Probability)]
"""The type of an option that is a number from 0 to 1, or a `Schedule`."""


@dataclass
class Clock:
    """The experience so far. It never tells the time of day, so that runs repeat exactly."""

    cycles: int = 0
    episodes: int = 0
    steps: int = 0

    def tick(self, episodes: int, steps: int) -> None:
        """Count one cycle. Only the loop calls this."""
        self.cycles += 1
        self.episodes += int(episodes)
        self.steps += int(steps)

    def read(self, value: float | Schedule) -> float:
        """The present value of an option that may be a schedule."""
        if not isinstance(value, Schedule):
            return value
        done = min(1.0, self.episodes / value.episodes if value.episodes else self.steps / (value.steps or 1))
        if value.shape == "geometric":
            return float(value.start * (value.end / value.start) ** done)
        return value.start + (value.end - value.start) * done


class Experience(Options):
    """How much the agent practises. The run ends at the first limit that it reaches."""

    episodes: Annotated[int, Field(ge=0)] | None = None
    """Episodes to play through or, for a dataset, items to be shown."""
    steps: Count | None = None
    """Steps in all: moves, actions or items."""
    passes: Count | None = None
    """Times through a task's training items."""
    batch: Count | Literal["all"] = 1
    """Episodes in each cycle of the loop; `all` is one pass."""

    def validate(self) -> None:
        if self.episodes is None and self.steps is None and self.passes is None:
            raise InputError("the experience has no end", "Give 'episodes', 'steps' or 'passes'.")
        if self.batch != "all" and self.batch > LARGEST_BATCH:
            raise InputError(f"a batch holds at most {LARGEST_BATCH:,} episodes", "Lower it.", key="batch")

    def in_episodes(self, items: int | None) -> "Experience":
        """The same experience without `passes` and `all`, for a task with this many training items."""
        if self.passes is None and self.batch != "all":
            return self
        if items is None:
            key = "batch" if self.passes is None else "passes"
            raise InputError("this task has no fixed set of items", "Count in 'episodes'.", key=key)
        limits = [
            limit for limit in (self.episodes, self.passes and self.passes * items) if limit is not None
        ]
        batch = items if self.batch == "all" else self.batch
        return Experience(episodes=min(limits, default=None), steps=self.steps, batch=batch)

    def progress(self, clock: Clock) -> float:
        """The part of the experience that is over, from 0 to 1."""
        if self.episodes == 0:
            return 1.0
        by_episodes = clock.episodes / (self.episodes or math.inf)
        return min(1.0, max(by_episodes, clock.steps / (self.steps or math.inf)))

    def next_batch(self, clock: Clock) -> int:
        """How many episodes the next cycle should have: none when the experience is over."""
        if self.steps is not None and clock.steps >= self.steps:
            return 0
        batch = int(self.batch)
        return batch if self.episodes is None else max(0, min(batch, self.episodes - clock.episodes))
