"""What the training file settles about a table's columns, and reading any table by that."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from fourfold import InputError, Items, remark
from fourfold_data.tables.cells import UNFILLED, Mark
from fourfold_data.tables.dates import Order, days_in, holds_dates, order_shown, spell_day
from fourfold_data.tables.kinds import (
    holds_numbers,
    mark_shown,
    numbers_in,
    refuse_doubtful,
    unit_of,
    without_unit,
)
from fourfold_data.tables.sheets import Column, Sheet

NUMBER, DATE, CATEGORY = "number", "date", "category"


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

    @property
    def inputs(self) -> list[str]:
        """The columns that items have."""
        return [name for name in self.kinds if name != self.label]

    def add(self, column: Column, kind: str | None = None) -> None:
        """Settle the kind of one of the training file's columns."""
        unit = unit_of(column)
        self.kinds[column.name] = kind or _kind_of(without_unit(column, unit))
        if self.kinds[column.name] == NUMBER:
            self.units[column.name] = unit

    def columns(self, sheet: Sheet, wanted: list[str]) -> dict[str, Column]:
        """The `wanted` columns: by name if both this and the training file have headers, or else by place."""
        if sheet.headed and self.headed:
            found = sheet.named(wanted)
            if absent := [name for name in wanted if name not in found]:
                remedy = f"Give the columns that training had: {', '.join(wanted[:30])}."
                raise InputError(f"there is no column '{absent[0]}'", remedy, file=sheet.file)
            return found
        if sheet.headed:
            remark(f"{sheet.file}: the first row is read as a header. If it is none, set task.header=false.")
        for names in (self.names, [name for name in self.names if name != self.label], self.inputs):
            if len(names) == len(sheet.columns) and set(wanted) <= set(names):
                found = dict(zip(names, sheet.columns, strict=True))
                return {name: found[name] for name in wanted}
        cause = f"this has {len(sheet.columns)} columns, and the training file had {len(self.names)}"
        raise InputError(cause, f"Give these, in order: {', '.join(self.names[:30])}.", file=sheet.file)

    def learn_spelling(self, columns: dict[str, Column]) -> None:
        """Note the training file's decimal mark and order of dates, for files too short to show theirs."""
        self.mark = mark_shown(self._of_kind(columns, NUMBER).values())
        self.order = order_shown(self._of_kind(columns, DATE).values())

    def values(
        self, columns: dict[str, Column], separator: str, mark: Mark | None, order: Order | None
    ) -> dict[str, Items]:
        """Each column's value in each row. A `mark` or `order` that is given is not looked for."""
        numeric, dated = self._of_kind(columns, NUMBER), self._of_kind(columns, DATE)
        mark = mark or self._mark(numeric.values(), separator)
        order = order or order_shown(dated.values()) or self.order
        values = {name: _categories(column) for name, column in self._of_kind(columns, CATEGORY).items()}
        values |= {name: numbers_in(column, mark, self.units[name]) for name, column in numeric.items()}
        return values | {name: days_in(column, order) for name, column in dated.items()}

    def spell(self, name: str, value: str | float) -> str:
        """A value of a column, as the user would write it."""
        if isinstance(value, str):
            return value or "?"
        if np.isnan(value):
            return "?"
        return spell_day(value) if self.kinds[name] == DATE else f"{value:.10g}"

    def _of_kind(self, columns: dict[str, Column], kind: str) -> dict[str, Column]:
        chosen = (name for name in columns if self.kinds[name] == kind)
        return {name: without_unit(columns[name], self.units.get(name, "")) for name in chosen}

    def _mark(self, columns: Collection[Column], separator: str) -> Mark:
        """The mark that the numbers show; or else the training file's, if it was saved the same way."""
        if mark := mark_shown(columns):
            return mark
        if self.mark and separator == self.separator:
            return self.mark
        commas_are_likely = separator == ";" or (self.mark == "," and separator != ",")
        refuse_doubtful(columns, ".," if commas_are_likely else ",")
        return "."


def _kind_of(column: Column) -> str:
    if holds_dates(column):
        return DATE
    return NUMBER if holds_numbers(column) else CATEGORY


def _categories(column: Column) -> Items:
    blank = (cell == "NA" or cell.casefold() in UNFILLED for cell in column.cells)
    return column.respelt(
        "" if gap else cell for cell, gap in zip(column.cells, blank, strict=True)
    ).each_row()
