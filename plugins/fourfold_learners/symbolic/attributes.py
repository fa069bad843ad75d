"""Items as the textbook describes them: by attributes, each of which has one of a few values."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fourfold import Features, Hypothesis, Ints, Rows, derived

UNKNOWN = -1  # in place of a value that is missing, or that training never showed


class Attribute(NamedTuple):
    """A property of items, such as Outlook, and the values that it can have."""

    name: str
    values: Sequence[str]
    cuts: Sequence[str] = ()  # if the values are ranges of a number, in order: where each meets the next


class AttributeFeatures(Features, base=True):
    """A 0-or-1 feature for each value of each attribute. A subclass calls `declare` and `rows_of`."""

    attributes: Sequence[Attribute] = derived(())
    attribute_of: Ints = derived()  # for each feature, the number of its attribute
    first: Ints = derived()  # for each attribute, the number of its first feature

    def declare(self, attributes: Sequence[Attribute]) -> None:
        """Say what the attributes are."""
        sizes = np.array([len(attribute.values) for attribute in attributes], np.int64)
        self.attributes, self.first = attributes, np.cumsum(sizes) - sizes
        self.attribute_of = np.repeat(np.arange(len(sizes)), sizes)
        self.names = [
            f"{name}{':' if cuts else ' ='} {value}" for name, values, cuts in attributes for value in values
        ]

    def rows_of(self, table: Ints) -> Rows:
        """Rows from a table with a column for each attribute. A cell is a value's number, or UNKNOWN."""
        known = table != UNKNOWN
        starts = np.concatenate([[0], np.cumsum(known.sum(axis=1))])
        return Rows(starts, (table + self.first)[known], np.ones(starts[-1]), self.width)

    def table_of(self, rows: Rows) -> Ints:
        """The reverse of `rows_of`."""
        table = np.full((len(rows), len(self.attributes)), UNKNOWN)
        row, column = np.repeat(np.arange(len(rows)), np.diff(rows.starts)), self.attribute_of[rows.indices]
        table[row, column] = rows.indices - self.first[column]
        return table

    def notation(self, features: Collection[int]) -> str:
        """A conjunction as Mitchell writes it, such as ⟨Sunny, ?, ?⟩. With ∅, no value will do."""
        cells = ["?"] * len(self.attributes)
        required = {int(self.attribute_of[feature]): feature for feature in features}
        if len(required) < len(features):  # two values of one attribute
            return f"⟨{', '.join('∅' * len(cells))}⟩"
        for column, feature in required.items():
            cells[column] = self.attributes[column].values[feature - self.first[column]]
        return f"⟨{', '.join(cells)}⟩"

    def legend(self) -> str:
        """What the places in that notation stand for."""
        names = ", ".join(attribute.name for attribute in self.attributes)
        return f"The places are ⟨{names}⟩. ? accepts any value, and ∅ accepts none."


class AttributeModel(Hypothesis, base=True):
    """A hypothesis whose features must be attributes."""

    needs = (AttributeFeatures,)

    if TYPE_CHECKING:
        features: AttributeFeatures


def as_sets(rows: Rows) -> list[frozenset[int]]:
    """For each row, the features that are true of it."""
    indices, true = rows.indices.tolist(), (rows.values > 0).tolist()
    spans = pairwise(rows.starts.tolist())
    return [frozenset(indices[k] for k in range(start, stop) if true[k]) for start, stop in spans]
