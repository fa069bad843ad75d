"""Tile coding: features for percepts that are a few real numbers."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import Floats, Indices, InputError, Items, Rows
from fourfold_worlds.environment import Environment, is_bounded
from fourfold_worlds.features.base import PerceptFeatures

USUAL_TILES = 800  # in one tiling, when the number of bins is left to us
FEWEST_BINS, MOST_BINS = 3, 12  # likewise


class Tiles(PerceptFeatures):
    """Tile coding: several grids, each shifted a little, with a feature for the tile that holds the percept.

    Each row has one 1 for every tiling, so divide the rate that you would give a table by their number.
    """

    tilings: Annotated[int, Field(ge=1, le=1024)] = 16
    """How many grids there are."""
    bins: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """Tiles across each number's range; by default from 12 down to 3, the more numbers a percept has."""
    bounds: list[tuple[float, float]] | None = None
    """Each number's [low, high]; by default the task's or, where it has none, what random play reaches."""
    most: Annotated[int, Field(ge=1024, le=2**24)] = 2**18
    """The most features. If there are more tiles, they share features by hashing."""

    saves = ("low", "high")

    def validate(self) -> None:
        for number, (low, high) in enumerate(self.bounds or ()):
            if low >= high:
                raise InputError("low is not below high", "Write [low, high].", key=("bounds", number))

    def setup(self, task: Environment) -> None:
        from fourfold_worlds.features.tile_kernel import tile

        numbers = len(task.bounds)
        if not numbers:
            raise self.misfit(f"the percepts of {task} are not lists of numbers", "Use 'one-hot'.")
        if self.bounds is not None and len(self.bounds) != numbers:
            cause = f"there are {len(self.bounds)} pairs, but a percept has {numbers} numbers"
            raise InputError(cause, "Give [low, high] for each, or leave the bounds out.", key="bounds")
        self.task, self._tile = task, tile
        self.across = self.bins or min(MOST_BINS, max(FEWEST_BINS, round(USUAL_TILES ** (1 / numbers))))
        self.tiles: int = self.tilings * (self.across + 1) ** numbers  # a shifted grid needs one tile more
        self.columns, self.ones = np.zeros((1, self.tilings), np.int32), np.ones(self.tilings)
        self.only_row = self.columns[0], self.ones
        self.size, self.hashed = min(self.tiles, self.most), self.tiles > self.most

    def fit(self, task: Environment) -> None:
        bounds = np.array(self.bounds or task.bounds, np.float64)
        self.low, self.high = bounds.T.copy()
        open_ended = np.array([not is_bounded(low, high) for low, high in bounds.tolist()])
        if self.bounds is None and open_ended.any():
            seen = self.survey(task)
            self.low[open_ended], self.high[open_ended] = seen.min(0)[open_ended], seen.max(0)[open_ended]
        self.high[self.high <= self.low] += 1  # a number that never changes

    @property
    def width(self) -> int:
        return self.size

    @property
    def note(self) -> str:
        return "A tiling is a grid over the percept's numbers. A tile's feature is 1 if the percept is in it."

    def name_of(self, feature: int) -> str:
        if self.hashed:
            return f"hashed tile {feature}"
        tiling, *place = np.unravel_index(feature, (self.tilings, *[self.across + 1] * len(self.low)))
        return f"tiling {tiling}, tile {'-'.join(map(str, place))}"

    def row(self, percept: Any) -> tuple[Indices, Floats]:
        self._fill(np.asarray(percept)[None], self.columns)
        return self.only_row

    def rows(self, items: Items) -> Rows:
        self._fill(items, columns := np.empty((len(items), self.tilings), np.int32))
        return Rows(
            np.arange(len(items) + 1) * self.tilings, columns.ravel(), np.ones(columns.size), self.size
        )

    def _fill(self, percepts: Items, columns: Indices) -> None:
        points = np.ascontiguousarray(self.task.coordinates(percepts))
        self._tile(points, self.low, self.high, self.across, self.size, self.hashed, columns)
