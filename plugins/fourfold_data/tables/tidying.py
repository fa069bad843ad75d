"""Leaving out the rows under a header that are no data: notes, repeats of the header, and totals."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fourfold import Bools, Floats, InputError, Ints, remark
from fourfold_data.spelling import loose, plain_name
from fourfold_data.tables.header import Header, Hints, Row
from fourfold_data.tables.numbers import any_number, filled, is_number
from fourfold_data.tables.table import (
    Column,
    Frame,
    Table,
    blank_rows,
    cells,
    holds_numbers,
    is_empty,
    numbers_or_text,
    rows_with,
    spell,
)

NOTE = re.compile(
    r"(?:sources?|notes?|quelle|total)\s*:|(?:exported|generated) |©|[*#] |```|\(?\d+ rows", re.IGNORECASE
)
SUMMARY = re.compile(
    r"(?:grand |sub-?)?(?:totals?|sum|average|avg|mean|median|std ?dev|count"
    r"|gesamt|summe|mittelwert|totale|totaal|somme|moyenne|suma|итого|合计|合計):?",
    re.IGNORECASE,
)
MOST_NOTES, MOST_TOTALS = 50, 5  # rows at the foot of a table
FEWEST_ROWS = 5  # for a sum to be no coincidence
NEEDS_QUOTES = "Mend this row: a cell that holds the separator needs quotation marks."


def table_under(
    header: Header, grid: Frame, lines: Ints, file: object, hints: Hints, uneven: Mapping[int, int]
) -> Table:
    """The table in a `grid` of the cells under a header, indexed by line.

    `lines` has the line of every row of the file, and `uneven` the lines with a wrong number of cells.
    """
    columns = [(name, numbers_or_text(grid[place])) for place, name in zip(grid, header.names, strict=False)]
    while not header.exists and columns and is_empty(columns[-1][1]):
        columns.pop()
    columns = [(name, column) for name, column in columns if name or not (header.exists and is_empty(column))]
    lines = lines[lines > header.line]
    table = Table.of_columns(columns, np.searchsorted(lines, grid.index), file, lines, headed=header.exists)
    table = table.without(blank_rows(column for _, column in columns))
    table = replace(table, lines=lines[: table.frame.index[-1] + 1 if len(table) else 0])
    if notes := _count_notes(table, hints, uneven):
        line = lines[table.frame.index[-notes]]
        remark(f"{file}: line {line} and what follows are read as notes, and left out.")
        table = table.without(np.arange(len(table)) >= len(table) - notes)
    for line in np.intersect1d(list(uneven), lines[table.frame.index]) if uneven else ():
        cause = f"this row has {uneven[line]} cells, not {len(header.names)}"
        raise InputError(cause, NEEDS_QUOTES, file=file, line=int(line))
    table = table.without(_repeated_headers(table, header.names), "repeats of the header")
    if not hints.prose:
        table = table.without(_subtotals(table[table.names[0]]), "subtotals")
    return table.without(_totals(table, needs_sum=hints.questions or hints.prose), "totals")


def _last_rows(table: Table, count: int) -> list[Row]:
    return [list(map(spell, row)) for row in table.frame.tail(count).to_numpy(object, na_value=None)]


def _count_notes(table: Table, hints: Hints, uneven: Mapping[int, int]) -> int:
    """How many of the last rows are notes: they start like one, or stand apart and cannot be data."""
    rows, places = _last_rows(table, MOST_NOTES), table.frame.index[-MOST_NOTES:].to_numpy()
    has_gap_above, end = np.diff(places, prepend=places[:1]) > 1, len(rows)
    for place in reversed(range(1, len(rows) if len(table.names) > 1 else 0)):
        (first, *others), is_uneven = rows[place], table.lines[places[place]] in uneven
        stands_apart = has_gap_above[place] and not has_gap_above[place - 1]
        is_question = hints.questions and (hints.prose or len(first.split()) < 3)
        if NOTE.match(first) and (stands_apart or not any(others)):
            end = place
        elif is_number(first) or (not is_uneven and (any(others) or is_question)):
            break
        elif stands_apart or (is_uneven and SUMMARY.fullmatch(first)):
            end = place
    return len(rows) - end


def _repeated_headers(table: Table, header: Row) -> Bools:
    """The rows that repeat the header, as in files that were joined."""
    names = set(map(plain_name, header)) - {""}
    own = [name for name in table.names if plain_name(name) in names]
    rows: Bools = np.full(len(table), bool(own))
    for column in sorted((table[name] for name in own), key=lambda column: len(cells(column))):
        rows &= rows_with(column, [*names, *(cell for cell in cells(column) if plain_name(cell) in names)])
        if not rows.any():
            return rows
    found = [[plain_name(spell(cell)) for cell in row] for row in table.frame.loc[rows, own].to_numpy(object)]
    rows[rows] = [set(row) == names for row in found]
    if all(table[name][rows].isin(table[name][~rows].unique()).all() for name in own):
        return rows & False  # other rows have these cells too: under the header 0, 1, 2, they are values
    for place, row in zip(table.frame.index[rows], (row for row in found if set(row) == names), strict=True):
        if row != list(map(plain_name, own)):
            cause, remedy = "the header comes again, in another order", "Put all the columns in one order."
            raise InputError(cause, remedy, file=table.file, line=int(table.lines[place]))
    return rows


def _subtotals(first: Column) -> Bools:
    """The rows that start with 'Subtotal', or the one row 'East Total' that sums up the rows 'East'."""
    groups = {cell: cell[:-5].rstrip() for cell in cells(first) if cell[-5:].lower() == "total"}
    counts = first.value_counts() if groups else {}
    marks = [
        cell
        for cell, group in groups.items()
        if loose(group) in ("sub", "sub-") or (group and group in counts and counts[cell] == 1)
    ]
    return rows_with(first, marks)


def _totals(table: Table, needs_sum: bool) -> Bools:
    """The last rows, if they sum up those above them."""
    rows = _last_rows(table, MOST_TOTALS)
    for count in range(min(MOST_TOTALS, len(table) - 2), 0, -1):
        if all(_sums_up(row, table, count, needs_sum) for row in rows[-count:]):
            return np.arange(len(table)) >= len(table) - count
    return np.zeros(len(table), bool)


def _sums_up(row: Row, table: Table, count: int, needs_sum: bool) -> bool:
    """Whether one of the last `count` rows is a total. 'Average' may be a category, so numbers must agree."""
    known = {name: cell for name, cell in zip(table.names, row, strict=True) if filled([cell])}
    numbers = {name: value for name, cell in known.items() if (value := any_number(cell)) is not None}
    words = {name: cell for name, cell in known.items() if name not in numbers}
    is_named = any(map(SUMMARY.fullmatch, words.values()))
    if len(words) > 1 or not numbers or not (is_named or (count == 1 and not needs_sum)):
        return False
    if any(rows_with(table[name], [word]).sum() > 1 for name, word in words.items()):
        return False
    pairs = [(value, _numbers(table[name][:-count])) for name, value in numbers.items()]
    fewest = 2 if is_named else FEWEST_ROWS
    has_sum = any(
        len(above) >= fewest and value > above.max() and np.isclose(value, above.sum())
        for value, above in pairs
    )
    fits = (_is_statistic(value, above) for value, above in pairs)
    if not is_named:
        return has_sum and all(fits)
    return has_sum or (not needs_sum and (len(known) < len(row) or all(fits)))


def _numbers(column: Column) -> Floats:
    """The numbers in a column, with either decimal mark."""
    values: Floats = np.asarray(column if holds_numbers(column) else column.map(any_number), float)
    return values[~np.isnan(values)]


def _is_statistic(value: float, above: Floats) -> bool:
    """Whether a value is the sum, mean, median, deviation or count of some numbers, perhaps rounded."""
    if len(above) < 2:
        return False
    decimals = len(np.format_float_positional(value).partition(".")[2])
    statistics = above.sum(), above.mean(), np.median(above), above.std(), above.std(ddof=1), len(above)
    return bool(np.isclose(value, statistics, atol=0.5 * 10.0**-decimals).any())
