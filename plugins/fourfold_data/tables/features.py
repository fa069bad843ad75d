"""Features for tables: the columns as numbers, or tests on them."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from fourfold import Count, Features, Floats, Indices, Items, Rows, State, remark
from fourfold_data.numbering import numbered
from fourfold_data.spelling import in_order, places, usual_spellings
from fourfold_data.tables.schema import CATEGORY
from fourfold_data.tables.tasks import ROWS_AT_ONCE, Tabular

ROUNDING = 1e-12  # a spread below this share of the mean is no spread
FEWEST_NAMES = 20  # rows; so many that all differ in a column are named by it


class Spread(NamedTuple):
    """A column of numbers in the training data."""

    mean: float
    deviation: float
    gaps: float  # the share that is missing


class Columns(Features):
    """A bias, each column of numbers, and a 0-or-1 feature for each category seen in training.

    A missing number is taken as the training mean, and sets a feature of its own. A new category sets none.
    """

    scale: bool = True
    """Whether numbers are shifted and scaled to mean 0 and standard deviation 1 on the training data."""
    centre: bool = False
    """Whether the 0-or-1 features are shifted to mean 0 too. Rows are then dense, but linear weights are
    easy to read: the bias is the average row's value, and each other weight a difference from that."""
    categories: Count = 200
    """The most categories that a column keeps. Of more, it keeps the commonest that occur twice or more."""

    saves = ("numbers", "levels")

    def setup(self, task: Tabular) -> None:
        self.numbers: dict[str, Spread] = {}
        self.levels: dict[str, dict[str, float]] = {}  # each category's share of its column

    def fit(self, task: Tabular) -> None:
        for name in task.schema.inputs:
            cells = task.items[name]
            if task.schema.kinds[name] == CATEGORY:
                self.levels[name] = _levels(cells, name, self.categories)
            else:
                known = _known(cells := cells.copy())  # a field of records is slow to go through twice
                self.numbers[name] = Spread(
                    float(known.mean()), float(known.std()), float(np.isnan(cells).mean())
                )
        self.restore(self.state())

    def restore(self, state: State) -> None:
        self.numbers = {name: Spread(*spread) for name, spread in state["numbers"].items()}
        self.levels = state["levels"]
        gaps = [f"{name} is missing" for name, spread in self.numbers.items() if spread.gaps]
        levels = [f"{name} = {level or '?'}" for name, some in self.levels.items() for level in some]
        self.names = ["(bias)", *self.numbers, *gaps, *levels]

    def rows(self, items: Any) -> Rows:
        levels = [_level_numbers(items, name, list(some)) for name, some in self.levels.items()]
        most = self.width - sum(map(len, self.levels.values())) + len(levels)  # features in a row
        indices, values = np.empty(len(items) * most, np.int32), np.empty(len(items) * most)
        starts = np.zeros(len(items) + 1, np.int64)
        for first in range(0, len(items), ROWS_AT_ONCE):
            block = slice(first, first + ROWS_AT_ONCE)
            features, amounts = self._entries(items[block], [level[block] for level in levels])
            there = amounts != 0
            starts[1:][block] = ends = starts[first] + np.cumsum(np.count_nonzero(there, axis=1))
            indices[starts[first] : ends[-1]], values[starts[first] : ends[-1]] = (
                features[there],
                amounts[there],
            )
        rows = Rows(starts, indices[: starts[-1]], values[: starts[-1]], self.width)
        return Rows.from_dense(rows.to_dense() - self._shifts()) if self.centre else rows

    def _entries(self, items: Items, levels: list[Indices]) -> tuple[Indices, Floats]:
        """Each item's features and their values: for the bias, and then for each column."""
        values = [1.0, *(self._number(items[name], spread) for name, spread in self.numbers.items())]
        values += [np.isnan(items[name]) for name, spread in self.numbers.items() if spread.gaps]
        entries: list[tuple[Any, Any]] = list(enumerate(values))
        first = len(values)
        for level, some in zip(levels, self.levels.values(), strict=True):
            entries.append((first + level, level >= 0))
            first += len(some)
        shape = len(items), len(entries)
        features, amounts = np.empty(shape, np.int32), np.empty(shape)
        for place, entry in enumerate(entries):
            features[:, place], amounts[:, place] = entry
        return features, amounts

    def _number(self, cells: Floats, spread: Spread) -> Floats:
        mean, deviation, _ = spread
        filled = np.where(np.isnan(cells), mean, cells)
        if not self.scale:
            return filled
        return (filled - mean) / (deviation if deviation > ROUNDING * abs(mean) else 1.0)

    def _shifts(self) -> list[float]:
        """What centring takes from each feature."""
        gaps = [spread.gaps for spread in self.numbers.values() if spread.gaps]
        shares = [share for levels in self.levels.values() for share in levels.values()]
        return [0.0] * (1 + len(self.numbers)) + gaps + shares


