"""Which of the training file's columns hold numbers, dates and categories, and reading any table by that."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, compress

import numpy as np

from fourfold import Floats, InputError, Items, remark
from fourfold_data.tables.dates import Order, days, is_date, is_doubtful, order_shown, spell_day
from fourfold_data.tables.numbers import (
    CURRENCIES,
    UNFILLED,
    Mark,
    filled,
    is_number,
    mark_shown,
    number,
    split_unit,
)
from fourfold_data.tables.table import Column, Table, as_text, cells, holds_numbers, respelt, rows_with, texts

NUMBER, DATE, CATEGORY = "number", "date", "category"
STRAY_SHARE = 0.2  # words among numbers, up to this share, are more likely slips than categories
FEW_CODES = 12  # more different numbers than this are measurements
GLANCE = 20  # different cells
PERCENT = "%"
LEADING_ZERO = re.compile(r"0\d+")
MEND_OR_RETYPE = "Mend it, add it to task.missing, or add the column to task.categorical."


@dataclass
class Schema:
    """The columns of the training file, and how it wrote them."""

    names: list[str] = field(default_factory=list)  # all of them
    label: str = ""
    kinds: dict[str, str] = field(default_factory=dict)  # of those that are read, the label's included
    units: dict[str, str] = field(default_factory=dict)  # such as kg or %, for each column of numbers
    headed: bool = True
    separator: str = ","
    mark: Mark | None = None
    order: Order | None = None
    group: str = ""
    time: str = ""
    hidden: list[str] = field(default_factory=list)  # those that items have, but features do not see
    added: dict[str, list[str]] = field(default_factory=dict)  # the history columns made from each column

    @property
    def inputs(self) -> list[str]:
        """The columns to learn from."""
        return [name for name in self.kinds if name != self.label and name not in self.hidden]

    @property
    def given(self) -> list[str]:
        """The columns that items take from a file."""
        others = {self.label, *chain.from_iterable(self.added.values())}
        return [name for name in self.kinds if name not in others]

    @property
    def asked(self) -> list[str]:
        """The columns that a question must have."""
        return self.given if self.added else self.inputs

    def learn(self, table: Table, kinds: dict[str, str | None]) -> None:
        """Settle these columns of the training file. Where no kind is given, the cells show it."""
        for name, kind in kinds.items():
            unit = _unit(table[name])
            self.kinds[name] = kind or _kind(table, _without_unit(table[name], unit))
            if self.kinds[name] == NUMBER:
                self.units[name] = unit
        columns = {name: _without_unit(table[name], self.units.get(name, "")) for name in kinds}
        self.mark = table.mark or mark_shown(
            self._cells(columns, NUMBER)
        )  # for files too short to show theirs
        self.order = order_shown(self._cells(columns, DATE))

    def layouts(self) -> list[list[str]]:
        """What the columns of a table without a header may be."""
        return [self.names, [name for name in self.names if name != self.label], self.given, self.asked]

    def columns(self, table: Table, wanted: list[str]) -> dict[str, str]:
        """What a table calls the `wanted` columns. Unless both files have headers, they go by place."""
        if table.headed and self.headed:
            found = table.named(wanted)
            if absent := [name for name in wanted if name not in found]:
                remedy = f"Give the columns that training had: {', '.join(wanted[:30])}."
                raise InputError(f"there is no column '{absent[0]}'", remedy, file=table.file)
            return found
        if table.headed and table.separator:
            remark(f"{table.file}: the first row is read as a header. If it is none, set task.header=false.")
        for names in self.layouts():
            if len(names) == len(table.names) and set(wanted) <= set(names):
                found = dict(zip(names, table.names, strict=True))
                return {name: found[name] for name in wanted}
        cause = f"this has {len(table.names)} columns, and the training file had {len(self.names)}"
        raise InputError(cause, f"Give these, in order: {', '.join(self.names[:30])}.", file=table.file)

    def values(
        self, table: Table, names: dict[str, str], mark: Mark | None, order: Order | None
    ) -> dict[str, Items]:
        """Each column's value in each row. A `mark` or `order` that is given is not looked for."""
        columns = {name: _without_unit(table[own], self.units.get(name, "")) for name, own in names.items()}
        mark = mark if mark and table.separator else self._mark(table, columns)
        order = order or order_shown(self._cells(columns, DATE)) or self.order
        values = {}
        for name, column in columns.items():
            if self.kinds[name] == NUMBER:
                values[name] = _numbers(table, column, mark, self.units[name] == PERCENT)
            elif self.kinds[name] == DATE:
                values[name] = _days(table, as_text(column), order)
            else:
                values[name] = _categories(as_text(column) if holds_numbers(column) else column)
        return values

    def spell(self, name: str, value: str | float) -> str:
        """A value of a column, as the user would write it."""
        if isinstance(value, str):
            return value or "?"
        if np.isnan(value):
            return "?"
        return spell_day(value) if self.kinds[name] == DATE else f"{value:.10g}"

    def _cells(self, columns: dict[str, Column], kind: str) -> Iterator[str]:
        return (cell for name in columns if self.kinds[name] == kind for cell in cells(columns[name]))

    def _mark(self, table: Table, columns: dict[str, Column]) -> Mark:
        """The mark that the numbers show; or else the training file's, if it was saved the same way."""
        if mark := table.mark or mark_shown(self._cells(columns, NUMBER)):
            return mark
        if self.mark and table.separator and table.separator == self.separator:
            return self.mark
        commas_are_likely = table.separator == ";" or (
            self.mark == "," and table.separator not in (",", None)
        )
        for column in (columns[name] for name in columns if self.kinds[name] == NUMBER):
            for cell in (
                cell for cell in cells(column) if "," in cell or (commas_are_likely and "." in cell)
            ):
                if (point := number(cell, ".")) != (comma := number(cell, ",")):
                    remedy = "Set task.decimal to point or comma."
                    raise table.fault(column, cell, f"could be {point:g} or {comma:g}", remedy)
        return "."


