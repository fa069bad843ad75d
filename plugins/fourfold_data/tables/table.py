"""A table: a pandas data frame, and where in a file each of its rows came from.

A column holds either numbers or text. Text is a pandas `Categorical`, so each different cell is worked on
once. A missing cell is NaN among numbers, and '' in text.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np

from fourfold import Bools, InputError, Ints, Items, remark, suggest
from fourfold_data.numbering import numbered
from fourfold_data.spelling import places, plain_name
from fourfold_data.tables.numbers import NO_NUMBER, UNFILLED, Mark, any_number, filled, is_number

Frame: TypeAlias = Any  # pandas' DataFrame. pandas is slow to import, so only functions import it.
Column: TypeAlias = Any  # pandas' Series

MOST_COLUMNS, MOST_CELLS = 100_000, 10**8


@dataclass(frozen=True, eq=False)
class Table:
    """A data frame whose index is each row's place under the header, from 0."""

    frame: Frame
    file: object
    lines: Ints  # the line of each place, including those of rows that are left out
    headed: bool = True
    separator: str | None = None  # of delimited text
    mark: Mark | None = None  # the decimal mark, if pandas has read numbers with it
    categorical: Collection[str] = ()  # the columns that the file declares to hold categories
    label_is_last: bool = False  # by the custom of its format
    spilt: int | None = None  # the first line whose extra cells were joined to the last column

    @classmethod
    def of_cells(
        cls, data: Any, file: object = "the shipped data", lines: Ints | None = None, **details: Any
    ) -> Self:
        """The table of a data frame, or of a dict of columns. The frame's own index is not used."""
        import pandas as pd

        columns = [(str(name), numbers_or_text(pd.Series(column))) for name, column in data.items()]
        places = np.arange(len(columns[0][1]) if columns else 0)
        return cls.of_columns(columns, places, file, places + 1 if lines is None else lines, **details)

    @classmethod
    def of_columns(
        cls, columns: list[tuple[str, Column]], places: Ints, file: object, lines: Ints, **details: Any
    ) -> Self:
        """The table of named columns that are `numbers_or_text` already."""
        import pandas as pd

        if not columns:
            raise InputError("this is empty", "Is it the right file?", file=file)
        check_size(len(places), len(columns), file)
        arrays = {}
        for place, (given, column) in enumerate(columns):
            if (name := " ".join(given.split()) or unnamed(place)) in arrays:
                remedy = "Rename one. If the first row is no header, set task.header=false."
                raise InputError(f"two columns are called '{name}'", remedy, file=file)
            arrays[name] = column.values
        return cls(pd.DataFrame(arrays, places, copy=False), file, lines, **details)

    def __len__(self) -> int:
        return len(self.frame)

    def __getitem__(self, name: str) -> Column:
        return self.frame[name]

    @property
    def names(self) -> list[str]:
        return list(self.frame.columns)

    def named(self, names: Collection[str]) -> dict[str, str]:
        """The table's own spelling of these names. Case, spaces, hyphens and underscores may differ."""
        own = self.names
        exact, near = places(names, own), places(map(plain_name, names), list(map(plain_name, own)))
        found = {name: place if place >= 0 else near[plain_name(name)] for name, place in exact.items()}
        return {name: own[place] for name, place in found.items() if place >= 0}

    def lookup(self, name: str) -> str | None:
        """The column with this name, or else with this number from 1."""
        by_number = {str(place): own for place, own in enumerate(self.names, 1)}
        return self.named([name]).get(name) or by_number.get(name)

    def find(self, name: str, option: str) -> str:
        """The column that an option names."""
        if found := self.lookup(name):
            return found
        raise InputError(f"{self.file} has no column '{name}'", suggest(name, self.names), key=option)

    def fault(self, column: Column, cell: str, problem: str, remedy: str) -> InputError:
        """An error at the first row that has this cell."""
        cause = f"'{cell[:40]}' in the column '{column.name}' {problem}"
        return InputError(cause, remedy, file=self.file, line=int(self.lines[(column == cell).idxmax()]))

    def without(self, rows: Bools, what: str = "") -> Self:
        """The table without these rows. The user is told `what` they are."""
        import pandas as pd

        if not rows.any():
            return self
        if what:
            lines = self.lines[self.frame.index[rows]]
            listed = ", ".join(map(str, lines[:5])) + (", ..." if len(lines) > 5 else "")
            remark(f"{self.file}: {what} are left out: {len(lines):,} (line {listed}).")
        kept = self.frame[~rows]
        columns = {name: numbers_or_text(column).values for name, column in kept.items()}
        return replace(self, frame=pd.DataFrame(columns, kept.index, copy=False))

    def labelled(self, label: str, *, numbers: bool = False) -> Self:
        """The table without the rows that have no label. Among numbers, 'NA' and '-' are none too."""
        if not len(self):
            raise InputError("there are no rows under the header", "Is it the right file?", file=self.file)
        known = filled(cells(self[label]))
        blanks = NO_NUMBER if numbers or (len(known) > 1 and all(map(is_number, known))) else UNFILLED
        unlabelled = blank_rows([self[label]], blanks)
        if unlabelled.all():
            remedy = "Is it the right file, and task.target the right column?"
            raise InputError(f"the column '{label}' has no labels", remedy, file=self.file)
        return self.without(unlabelled, "rows with no label")

    def rows_held(self) -> Bools:
        """Which of the rows under its header the table still has."""
        return np.bincount(self.frame.index.to_numpy(np.int64), minlength=len(self.lines)) > 0


