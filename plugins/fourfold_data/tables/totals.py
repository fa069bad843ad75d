"""Rows of a table that are no data: totals, subtotals and repeats of the header."""

import re
from itertools import compress

import numpy as np

from fourfold import Bools, Floats, InputError
from fourfold_data.spelling import loose, plain_name
from fourfold_data.tables.numbers import any_number, filled, is_number
from fourfold_data.tables.table import Column, Table

SUMMARY = re.compile(
    r"(?:grand |sub-?)?(?:totals?|sum|average|avg|mean|median|std ?dev|count"
    r"|gesamt|summe|mittelwert|totale|totaal|somme|moyenne|suma|итого|合计|合計):?",
    re.IGNORECASE,
)
MOST_TOTALS = 5  # rows at the foot of a table
FEWEST_ROWS = 5  # for a sum to be no coincidence


def repeated_headers(table: Table, header: list[str]) -> Bools:
    """The rows that repeat the header, as in files that were joined."""
    names = set(map(plain_name, header)) - {""}
    columns = [column for column in table.columns if plain_name(column.name) in names]
    rows = np.full(len(table), bool(columns))
    for column in sorted(columns, key=lambda column: len(column.cells)):
        if rows.any():
            rows &= column.rows_with([*names, *(cell for cell in column.cells if plain_name(cell) in names)])
    if not rows.any():
        return rows
    cells = [list(map(plain_name, column.take(rows).each_row())) for column in columns]
    found = {
        row: spelt for row, *spelt in zip(np.flatnonzero(rows), *cells, strict=True) if set(spelt) == names
    }
    rows = np.isin(np.arange(len(table)), list(found))
    if all(set(column.take(rows).each_row()) <= set(column.take(~rows).each_row()) for column in columns):
        return rows & False  # other rows have these cells too: under the header 0, 1, 2, they are values
    for row in (row for row in found if found[row] != [plain_name(column.name) for column in columns]):
        cause, line = "the header comes again, in another order", int(table.lines[row])
        raise InputError(cause, "Put all the columns in one order.", file=table.file, line=line)
    return rows


def subtotals(first: Column) -> Bools:
    """The rows that start with 'Subtotal', or the one row 'East Total' that sums up the rows 'East'."""
    groups = set(first.cells) - {""}
    totals = {cell: cell[:-5].rstrip() for cell in first.cells if cell[-5:].lower() == "total"}
    counts = dict(zip(first.cells, np.bincount(first.codes), strict=False)) if totals else {}
    marks = [
        loose(group) in ("sub", "sub-") or (group in groups and counts[cell] == 1)
        for cell, group in totals.items()
    ]
    return first.rows_with(list(compress(totals, marks)))


def totals(table: Table, questions: bool) -> Bools:
    """The last rows, if they sum up those above them."""
    last = [column.each_row(slice(-MOST_TOTALS, None)).tolist() for column in table.columns]
    rows = list(zip(*last, strict=True))
    for count in range(min(MOST_TOTALS, len(table) - 2), 0, -1):
        if all(_sums_up(row, table.columns, count, questions) for row in reversed(rows[-count:])):
            return np.arange(len(table)) >= len(table) - count
    return np.zeros(len(table), bool)


def _sums_up(row: tuple[str, ...], columns: list[Column], count: int, questions: bool) -> bool:
    """A word such as 'Average' may be a category, so the row's numbers must bear it out."""
    cells = [(column, cell) for column, cell in zip(columns, row, strict=True) if filled([cell])]
    words = [(column, cell) for column, cell in cells if not is_number(cell)]
    is_named = len(words) == 1 and bool(SUMMARY.fullmatch(words[0][1]))
    if len(words) > 1 or len(words) == len(cells) or (not is_named and (questions or count > 1)):
        return False
    for column, word in words:
        if column.rows_with([word]).sum() > 1:
            return False
        if is_named and not questions and len(cells) < len(row):
            return True
        if is_named and all(is_number(cell) or SUMMARY.fullmatch(cell) for cell in filled(column.cells)):
            return True
    has_sum, all_fit = False, True
    for column, cell in (pair for pair in cells if pair not in words):
        above, value = column.numbers()[:-count], any_number(cell) or 0.0
        above = above[~np.isnan(above)]
        if (
            len(above) >= (2 if is_named else FEWEST_ROWS)
            and value > above.max()
            and np.isclose(value, above.sum())
        ):
            has_sum = True
        elif not _is_statistic(value, above):
            all_fit = False
            if not is_named:
                return False
    return has_sum or (is_named and all_fit and not questions)


def _is_statistic(value: float, above: Floats) -> bool:
    """Whether a value is the sum, mean, median, deviation or count of some numbers, perhaps rounded."""
    if len(above) < 2:
        return False
    decimals = len(np.format_float_positional(value).partition(".")[2])
    statistics = above.sum(), above.mean(), np.median(above), above.std(), above.std(ddof=1), len(above)
    return bool(np.isclose(value, statistics, atol=0.5 * 10.0**-decimals).any())
