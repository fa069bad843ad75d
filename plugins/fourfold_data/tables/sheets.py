"""A table of text cells, whatever file it came from."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np

from fourfold import Bools, Indices, InputError, Ints, Items, remark, suggest
from fourfold_data.numbering import numbered
from fourfold_data.spelling import loose, places, plain_name
from fourfold_data.tables.cells import NO_NUMBER, UNFILLED, filled, is_number


@dataclass(frozen=True, eq=False)
class Column:
    """A column's different cells, and which of them each row has."""

    name: str
    cells: list[str]
    codes: Indices
    file: object
    lines: Ints  # where each row starts
    nominal: bool = False  # the file itself declares these to be categories

    def each_row(self) -> Items:
        """Each row's cell."""
        return np.array(self.cells, object)[self.codes]

    def rows_with(self, cells: Collection[str]) -> Bools:
        """Which rows have one of these cells."""
        return np.fromiter(map(set(cells).__contains__, self.cells), bool)[self.codes]

    def respelt(self, spellings: Iterable[str]) -> Self:
        """The column with a new spelling for each of its different cells."""
        if (spellings := list(spellings)) == self.cells:
            return self
        cells, codes = numbered(spellings)
        return replace(self, cells=cells, codes=codes[self.codes])

    def blanking(self, missing: Collection[str]) -> Self:
        """The column with these spellings of a missing value made empty."""
        if blanks := set(map(loose, missing)):
            return self.respelt("" if loose(cell) in blanks else cell for cell in self.cells)
        return self

    def take(self, rows: Bools, lines: Ints) -> Self:
        """Only these rows, which start on these lines."""
        used = np.bincount(self.codes[rows], minlength=len(self.cells)) > 0
        codes = (np.cumsum(used, dtype=np.int32) - 1)[self.codes[rows]]
        return replace(self, cells=list(compress(self.cells, used)), codes=codes, lines=lines)

    def quote(self, cell: str) -> str:
        """A cell, for a message."""
        return f"'{cell[:40]}' in the column '{self.name}'"

    def fault(self, cell: str, cause: str, remedy: str) -> InputError:
        """An error at the first row that has this cell."""
        return InputError(cause, remedy, file=self.file, line=int(self.lines[self.rows_with([cell])][0]))


@dataclass(frozen=True, eq=False)
class Sheet:
    """Named columns of stripped cells. A column with no name is 'column N'."""

    file: object
    columns: list[Column]
    lines: Ints
    headed: bool = True
    separator: str = ","
    spilt: int | None = None  # the first line whose extra cells were joined to the last column

    @classmethod
    def of(cls, cells: Mapping[str, Iterable[str]], file: object = "the shipped data") -> Self:
        """A sheet with these columns."""
        coded = [numbered(column) for column in cells.values()]
        lines = np.arange(len(coded[0][1])) + 1
        return cls(
            file, [Column(name, *both, file, lines) for name, both in zip(cells, coded, strict=True)], lines
        )

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return dict(zip(self.names, self.columns, strict=True))

    def column(self, name: str) -> Column:
        """The column with exactly this name."""
        return self._by_name[name]

    def named(self, names: Collection[str]) -> dict[str, Column]:
        """The columns with these names, in any letter case. Spaces, hyphens and underscores are alike."""
        exact = places(names, self.names)
        near = places(map(plain_name, names), list(map(plain_name, self.names)))
        found = {name: place if place >= 0 else near[plain_name(name)] for name, place in exact.items()}
        return {name: self.columns[place] for name, place in found.items() if place >= 0}

    def lookup(self, name: str) -> Column | None:
        """The column with this name, or else with this number from 1."""
        if found := self.named([name]):
            return found[name]
        return {str(place): column for place, column in enumerate(self.columns, 1)}.get(name)

    def find(self, name: str, option: str) -> Column:
        """The column that an option names."""
        if column := self.lookup(name):
            return column
        raise InputError(f"{self.file} has no column '{name}'", suggest(name, self.names), key=option)

    def without(self, rows: Bools, what: str) -> Self:
        """The sheet without these rows. The user is told `what` they are."""
        if not rows.any():
            return self
        listed = ", ".join(map(str, self.lines[rows][:5])) + (", ..." if rows.sum() > 5 else "")
        remark(f"{self.file}: {what} are left out: {rows.sum():,} (line {listed}).")
        kept, lines = ~rows, self.lines[~rows]
        return replace(self, columns=[column.take(kept, lines) for column in self.columns], lines=lines)

    def labelled(self, labels: Column, *, numbers: bool = False) -> Self:
        """The sheet without the rows that have no label. Among numbers, 'NA' and '-' are none too."""
        if not len(self):
            raise InputError("there are no rows under the header", "Is it the right file?", file=self.file)
        known = filled(labels.cells)
        blanks = NO_NUMBER if numbers or (len(known) > 1 and all(map(is_number, known))) else UNFILLED
        unlabelled = labels.rows_with([cell for cell in labels.cells if cell.casefold() in blanks])
        if unlabelled.all():
            remedy = "Is it the right file, and task.target the right column?"
            raise InputError(f"the column '{labels.name}' has no labels", remedy, file=self.file)
        return self.without(unlabelled, "rows with no label")


def unnamed(place: int) -> str:
    """What a column with no name is called."""
    return f"column {place + 1}"