def holds_numbers(column: Column) -> bool:
    """Whether pandas holds a column as numbers."""
    return column.dtype.kind in "iuf"


def numbers_or_text(column: Column) -> Column:
    """Any column of pandas', as a table holds it."""
    if not holds_numbers(column):
        return as_text(column)
    return column if isinstance(column.dtype, np.dtype) else column.astype(float)  # NaN in place of pd.NA


def as_text(column: Column) -> Column:
    """A column as text. Its categories are its different cells, in the order in which they first come."""
    try:
        codes, values = column.array.factorize(use_na_sentinel=False)
    except TypeError:  # such as lists
        codes, values = column.map(str).array.factorize()
    return _text_column(column, map(spell, np.where(values.isna(), "", np.asarray(values, object))), codes)


def respelt(column: Column, spellings: Iterable[str]) -> Column:
    """A column of text with a new spelling for each of its `cells`."""
    return _text_column(column, spellings, column.array.codes)


def _text_column(like: Column, spellings: Iterable[str], codes: Ints) -> Column:
    import pandas as pd

    distinct, merged = numbered(spellings)
    text = pd.Categorical.from_codes(merged[codes], pd.Index(distinct, dtype=object), validate=False)
    return pd.Series(text, like.index, name=like.name, copy=False)


def cells(column: Column) -> list[str]:
    """The different cells of a column of text. A column of numbers has none."""
    return [] if holds_numbers(column) else column.array.categories.tolist()


def texts(column: Column) -> Items:
    """Each row's cell, as text."""
    return np.asarray(as_text(column) if holds_numbers(column) else column, object)


def rows_with(column: Column, wanted: Collection[str]) -> Bools:
    """Which rows have one of these cells."""
    if holds_numbers(column):
        numbers = [value for value in map(any_number, wanted) if value is not None]
        return np.asarray(np.isin(column.values, numbers) | (np.isnan(column.values) & ("" in wanted)))
    is_wanted = np.fromiter(map(set(wanted).__contains__, cells(column)), bool)
    return is_wanted[column.array.codes] if is_wanted.any() else np.zeros(len(column), bool)


def blank_rows(columns: Iterable[Column], blanks: Collection[str] = ("",)) -> Bools:
    """Which rows have nothing but these blanks, given in lower case, in all these columns."""
    rows = np.ones(1, bool)
    for column in columns:
        spelt = [cell for cell in cells(column) if len(cell) < 10 and cell.casefold() in blanks]
        if not (rows := rows & rows_with(column, ["", *spelt])).any():
            break
    return rows


def is_empty(column: Column) -> bool:
    """Whether no row has anything in a column."""
    return bool(rows_with(column, [""]).all())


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
