"""Features for tables: the columns as numbers, or tests on them."""

from collections import Counter
from itertools import repeat
from typing import Any

import numpy as np

from fourfold import Count, Features, Floats, Ints, Items, Rows, State, remark
from fourfold_data.spelling import in_order, places, usual_spellings
from fourfold_data.tables import Tabular


class Columns(Features):
    """A bias, each column of numbers, and a 0-or-1 feature for each category seen in training.

    A missing number is taken as the training mean, and sets a feature of its own. A new category sets none.
    """

    scale: bool = True
    """Whether numbers are shifted and scaled to mean 0 and standard deviation 1 on the training data."""
    categories: Count = 200
    """The most categories that a column keeps. Of more, it keeps the commonest that occur twice or more."""

    saves = ("numbers", "levels")

    def setup(self, task: Tabular) -> None:
        self.numbers: dict[str, list[float]] = {}  # each column's mean, its spread, and whether it has gaps
        self.levels: dict[str, list[str]] = {}

    def fit(self, task: Tabular) -> None:
        for name, numeric in task.numeric.items():
            if numeric:
                known = _known(task.items[name])
                self.numbers[name] = [float(known.mean()), float(known.std()), len(known) != len(task.items)]
            else:
                self.levels[name] = levels_of(task.items, name, self.categories)
        self.restore(self.state())

    def restore(self, state: State) -> None:
        super().restore(state)
        gaps = [f"{name} is missing" for name, (_, _, has_gaps) in self.numbers.items() if has_gaps]
        levels = [f"{name} = {level or '?'}" for name, some in self.levels.items() for level in some]
        self.names = ["(bias)", *self.numbers, *gaps, *levels]

    def rows(self, items: Any) -> Rows:
        count = len(items)
        values: list[Items] = [
            np.ones(count),
            *(self._number(items[name], *about[:2]) for name, about in self.numbers.items()),
        ]
        values += [np.isnan(items[name]) for name, (_, _, has_gaps) in self.numbers.items() if has_gaps]
        indices, first = [np.full(count, feature) for feature in range(len(values))], len(values)
        for name, levels in self.levels.items():
            level = level_numbers(items[name], levels)
            indices.append(first + level)
            values.append(level >= 0)
            first += len(levels)
        value, index = np.column_stack(values), np.column_stack(indices)
        there = value != 0
        return Rows(
            np.concatenate(([0], np.cumsum(there.sum(axis=1)))), index[there], value[there], self.width
        )

    def _number(self, cells: Floats, mean: float, spread: float) -> Floats:
        filled = np.where(np.isnan(cells), mean, cells)
        constant = spread <= abs(mean) * 1e-12  # rounding alone
        return (filled - mean) / (1.0 if constant else spread) if self.scale else filled


class Conditions(Features):
    """Tests for rules, each 0 or 1: a category is or is not some value; a number is up to or above a cut."""

    cuts: Count = 15
    """The most places at which a column of numbers is cut: its training quantiles."""
    categories: Count = 30
    """The most categories that a column keeps."""

    saves = ("tests",)

    def setup(self, task: Tabular) -> None:
        self.tests: list[tuple[str, str, Any]] = []  # column, relation, value
        self.spell = task.spell_cell

    def fit(self, task: Tabular) -> None:
        for name, numeric in task.numeric.items():
            if numeric:
                known = _known(task.items[name])
                cuts = np.unique(known)
                if len(cuts) > self.cuts + 1:
                    cuts = np.unique(np.quantile(known, np.linspace(0, 1, self.cuts + 2)[1:], method="lower"))
                self.tests += [
                    (name, relation, cut) for cut in cuts[:-1].tolist() for relation in ("<=", ">")
                ]
            else:
                levels = levels_of(task.items, name, self.categories)
                relations = ("=", "!=") if len(levels) > 2 else ("=",)
                self.tests += [(name, relation, level) for relation in relations for level in levels]
        self.restore(self.state())

    def restore(self, state: State) -> None:
        super().restore(state)
        self.names = [f"{name} {relation} {self.spell(name, value)}" for name, relation, value in self.tests]

    def rows(self, items: Any) -> Rows:
        levels: dict[str, list[str]] = {}
        for name, _, value in (test for test in self.tests if test[1] == "="):
            levels.setdefault(name, []).append(value)
        level = {name: level_numbers(items[name], some) for name, some in levels.items()}
        holds = np.zeros((len(items), self.width), bool)
        for feature, (name, relation, value) in enumerate(self.tests):
            if name in levels:
                holds[:, feature] = (level[name] == levels[name].index(value)) == (relation == "=")
            else:
                holds[:, feature] = items[name] <= value if relation == "<=" else items[name] > value
        starts = np.concatenate(([0], np.cumsum(holds.sum(axis=1))))
        return Rows(starts, np.nonzero(holds)[1], np.ones(starts[-1]), self.width)


def levels_of(items: Items, name: str, most: int) -> list[str]:
    """A column's categories, each under its usual spelling."""
    cells = items[name].tolist()
    counts = Counter(map(usual_spellings(cells).__getitem__, cells))
    if len(counts) <= most:
        return in_order(counts)
    kept = [level for level, count in counts.most_common(most) if count > 1]
    remark(f"'{name}' has {len(counts):,} categories; the {len(kept)} commonest that repeat are used.")
    return in_order(kept)


def level_numbers(cells: Items, levels: list[str]) -> Ints:
    """Each cell's place among the levels, or -1."""
    listed = cells.tolist()
    return np.fromiter(map(places(set(listed), levels).get, listed, repeat(-1)), np.int64, len(listed))


def _known(cells: Floats) -> Floats:
    known = cells[~np.isnan(cells)]
    return known if len(known) else np.zeros(1)
