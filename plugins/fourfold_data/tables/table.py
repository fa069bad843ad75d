"""A table of cells, whatever it was read from."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np

from fourfold import Bools, Floats, Indices, InputError, Ints, Items, remark, suggest
from fourfold_data.numbering import numbered
from fourfold_data.spelling import loose, places, plain_name
from fourfold_data.tables.numbers import NO_NUMBER, UNFILLED, any_number, filled, is_number

MOST_COLUMNS, MOST_CELLS = 100_000, 10**8


@dataclass(frozen=True, eq=False)
class Column:
    """A column of text. Each different cell is kept once, so the work on it is done once."""

    name: str
    cells: list[str]
    codes: Indices  # which of the cells each row has
    categorical: bool = False  # its file declares that it holds categories

    def each_row(self, rows: slice = slice(None)) -> Items:
        """Each row's cell."""
        return np.array(self.cells, object).take(self.codes[rows])

    def rows_with(self, cells: Collection[str]) -> Bools:
        """Which rows have one of these cells."""
        if not cells:
            return np.zeros(len(self.codes), bool)
        return np.fromiter(map(set(cells).__contains__, self.cells), bool)[self.codes]

    def numbers(self) -> Floats:
        """Each row's number with either decimal mark, or NaN."""
        return np.array([any_number(cell) for cell in self.cells], float)[self.codes]

    def respelt(self, spellings: Iterable[str]) -> Self:
        """The column with a new spelling for each of its different cells."""
        if (spellings := list(spellings)) == self.cells:
            return self
        cells, codes = numbered(spellings)
        return replace(self, cells=cells, codes=codes[self.codes])

    def blanking(self, missing: Collection[str]) -> Self:
        """The column with these spellings of a missing value made empty."""
        blanks = set(map(loose, missing))
        return self.respelt("" if loose(cell) in blanks else cell for cell in self.cells)

    def take(self, rows: Bools) -> Self:
        """Only these rows."""
        used = np.bincount(self.codes[rows], minlength=len(self.cells)) > 0
        codes = (np.cumsum(used, dtype=np.int32) - 1)[self.codes[rows]]
        return replace(self, cells=list(compress(self.cells, used)), codes=codes)


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberColumn(Column):
    """A column that pandas holds as numbers. Its `cells` are only a sample, and it has no `codes`."""

    values: Floats

    @classmethod
    def of(cls, name: str, values: Floats, sample: list[str]) -> Self:
        return cls(name, ["", *sample], np.zeros(0, np.int32), values=values)

    def each_row(self, rows: slice = slice(None)) -> Items:
        distinct, codes = np.unique(self.values[rows], return_inverse=True)
        return np.array([spell(value) for value in distinct.tolist()], object)[codes]

    def rows_with(self, cells: Collection[str]) -> Bools:
        wanted = [value for value in map(any_number, cells) if value is not None]
        found: Bools = np.isin(self.values, wanted) | (np.isnan(self.values) & ("" in cells))
        return found

    def numbers(self) -> Floats:
        return self.values

    def respelt(self, spellings: Iterable[str]) -> Self:
        return self

    def blanking(self, missing: Collection[str]) -> Self:
        return replace(self, values=np.where(self.rows_with(missing), np.nan, self.values))

    def take(self, rows: Bools) -> Self:
        return replace(self, values=self.values[rows])


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns of stripped cells, without the empty rows."""

    file: object
    columns: list[Column]
    lines: Ints  # where each row starts in the file
    places: Ints  # which row under the header each is, from 0, counting those that are left out
    height: int  # the rows under the header, down to the last that is not empty
    headed: bool = True
    separator: str | None = None  # of delimited text
    spilt: int | None = None  # the first line whose extra cells were joined to the last column
    label_is_last: bool = False  # by the custom of its format

    @classmethod
    def of_cells(cls, cells: Mapping[str, Iterable[str]], file: object = "the shipped data") -> Self:
        """A table with these columns of text."""
        columns = [Column(name, *numbered(column)) for name, column in cells.items()]
        return cls.of(file, columns, np.arange(len(columns[0].codes)) + 1)

    @classmethod
    def of(cls, file: object, columns: list[Column], lines: Sequence[int] | Ints) -> Self:
        """A table with a header and no rows left out."""
        return cls(file, columns, np.asarray(lines, np.int64), np.arange(len(lines)), len(lines))

    def __post_init__(self) -> None:
        if len(set(self.names)) < len(self.names):
            names, codes = numbered(self.names)
            cause = f"two columns are called '{names[np.bincount(codes).argmax()]}'"
            remedy = "Rename one. If the first row is no header, set task.header=false."
            raise InputError(cause, remedy, file=self.file)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, name: str) -> Column:
        return self._by_name[name]

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return dict(zip(self.names, self.columns, strict=True))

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

    def fault(self, column: Column, cell: str, problem: str, remedy: str) -> InputError:
        """An error at the first row that has this cell."""
        cause, row = (
            f"'{cell[:40]}' in the column '{column.name}' {problem}",
            column.rows_with([cell]).argmax(),
        )
        return InputError(cause, remedy, file=self.file, line=int(self.lines[row]))

    def without(self, rows: Bools, what: str = "") -> Self:
        """The table without these rows. The user is told `what` they are."""
        if not rows.any():
            return self
        if what:
            listed = ", ".join(map(str, self.lines[rows][:5])) + (", ..." if rows.sum() > 5 else "")
            remark(f"{self.file}: {what} are left out: {rows.sum():,} (line {listed}).")
        columns = [column.take(~rows) for column in self.columns]
        return replace(self, columns=columns, lines=self.lines[~rows], places=self.places[~rows])

    def labelled(self, labels: Column, *, numbers: bool = False) -> Self:
        """The table without the rows that have no label. Among numbers, 'NA' and '-' are none too."""
        if not len(self):
            raise InputError("there are no rows under the header", "Is it the right file?", file=self.file)
        known = filled(labels.cells)
        blanks = NO_NUMBER if numbers or (len(known) > 1 and all(map(is_number, known))) else UNFILLED
        unlabelled = rows_without(blanks, [labels])
        if unlabelled.all():
            remedy = "Is it the right file, and task.target the right column?"
            raise InputError(f"the column '{labels.name}' has no labels", remedy, file=self.file)
        return self.without(unlabelled, "rows with no label")


def rows_without(blanks: Collection[str], columns: Iterable[Column]) -> Bools:
    """Which rows have nothing but these blanks, given in lower case, in all these columns."""
    rows = np.ones(1, bool)
    for column in columns:
        rows = rows & column.rows_with([cell for cell in column.cells if cell.casefold() in blanks])
        if not rows.any():
            break
    return rows


def spell(value: object) -> str:
    """A value from Python, JSON or a workbook, as a cell."""
    if isinstance(value, float):
        return "" if np.isnan(value) else str(value).removesuffix(".0")
    return "" if value is None else str(value).strip()


def unnamed(place: int) -> str:
    """What a column with no name is called."""
    return f"column {place + 1}"


def check_size(rows: int, columns: int, file: object) -> None:
    """Refuse a table that is past the limits."""
    if columns > MOST_COLUMNS:
        raise InputError(f"there are over {MOST_COLUMNS:,} columns", "Is it the right file?", file=file)
    if rows * columns > MOST_CELLS:
        raise InputError(f"there are over {MOST_CELLS:,} cells", "Use a part of the table.", file=file)
