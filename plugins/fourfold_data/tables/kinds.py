"""Whether a column holds numbers or categories, and the numbers that it holds."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import compress

import numpy as np

from fourfold import Floats, remark
from fourfold_data.tables.cells import CURRENCIES, Mark, filled, is_number, non_numbers, number, numbers
from fourfold_data.tables.sheets import Column

STRAY_SHARE = 0.2  # words among numbers, up to this share, are more likely slips than categories
FEW_CODES = 12  # more different numbers than this are measurements
GLANCE = 20  # different cells
MEND_OR_RETYPE = "Mend it, add it to task.missing, or add the column to task.categorical."
PERCENT = "%"
UNIT = re.compile(  # 12 kg, 5km/h, 20 °C or EUR 12, but not 4th or 12B
    r"(?<=\d)(?!(?:st|nd|rd|th|[A-Z])$)\s?((?:°|[^\W\d_])(?:[^\W\d]|[/²³.]){0,9})$"
    r"|^(USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|(?:US|R|C|A)\$|Rs\.?|kr\.?)\s?(?=-?\d)"
)


def unit_of(column: Column) -> str:
    """The word or percent sign beside nearly all of a column's numbers, if there is one."""
    cells = filled(column.cells[:GLANCE])
    if any(cell.endswith((PERCENT, "%)")) and is_number(cell) for cell in cells):
        return PERCENT
    units = Counter(unit for bare, unit in map(_split_unit, cells) if is_number(bare))
    return next((unit for unit, count in units.items() if count >= (1 - STRAY_SHARE) * len(cells)), "")


def without_unit(column: Column, unit: str) -> Column:
    """The column without this unit, where it is a word."""
    if unit in ("", PERCENT):
        return column
    return column.respelt(
        _split_unit(cell)[0] if _split_unit(cell)[1] == unit else cell for cell in column.cells
    )


def holds_numbers(column: Column) -> bool:
    """Whether a column is numbers. If it mostly is, its other cells are an error, and never a retyping."""
    if column.nominal:
        return False
    cells = filled(column.cells)
    words = non_numbers(cells)
    if not words or len(words) == len(cells):
        return bool(cells) and not words
    share = column.rows_with(words).sum() / column.rows_with(cells).sum()
    if share <= STRAY_SHARE or len(words) * FEW_CODES < len(cells):
        raise column.fault(words[0], f"{column.quote(words[0])} is not a number", MEND_OR_RETYPE)
    why = f"it mixes numbers and words ('{words[0][:40]}')"
    remark(f"{column.file}: '{column.name}' is read as categories, since {why}.")
    return False


def mark_shown(columns: Iterable[Column]) -> Mark | None:
    """The decimal mark of the first number that can be read only one way. 1,234 could be either."""
    for _, cell in _punctuated(columns):
        point, comma = number(cell, "."), number(cell, ",")
        if (point is None) != (comma is None):
            return "." if comma is None else ","
    return None


def refuse_doubtful(columns: Iterable[Column], signs: str) -> None:
    """Refuse a number with one of these signs, if its value depends on the decimal mark."""
    for column, cell in _punctuated(columns, signs):
        point, comma = number(cell, "."), number(cell, ",")
        if point != comma:
            raise column.fault(
                cell, f"'{cell}' could be {point:g} or {comma:g}", "Set task.decimal to point or comma."
            )


def numbers_in(column: Column, mark: Mark, unit: str) -> Floats:
    """Each row's number, or NaN where it is missing."""
    values = numbers(column.cells, mark)
    for cell in filled(list(compress(column.cells, np.isnan(values)))):
        if is_number(cell):
            cause = f"{column.quote(cell)} has another decimal mark: these numbers use '{mark}'"
            raise column.fault(cell, cause, "Do not give both decimal points and decimal commas.")
        raise column.fault(
            cell, f"{column.quote(cell)} is not a number", "Mend it, or add it to task.missing."
        )
    _refuse_mixed_signs(column, list(compress(column.cells, np.abs(values) > 0)), unit == PERCENT)
    return values[column.codes]


def _refuse_mixed_signs(column: Column, cells: list[str], in_percent: bool) -> None:
    """Beside 12%, a bare 12 could be 12% or 1200%. And dollars are not euros."""
    joined = "".join(cells)
    if joined.count(PERCENT) != (len(cells) if in_percent else 0):
        cell = next(cell for cell in cells if (PERCENT in cell) != in_percent)
        cause = f"{column.quote(cell)} has {'no' if in_percent else 'a'} percent sign, unlike the others"
        raise column.fault(cell, cause, "In every file, write them all with it or all without.")
    if len(signs := sorted((sign for sign in CURRENCIES if sign in joined), key=joined.index)) > 1:
        cell = next(cell for cell in cells if signs[1] in cell)
        raise column.fault(
            cell, f"{column.quote(cell)} is not in {signs[0]}", "Use one currency in a column."
        )


def _punctuated(columns: Iterable[Column], signs: str = ".,") -> Iterable[tuple[Column, str]]:
    has_sign = re.compile(f"[{signs}]").search
    return ((column, cell) for column in columns for cell in filter(has_sign, column.cells))


def _split_unit(cell: str) -> tuple[str, str]:
    if found := UNIT.search(cell):
        return cell[: found.start()] + cell[found.end() :], found[1] or found[2]
    return cell, ""
