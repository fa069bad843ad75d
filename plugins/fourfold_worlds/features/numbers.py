"""Any percept as the inputs of a network."""

from typing import Any

import numpy as np

from fourfold import Floats, Indices, Items, Rows
from fourfold_worlds.environment import Environment, is_bounded
from fourfold_worlds.features.base import PerceptFeatures

LARGEST = 10.0  # standardised numbers are clipped to this, so that one huge number cannot swamp the others
MOST_WIDENING = 5.0  # of a number's scale, beyond its deviation in random play
MOST_FEATURES = 10**6


class Numbers(PerceptFeatures):
    """A percept's numbers, scaled to be near 0 and about 1 in size. A category gets a feature for each kind.

    The scale is the deviation in random play. A good agent goes further, so wide bounds widen it.
    """

    saves = ("centre", "scale")

    def setup(self, task: Environment) -> None:
        self.task, self.is_state = task, not len(task.bounds)  # a state's number is one category
        if self.is_state and task.states is None:
            raise self.misfit(f"the percepts of {task} are not numbers", "Give features of your own.")
        self.bounds = np.array([(0, (task.states or 1) - 1)] if self.is_state else task.bounds, np.float64)
        self.categories = np.array([0] if self.is_state else sorted(task.category_places), np.int64)
        self.low, self.high = self.bounds[self.categories].T
        sizes = np.ones(len(self.bounds), np.int64)
        sizes[self.categories] = self.high - self.low + 1
        if sizes.sum() > MOST_FEATURES:
            raise self.misfit(f"they would be over {MOST_FEATURES:,}", "Give features of your own.")
        self.size, self.first = int(sizes.sum()), (np.cumsum(sizes) - sizes).astype(np.int32)
        self.centre, self.scale = np.zeros(len(sizes)), np.ones(len(sizes))

    def fit(self, task: Environment) -> None:
        if len(self.categories) == len(self.bounds):
            return
        seen = np.nan_to_num(self.survey(task), posinf=0, neginf=0)
        reach = np.array(
            [(high - low) / LARGEST if is_bounded(low, high) else 0 for low, high in self.bounds.tolist()]
        )
        deviation, varies = seen.std(axis=0), seen.max(axis=0) > seen.min(axis=0)
        scale = np.where(varies, np.clip(reach, deviation, MOST_WIDENING * deviation), reach)
        self.centre, self.scale = seen.mean(axis=0), np.where(scale > 0, scale, 1.0)

    @property
    def width(self) -> int:
        return self.size

    def name_of(self, feature: int) -> str:
        number = int(np.searchsorted(self.first, feature, side="right")) - 1
        if number not in self.categories:
            return f"number {number + 1}"
        kind = int(self.bounds[number, 0] + feature - self.first[number])
        return self.task.describe(kind) if self.is_state else f"number {number + 1} is {kind}"

    def row(self, percept: Any) -> tuple[Indices, Floats]:
        return self._entries(np.asarray(percept)[None])

    def rows(self, items: Items) -> Rows:
        return Rows(np.arange(len(items) + 1) * len(self.first), *self._entries(items), self.size)

    def _entries(self, percepts: Items) -> tuple[Indices, Floats]:
        """A column and a value for each number of each percept."""
        numbers = np.reshape(percepts, (-1, 1)) if self.is_state else self.task.coordinates(percepts)
        values = np.minimum(np.maximum((numbers - self.centre) / self.scale, -LARGEST), LARGEST)
        columns = self.first[None].repeat(len(numbers), axis=0)
        if len(self.categories):
            kinds = numbers[:, self.categories]
            if not ((self.low <= kinds) & (kinds <= self.high)).all():  # kernels do not check bounds
                raise ValueError(f"{self.task} gave a category that is outside its bounds")
            columns[:, self.categories] += (kinds - self.low).astype(np.int32)
            values[:, self.categories] = 1.0
        return columns.ravel(), values.ravel()
