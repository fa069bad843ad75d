"""What happened in an environment: a batch as arrays, which can also be read an episode at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fourfold import Bools, Floats, Ints, Items, Rows, Trace

NONE = -1
"""No action, or no particular start."""
SCORE_MEANING = "the mean return (sum of rewards) of the episodes that ended in this cycle"


class Step(NamedTuple):
    """One action and what came of it. `row` and `next_row` number the trace's percepts and feature rows."""

    row: int
    action: int
    explored: bool  # the agent knew an action with a higher value
    reward: float
    next_row: int
    next_action: int  # what the agent does next, or would do but for a cut-off; NONE after a real ending
    ended: bool  # by the rules, so that nothing more can be earned
    last: bool  # the trace has no more of this episode: it ended, was cut off, or goes on next cycle


@dataclass(frozen=True)
class Episode:
    """The part of an episode that a trace holds. Iterate over it for its steps."""

    seed: int
    start: int
    earlier: Sequence[int]  # its actions in earlier cycles
    steps: Sequence[Step]

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __reversed__(self) -> Iterator[Step]:
        return reversed(self.steps)

    def __len__(self) -> int:
        return len(self.steps)


class Steps(Trace):
    """The steps of several episodes, one after another. Iterate over it for the episodes.

    The first may have begun in an earlier cycle, and the last may go on in the next.
    """

    percepts: Items
    rows: Rows  # the features of each percept
    allowed: Bools | None = None  # with action masks: for each percept, which actions may be taken
    reasons: Sequence[str] = ()  # why the agent program decided as it did on each, if it says

    row: Ints  # from here on, one entry for each step: see `Step`
    action: Ints  # a continuous action is a row of floats, as it was before it was clipped to its bounds
    explored: Bools
    reward: Floats
    next_row: Ints
    next_action: Ints
    ended: Bools
    last: Bools

    seeds: Ints  # for each episode
    starts: Ints
    returns: Floats  # for each that is over: the sum of all its rewards
    history: Sequence[int]  # begins with the first episode's actions in earlier cycles,
    age: int  # which are this many

    def __iter__(self) -> Iterator[Episode]:
        stops = (np.flatnonzero(self.last) + 1).tolist()
        for number, (first, stop) in enumerate(zip([0, *stops], stops, strict=False)):
            columns = (getattr(self, name)[first:stop].tolist() for name in Step._fields)
            earlier = () if number else self.history[: self.age]
            steps = list(map(Step, *columns))
            yield Episode(int(self.seeds[number]), int(self.starts[number]), earlier, steps)

    def masked(self, values: Floats) -> Floats:
        """Each percept's action values, with -inf for the actions that are not allowed."""
        return values if self.allowed is None else np.where(self.allowed, values, -np.inf)

    @property
    def explores_next(self) -> Bools:
        """For each step, whether the trace's next step is exploratory."""
        explores = np.zeros(len(self.explored), np.bool_)
        explores[:-1] = self.explored[1:]
        return explores

    @property
    def score(self) -> float:
        """The mean return of the episodes that are over; NaN if none is."""
        return float(self.returns.sum()) / len(self.returns) if len(self.returns) else np.nan