def is_zero_padded(column: Column) -> bool:
    """Whether a column holds codes such as postcodes, some of which start with a zero."""
    return any(map(LEADING_ZERO.fullmatch, cells(column))) and all(map(str.isalnum, filled(cells(column))))


def _unit(column: Column) -> str:
    """The word or percent sign beside nearly all of a column's numbers, if there is one."""
    first = filled(cells(column)[:GLANCE])
    if any(cell.endswith((PERCENT, "%)")) and is_number(cell) for cell in first):
        return PERCENT
    units = Counter(unit for bare, unit in map(split_unit, first) if is_number(bare))
    return next((unit for unit, count in units.items() if count >= (1 - STRAY_SHARE) * len(first)), "")


def _without_unit(column: Column, unit: str) -> Column:
    if unit in ("", PERCENT) or holds_numbers(column):
        return column
    pairs = zip(cells(column), map(split_unit, cells(column)), strict=True)
    return respelt(column, (bare if found == unit else cell for cell, (bare, found) in pairs))


def _kind(table: Table, column: Column) -> str:
    """If a column is mostly numbers or dates, its other cells are an error, and do not change its kind."""
    known = filled(cells(column))
    if holds_numbers(column):
        return NUMBER
    if column.name in table.categorical or not known:
        return CATEGORY
    kind, fits = (DATE, is_date) if any(map(is_date, known[:GLANCE])) else (NUMBER, is_number)
    if not (others := [cell for cell in known if not fits(cell)]):
        return kind
    if len(others) == len(known):
        return CATEGORY
    share = rows_with(column, others).sum() / rows_with(column, known).sum()
    if kind == DATE and share < STRAY_SHARE:
        return DATE
    if kind == NUMBER and (share <= STRAY_SHARE or len(others) * FEW_CODES < len(known)):
        raise table.fault(column, others[0], "is not a number", MEND_OR_RETYPE)
    why = f"it mixes {kind}s and words ('{others[0][:40]}')"
    remark(f"{table.file}: '{column.name}' is read as categories, since {why}.")
    return CATEGORY


def _numbers(table: Table, column: Column, mark: Mark, in_percent: bool) -> Floats:
    """Each row's number, or NaN where it is missing."""
    if holds_numbers(column):
        if not (in_percent or np.isinf(column.values).any()):
            return np.asarray(column, float)
        column, mark = as_text(column), "."  # so that the cell at fault is named
    values = np.array([number(cell, mark) for cell in cells(column)], float)
    for cell in filled(compress(cells(column), np.isnan(values))):
        if is_number(cell):
            remedy = "Do not give both decimal points and decimal commas."
            raise table.fault(column, cell, f"has another decimal mark: these numbers use '{mark}'", remedy)
        raise table.fault(column, cell, "is not a number", MEND_OR_RETYPE)
    nonzero = list(compress(cells(column), np.abs(values) > 0))
    for cell in (cell for cell in nonzero if (PERCENT in cell) != in_percent):  # 12 could be 12% or 1200%
        problem = f"has {'no' if in_percent else 'a'} percent sign, unlike the others"
        raise table.fault(column, cell, problem, "In every file, write them all with it or all without.")
    joined = "".join(nonzero)
    if len(signs := sorted((sign for sign in CURRENCIES if sign in joined), key=joined.index)) > 1:
        cell = next(cell for cell in nonzero if signs[1] in cell)
        raise table.fault(column, cell, f"is not in {signs[0]}", "Use one currency in a column.")
    return np.asarray(values[column.array.codes])


def _days(table: Table, column: Column, order: Order | None) -> Floats:
    """Each row's date as days, or NaN where it is missing."""
    for cell in () if order else filter(is_doubtful, cells(column)):
        remedy = "Set task.dates to day-first or month-first."
        raise table.fault(column, cell, "could start with the day or the month", remedy)
    values = days(cells(column), order)
    for cell in filled(compress(cells(column), np.isnan(values))):
        problem = f"is not a date ({order or 'such as 2024-01-31'}, with months in English)"
        raise table.fault(column, cell, problem, MEND_OR_RETYPE)
    return np.asarray(values[column.array.codes])


def _categories(column: Column) -> Items:
    spelt = ("" if cell == "NA" or cell.casefold() in UNFILLED else cell for cell in cells(column))
    return texts(respelt(column, spelt))