class Conditions(Features):
    """Tests for rules, each 0 or 1: a category is or is not some value; a number is up to or above a cut."""

    cuts: Count = 15
    """The most places at which a column of numbers is cut: its training quantiles."""
    categories: Count = 30
    """The most categories that a column keeps."""

    saves = ("tests",)

    def setup(self, task: Tabular) -> None:
        self.tests: list[tuple[str, str, Any]] = []  # column, relation, value
        self.spell = task.schema.spell

    def fit(self, task: Tabular) -> None:
        for name in task.schema.inputs:
            if task.schema.kinds[name] == CATEGORY:
                levels = _levels(task.items[name], name, self.categories)
                relations = ("=", "!=") if len(levels) > 2 else ("=",)
                self.tests += [(name, relation, level) for relation in relations for level in levels]
            else:
                cuts = self._cuts(_known(task.items[name]))
                self.tests += [(name, relation, cut) for cut in cuts for relation in ("<=", ">")]
        self.restore(self.state())

    def _cuts(self, numbers: Floats) -> list[float]:
        cuts = np.unique(numbers)
        if len(cuts) > self.cuts + 1:
            cuts = np.unique(np.quantile(numbers, np.linspace(0, 1, self.cuts + 2)[1:], method="lower"))
        return [float(cut) for cut in cuts[:-1]]

    def restore(self, state: State) -> None:
        super().restore(state)
        self.names = [f"{name} {relation} {self.spell(name, value)}" for name, relation, value in self.tests]

    def rows(self, items: Any) -> Rows:
        levels: dict[str, list[str]] = {}
        for name, _, value in (test for test in self.tests if test[1] == "="):
            levels.setdefault(name, []).append(value)
        level = {name: _level_numbers(items, name, some) for name, some in levels.items()}
        holds = np.zeros((len(items), self.width), bool)
        for feature, (name, relation, value) in enumerate(self.tests):
            if name in levels:
                holds[:, feature] = (level[name] == levels[name].index(value)) == (relation == "=")
            else:
                holds[:, feature] = items[name] <= value if relation == "<=" else items[name] > value
        starts = np.concatenate(([0], np.cumsum(holds.sum(axis=1))))
        return Rows(starts, np.nonzero(holds)[1], np.ones(starts[-1]), self.width)


def _levels(cells: Items, name: str, most: int) -> dict[str, float]:
    """A column's categories, each under its usual spelling, with its share of the rows."""
    spelt, counts = Counter(cells.tolist()), Counter[str]()
    for spelling, usual in usual_spellings(spelt).items():
        counts[usual] += spelt[spelling]
    kept = list(counts)
    if len(counts) == len(cells) >= FEWEST_NAMES:
        remark(f"'{name}' is different in every row, so nothing can be learned from it.")
        return {}
    if len(counts) > most:
        kept = [level for level, count in counts.most_common(most) if count > 1]
        remark(f"'{name}' has {len(counts):,} categories; the {len(kept)} commonest that repeat are used.")
    return {level: counts[level] / len(cells) for level in in_order(kept)}


def _level_numbers(items: Items, name: str, levels: list[str]) -> Indices:
    """Each item's place among a column's levels, or -1."""
    cells, numbers = numbered(items[name].tolist())
    place = places(cells, levels)
    if levels and any(cells) and all(place[cell] < 0 for cell in cells if cell):
        listed = ", ".join(f"'{level[:40]}'" for level in levels[:5])
        remark(
            f"Training had none of these values of '{name}', such as '{max(cells)[:40]}'. It had {listed}."
        )
    return np.array([place[cell] for cell in cells], np.int32)[numbers]


def _known(cells: Floats) -> Floats:
    known = cells[~np.isnan(cells)]
    return known if len(known) else np.zeros(1)
