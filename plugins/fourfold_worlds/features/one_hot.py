"""A lookup table, as features."""

import numpy as np

from fourfold import Floats, Indices, Items, Rows
from fourfold_worlds.environment import Environment
from fourfold_worlds.features.base import PerceptFeatures

MOST_STATES = 10**7


class OneHot(PerceptFeatures):
    """One feature for each state: with the linear model, a lookup table."""

    def setup(self, task: Environment) -> None:
        if task.states is None:
            raise self.misfit(f"{task} has no finite set of percepts", "Use 'tiles' for real numbers.")
        if task.states > MOST_STATES:
            raise self.misfit(f"{task} has over {MOST_STATES:,} states", "Use 'tiles'.")
        self.task, self.states = task, task.states
        self.column, self.one = np.zeros(1, np.int32), np.ones(1)

    @property
    def width(self) -> int:
        return self.states

    @property
    def note(self) -> str:
        return "Each state is a feature. A weight is named by its state and then, if it has one, its action."

    def name_of(self, feature: int) -> str:
        return self.task.describe(feature)

    def row(self, percept: int) -> tuple[Indices, Floats]:
        if not 0 <= percept < self.states:  # kernels do not check bounds
            raise IndexError(f"{self.task} has {self.states} states, so {percept} is not one")
        self.column[0] = percept
        return self.column, self.one

    def rows(self, items: Items) -> Rows:
        states = np.asarray(items, np.int64)
        return Rows(np.arange(len(states) + 1), states, np.ones(len(states)), self.states)
