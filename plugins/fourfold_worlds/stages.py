"""What an agent acts on: a `rollout.World` for one cycle after another, which can be saved and restored."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fourfold import Floats, Hypothesis, Items, Rows
from fourfold.kernels import runner
from fourfold_worlds.dynamics import KnownEnvironment
from fourfold_worlds.environment import Environment
from fourfold_worlds.rollout import Table, World, roll_out
from fourfold_worlds.trace import NONE

Decide = Callable[[Any, int], Sequence[float]]  # from a percept and the last action, each action's value


class PlainStage:
    """Any environment and any agent program, in plain Python. Every percept gets a new row."""

    roll_out = staticmethod(runner(roll_out, object))

    def __init__(self, task: Environment, decide: Decide) -> None:
        self.environment, self.decide = task.instance(), decide
        self.percepts: list[Any] = []
        self.action_values: list[Sequence[float]] = []
        self.counts = np.zeros((0, 0))  # of tries, for each feature and action

    def open(self, hypothesis: Hypothesis, counting: bool) -> World:
        """Get ready for a cycle. The latest percept becomes row 0."""
        self.features = hypothesis.features
        del self.percepts[:-1], self.action_values[:-1]
        if counting and not self.counts.size:
            self.counts = np.zeros((self.features.width, len(self.environment.actions)))
        return self

    def latest_row(self) -> int:
        return len(self.percepts) - 1

    def close(self) -> tuple[Items, Rows]:
        """The cycle's percepts and their features."""
        percepts = self.environment.as_items(self.percepts)
        return percepts, self.features.rows(percepts)

    def begin(self, seed: int, start: int) -> int:
        return self._perceive(self.environment.begin(seed, start), NONE)

    def step(self, action: int) -> tuple[int, float, bool, bool]:
        percept, reward, ended, cut_off = self.environment.step(action)
        if not math.isfinite(reward):
            raise ValueError(f"{self.environment} gave the reward {reward}")
        return self._perceive(percept, action), float(reward), bool(ended), bool(cut_off)

    def _perceive(self, percept: Any, action: int) -> int:
        # An environment may go on changing the list or array that it gave.
        self.percepts.append(percept.copy() if isinstance(percept, list | dict | np.ndarray) else percept)
        self.action_values.append(self.decide(percept, action))
        return len(self.percepts) - 1

    def tries(self, row: int, out: Floats) -> None:
        """The mean count over the percept's features, so that like percepts share their counts."""
        counts = self.counts[self._active(row)]
        out[:] = counts.sum(axis=0) / max(len(counts), 1)

    def tally(self, row: int, action: int) -> None:
        self.counts[self._active(row), action] += 1

    def _active(self, row: int) -> Any:
        rows = self.features.rows(self.environment.as_items([self.percepts[row]]))
        return rows.indices[rows.values != 0]


class TableStage:
    """A known environment and a greedy agent, compiled. Every state is valued once a cycle, by any model."""

    roll_out = staticmethod(roll_out)

    def __init__(self, task: KnownEnvironment) -> None:
        task.dynamics.check(task.states, len(task.actions))
        if type(task).step is not KnownEnvironment.step or type(task).reset is not KnownEnvironment.reset:
            raise TypeError(f"{task} must state its rules in `dynamics`, not in `step` or `reset`")
        self.task, self.table = task, Table.of(task.dynamics)
        self.percepts = np.arange(len(task.dynamics.chance))
        self.counts: Floats = np.zeros((0, 0))  # of tries, for each state and action
        self.features: object = None

    def open(self, hypothesis: Hypothesis, counting: bool) -> World:
        """Get ready for a cycle."""
        if hypothesis.features is not self.features:
            self.features, self.rows = hypothesis.features, self.task.every_row(hypothesis)
        values = np.array(self.task.action_values(hypothesis.predict(self.rows)), np.float64, order="C")
        if counting and self.counts.shape != values.shape:
            self.counts = np.zeros(values.shape)
        return self.table._replace(action_values=values, counts=self.counts)

    def latest_row(self) -> int:
        return int(self.table.state[0])

    def close(self) -> tuple[Items, Rows]:
        """Every state and its features."""
        return self.percepts, self.rows
