"""Features turn a task's objects into rows of numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fourfold.components.component import Component
from fourfold.components.options import derived
from fourfold.display.exhibits import Table
from fourfold.model.rows import Floats, Indices, Rows, largest

MOST_SHOWN = 12  # of one row's features


class Features(Component, base=True):
    """How the hypothesis sees a task's objects. Give `names` and `extract`, or `width` and `rows`."""

    kind = "features"

    names: Sequence[str] = derived(())

    @property
    def width(self) -> int:
        """The number of features."""
        return len(self.names)

    @property
    def note(self) -> str:
        """A sentence that is shown wherever these features or their weights are, such as whose they are."""
        return ""

    def name_of(self, feature: int) -> str:
        """A feature's name."""
        return self.names[feature] if feature < len(self.names) else f"x{feature}"

    def meaning_of(self, feature: int) -> str:
        """What a feature means, if its name does not say."""
        return ""

    def by_direction(self) -> "Features | None":
        """If rows are best compared by direction and not length, as documents are: the features for that."""
        return None

    def extract(self, item: Any) -> Sequence[float] | Mapping[int, float]:
        """One object's features: all the values in order, or a mapping from number to value."""
        raise NotImplementedError(f"{self} must define `extract` or `rows`")

    def rows(self, items: Any) -> Rows:
        """A row for each object."""
        return Rows.from_each(map(self.extract, items), self.width)

    def checked_rows(self, items: Any) -> Rows:
        """`rows`, after making sure that there is one for each object, and that they are not too wide."""
        rows = self.rows(items)
        if len(rows) != len(items) or rows.width > self.width:
            found, wanted = f"{len(rows)} rows of {rows.width}", f"{len(items)} rows of {self.width}"
            raise ValueError(f"`rows` returned {found} features, not {wanted}")
        return rows

    def show_row(self, indices: Indices, values: Floats) -> Table:
        """One row, for `fourfold explain`."""
        shown = np.sort(largest(values, MOST_SHOWN))
        features = indices[shown].tolist()
        lines = list(zip(map(self.name_of, features), values[shown].tolist(), strict=True))
        rest = "The other features are 0." if len(values) < self.width else ""
        rest = f"These are the largest of its {len(values):,} features." if len(shown) < len(values) else rest
        return self.annotate(Table("Its features", ("feature", "value t_i"), lines, rest), features)

    def annotate(self, table: Table, features: Sequence[int]) -> Table:
        """Add the `note` to a table that has a row for each of these features, and any meanings."""
        table = replace(table, note=f"{self.note} {table.note}".strip())
        if not any(meanings := list(map(self.meaning_of, features))):
            return table
        rows = [(*row, meaning) for row, meaning in zip(table.rows, meanings, strict=True)]
        return replace(table, columns=(*table.columns, "meaning"), rows=rows)


class NoFeatures(Features):
    """For a hypothesis that needs no features."""

    name = "none"

    def extract(self, item: object) -> list[float]:
        return []
