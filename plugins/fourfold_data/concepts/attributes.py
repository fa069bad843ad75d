"""A table's columns as attributes, for trees, version spaces and naive Bayes."""

from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import Count, Floats, Rows, State
from fourfold_data.supervised import UNKNOWN
from fourfold_data.tables.features import categories_of, level_numbers
from fourfold_data.tables.schema import CATEGORY
from fourfold_data.tables.tasks import Tabular
from fourfold_learners import Attribute, AttributeFeatures


class Attributes(AttributeFeatures):
    """Each column is an attribute. Its values are its categories, or ranges of its numbers.

    A value that is missing, or that training did not show, is unknown, and sets no feature.
    """

    ranges: Annotated[int, Field(ge=2, le=1000)] = 5
    """The most ranges that a column of numbers is cut into. Each holds about as many training rows."""
    categories: Count = 50
    """The most categories that a column keeps."""

    saves = ("levels", "cuts")

    def setup(self, task: Tabular) -> None:
        self.schema = task.schema
        self.levels: dict[str, list[str]] = {}
        self.cuts: dict[str, list[float]] = {}

    def fit(self, task: Tabular) -> None:
        for name in task.schema.inputs:
            if task.schema.kinds[name] == CATEGORY:
                self.levels[name] = list(filter(None, categories_of(task.items, name, self.categories)))
            else:
                self.cuts[name] = _cuts(task.items[name], self.ranges)
        self.restore(self.state())

    def restore(self, state: State) -> None:
        super().restore(state)
        self.declare([self._attribute(name) for name in self.schema.inputs])

    def _attribute(self, name: str) -> Attribute:
        if name in self.levels:
            return Attribute(name, self.levels[name])
        if not (cuts := [self.schema.spell(name, cut) for cut in self.cuts[name]]):
            return Attribute(name, ["any number"])
        between = (f"{low} to {high}" for low, high in pairwise(cuts))
        return Attribute(name, [f"≤ {cuts[0]}", *between, f"> {cuts[-1]}"], cuts)

    def rows(self, items: Any) -> Rows:
        columns = [
            level_numbers(items, name, self.levels[name])
            if name in self.levels
            else np.where(np.isnan(items[name]), UNKNOWN, np.searchsorted(self.cuts[name], items[name]))
            for name in self.schema.inputs
        ]
        return self.rows_of(np.column_stack(columns))


def _cuts(cells: Floats, ranges: int) -> list[float]:
    """Points midway between neighbouring numbers: between all of them, or else near their quantiles."""
    numbers, counts = np.unique(cells[~np.isnan(cells)], return_counts=True)
    middles = numbers[:-1] / 2 + numbers[1:] / 2
    if len(numbers) > ranges:
        places = np.searchsorted(counts.cumsum(), counts.sum() * np.arange(1, ranges) / ranges)
        middles = middles[np.unique(np.minimum(places, len(middles) - 1))]
    return [float(middle) for middle in middles]
