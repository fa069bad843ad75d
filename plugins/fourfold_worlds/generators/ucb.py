"""Upper confidence bounds (UCB): an action that has rarely been tried may be better than it looks."""

import math
from typing import Any

import numpy as np

from fourfold import (
    Exploration,
    Features,
    Floats,
    Hypothesis,
    Lesson,
    Problems,
    ScheduledAmount,
    State,
    helper,
)
from fourfold_worlds.dynamics import KnownEnvironment
from fourfold_worlds.environment import Environment
from fourfold_worlds.generators.explorers import Explorer

UNTRIED = 1e-12  # stands for a count of 0, so that the bonus is huge but finite


# --8<-- [start:rule]
@helper
def add_bonus(values: Floats, tries: Floats, bonus: float, out: Floats) -> None:
    """Write each action's upper bound, value + bonus × √(ln(1 + N) / n), if it was tried n times in N."""
    total = sum(tries)
    for action in range(len(values)):
        out[action] = values[action] + bonus * math.sqrt(math.log1p(total) / max(tries[action], UNTRIED))
    # --8<-- [end:rule]


class Tries:
    """How often each action has been tried: in each state if the rules are known, or else by feature."""

    def __init__(self, task: Environment, counts: Any = ()) -> None:
        self.task, self.counts = task, np.array(counts, np.float64)

    def prepare(self, features: Features) -> None:
        """Make the table of counts, unless it is there."""
        self.features = None if isinstance(self.task.stand_in or self.task, KnownEnvironment) else features
        shape = features.width if self.features else self.task.states or 0, len(self.task.actions)
        if self.counts.shape != shape:
            self.counts = np.zeros(shape)

    def at(self, percept: Any) -> Floats:
        """Each action's count. It is the mean over the percept's features, so like percepts share counts."""
        counts = self.counts[self._places(percept)]
        return np.asarray(counts.sum(axis=0) / max(len(counts), 1))

    def add(self, percept: Any, action: int) -> None:
        """Count one more try."""
        self.counts[self._places(percept), action] += 1

    def _places(self, percept: Any) -> Any:
        if self.features is None:
            return slice(percept, percept + 1)
        rows = self.features.checked_rows(self.task.as_items([percept]))
        return rows.indices[np.flatnonzero(rows.values)]


class Bonus(Exploration):
    """An exploration whose `bonus` goes by the generator's own counts."""

    tries: Tries


class CountingExplorer(Explorer, base=True):
    """A problem generator that remembers how often each action has been tried."""

    def setup(self, task: Environment) -> None:
        self.tries = Tries(task)

    def state(self) -> State:
        return {"tries": self.tries.counts}

    def restore(self, state: State) -> None:
        self.tries = Tries(self.tries.task, state.get("tries", ()))


class RarelyTried(CountingExplorer):
    """A bonus for the rarely tried (UCB1): an action tried n times in N gains bonus × √(ln(1 + N) / n)."""

    bonus: ScheduledAmount = 4.0
    """The bonus's size, best a few times that of the rewards: a number or a schedule."""

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        rule = Bonus(bonus=self.clock.read(self.bonus), tries=self.tries)
        return self.problems(count, rule, f"favour rarely tried actions, by {rule.bonus:.3g}")
