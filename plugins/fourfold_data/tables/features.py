"""Features for tables: the columns as numbers, or tests on them."""

from collections import Counter
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from fourfold import Count, Features, Floats, Indices, Items, Rows, State, remark
from fourfold_data.numbering import numbered
from fourfold_data.spelling import in_order, places, usual_spellings
from fourfold_data.supervised import ClassificationDataset
from fourfold_data.tables import awkward_columns
from fourfold_data.tables.schema import CATEGORY
from fourfold_data.tables.tasks import ROWS_AT_ONCE, Tabular

ROUNDING = 1e-12  # a spread below this share of the mean is no spread
FEW_CATEGORIES = 40  # trees cannot make good use of more 0-or-1 features for one column
WORD_CELLS, FEWEST_WORDS = 2 * 10**7, 30  # trees want a dense table, so a long one gets fewer words
FEWEST_NAMES = 20  # rows; so many that all differ in a column are named by it


class Spread(NamedTuple):
    """A column of numbers in the training data."""

    mean: float  # for trees, the median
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

    words: Annotated[int, Field(ge=0)] = 1000
    """The most words that a column of free text keeps, each a 0-or-1 feature. With 0, it is categories."""
    suit_trees: bool = True
    """Whether a model made of trees gets its numbers unscaled and, for a column of over 40 categories, the
    mean label of each category."""

    saves = ("for_trees", "numbers", "levels", "quantiles", "means", "vocabularies")

    @classmethod
    def earlier_defaults(cls) -> dict[str, Any]:
        return super().earlier_defaults() | {"words": 0, "suit_trees": False}

    @property
    def note(self) -> str:
        scaled = "Numbers are scaled: 0 is the training mean, and 1 is a standard deviation above it."
        centred = "From each 0-or-1 feature, its training mean is subtracted."
        is_scaled = self.scale and self.numbers and not self.for_trees
        return " ".join([scaled] * bool(is_scaled) + [centred] * bool(self.centre and self.levels))

    def setup(self, task: Tabular) -> None:
        self.for_trees = self.suit_trees and self.context.for_trees
        self.numbers: dict[str, Spread] = {}
        self.levels: dict[str, dict[str, float]] = {}  # each category's share of its column
        self.quantiles: dict[str, Floats] = {}  # of the columns of numbers that are given as ranks
        self.means: dict[str, tuple[list[str], dict[str, Floats]]] = {}  # categories, and their label means
        self.vocabularies: dict[str, list[str]] = {}

    def fit(self, task: Tabular) -> None:
        for name in task.schema.inputs:
            if task.schema.kinds[name] == CATEGORY:
                self._fit_categories(name, task)
            else:
                self._fit_numbers(name, task.items[name].copy())  # a field of records is slow to go through
        self.restore(self.state())

    def _fit_numbers(self, name: str, cells: Floats) -> None:
        known = _known(cells)
        middle = np.median(known) if self.for_trees else known.mean()
        self.numbers[name] = Spread(float(middle), float(known.std()), float(np.isnan(cells).mean()))
        if self.for_trees and (quantiles := awkward_columns.quantiles_if_extreme(known)) is not None:
            self.quantiles[name] = quantiles

    def _fit_categories(self, name: str, task: Tabular) -> None:
        cells = task.items[name]
        spellings = Counter(cells.tolist())
        if self.words and awkward_columns.is_free_text(spellings):
            remark(f"'{name}' is free text, so its words are features.")
            most = (
                min(self.words, max(FEWEST_WORDS, WORD_CELLS // len(cells))) if self.for_trees else self.words
            )
            classes = task.labels if isinstance(task, ClassificationDataset) else None
            self.vocabularies[name] = awkward_columns.best_words(cells, classes, most, self.rng)
            return
        counts = _merged(spellings)
        if (
            self.for_trees
            and FEW_CATEGORIES < len(counts) < len(cells)
            and (labels := awkward_columns.label_numbers(task))
        ):
            levels = list(counts)
            category = level_numbers(task.items, name, levels)
            means = {
                about: awkward_columns.label_means(category, len(levels), one)
                for about, one in labels.items()
            }
            self.means[name] = levels, means
        else:
            self.levels[name] = _levels(counts, name, self.categories)

    def restore(self, state: State) -> None:
        super().restore(self.state() | {"for_trees": False} | state)  # 0.1.0 saved only numbers and levels
        self.numbers = {name: Spread(*spread) for name, spread in self.numbers.items()}
        self.names = [
            "(bias)",
            *(f"rank of {name}" if name in self.quantiles else name for name in self.numbers),
            *(f"{name} is missing" for name, spread in self.numbers.items() if spread.gaps),
            *(f"{name} = {level or '?'}" for name, some in self.levels.items() for level in some),
            *(f"{name}: {about}" for name, (_, means) in self.means.items() for about in means),
            *(f"{name} has '{word}'" for name, some in self.vocabularies.items() for word in some),
        ]
        self._training = self._held_out_means(self.context.task)

    def _held_out_means(self, task: Tabular) -> tuple[Items, list[Floats]] | None:
        """The training items, with label means that leave their own labels out."""
        if not self.means or not task.size:
            return None
        labels, columns = awkward_columns.label_numbers(task).values(), list[Floats]()
        for name, (levels, _) in self.means.items():
            category = level_numbers(task.items, name, levels)
            columns += [awkward_columns.held_out_means(category, len(levels), label) for label in labels]
        return task.items, columns

    def rows(self, items: Any) -> Rows:
        parts = [self._plain_rows(items)]
        if self.means:
            parts.append(Rows.from_dense(np.column_stack(self._label_means(items))))
        parts += [awkward_columns.word_rows(items[name], some) for name, some in self.vocabularies.items()]
        if len(parts) == 1:
            return parts[0]
        from scipy.sparse import hstack

        return Rows.from_scipy(hstack([part.to_scipy() for part in parts], "csr"))

    def _label_means(self, items: Items) -> list[Floats]:
        if self._training and items is self._training[0]:
            return self._training[1]
        columns = list[Floats]()
        for name, (levels, means) in self.means.items():
            category = level_numbers(items, name, levels)
            columns += [each[category] for each in means.values()]
        return columns

    def _plain_rows(self, items: Items) -> Rows:
        """The bias, the numbers and the 0-or-1 features."""
        levels = [level_numbers(items, name, list(some)) for name, some in self.levels.items()]
        width = len(shifts := self._shifts())
        most = width - sum(map(len, self.levels.values())) + len(levels)  # features in a row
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
        rows = Rows(starts, indices[: starts[-1]], values[: starts[-1]], width)
        return Rows.from_dense(rows.to_dense() - shifts) if self.centre else rows

    def _entries(self, items: Items, levels: list[Indices]) -> tuple[Indices, Floats]:
        """Each item's features and their values: for the bias, and then for each column."""
        values = [1.0, *(self._number(items[name], name) for name in self.numbers)]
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

    def _number(self, cells: Floats, name: str) -> Floats:
        mean, deviation, _ = self.numbers[name]
        filled = np.where(np.isnan(cells), mean, cells)
        if name in self.quantiles:
            return awkward_columns.ranks(filled, self.quantiles[name])
        if self.for_trees or not self.scale:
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
                levels = categories_of(task.items, name, self.categories)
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
        level = {name: level_numbers(items, name, some) for name, some in levels.items()}
        holds = np.zeros((len(items), self.width), bool)
        for feature, (name, relation, value) in enumerate(self.tests):
            if name in levels:
                holds[:, feature] = (level[name] == levels[name].index(value)) == (relation == "=")
            else:
                holds[:, feature] = items[name] <= value if relation == "<=" else items[name] > value
        starts = np.concatenate(([0], np.cumsum(holds.sum(axis=1))))
        return Rows(starts, np.nonzero(holds)[1], np.ones(starts[-1]), self.width)


def categories_of(items: Items, name: str, most: int) -> list[str]:
    """The categories that a column keeps, in order."""
    return list(_levels(_merged(Counter(items[name].tolist())), name, most))


def _merged(spellings: Counter[str]) -> Counter[str]:
    """How often each category occurs, under its usual spelling."""
    counts = Counter[str]()
    for spelling, usual in usual_spellings(spellings).items():
        counts[usual] += spellings[spelling]
    return counts


def _levels(counts: Counter[str], name: str, most: int) -> dict[str, float]:
    """The categories that a column keeps, each with its share of the rows."""
    kept, rows = list(counts), counts.total()
    if len(counts) == rows >= FEWEST_NAMES:
        remark(f"'{name}' is different in every row, so nothing can be learned from it.")
        return {}
    if len(counts) > most:
        kept = [level for level, count in counts.most_common(most) if count > 1]
        remark(f"'{name}' has {len(counts):,} categories; the {len(kept)} commonest that repeat are used.")
    return {level: counts[level] / rows for level in in_order(kept)}


def level_numbers(items: Items, name: str, levels: list[str]) -> Indices:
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
