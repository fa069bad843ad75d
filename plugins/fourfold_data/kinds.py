"""Whether a column holds numbers or categories, and the numbers that it holds."""

import math
from collections import Counter
from collections.abc import Collection

import numpy as np

from fourfold import Floats, InputError, remark
from fourfold_data.cells import NO_NUMBER, Mark, is_number, marks_shown, number
from fourfold_data.sheets import Sheet

STRAY_SHARE = 0.2  # words among numbers, up to this share, are more likely slips than categories
FEW_CODES = 12  # more different numbers than this are measurements


def holds_numbers(sheet: Sheet, column: int, missing: Collection[str]) -> bool:
    """Whether a column is numbers. If it mostly is, its other cells are an error, and never a retyping."""
    name, counts = sheet.names[column], Counter(sheet.columns[column])
    if name in sheet.nominal:
        return False
    filled = [cell for cell in counts if cell.casefold() not in NO_NUMBER and cell not in missing]
    words = [cell for cell in filled if not is_number(cell)]
    if not words or len(words) == len(filled):
        return bool(filled) and not words
    share = sum(counts[cell] for cell in words) / sum(counts[cell] for cell in filled)
    if share <= STRAY_SHARE or len(words) * FEW_CODES < len(filled):
        remedy = "Mend it, add it to task.missing, or add the column to task.categorical."
        raise _not_a_number(sheet, column, words[0], remedy)
    remark(
        f"{sheet.file}: '{name}' is read as categories, since it mixes numbers and words ('{words[0][:40]}')."
    )
    return False


def decimal_mark(sheet: Sheet, columns: Collection[int], otherwise: Mark | None) -> Mark:
    """The decimal mark of these columns. 1,234 could be either, so other cells must settle it."""
    cells = {column: dict.fromkeys(sheet.columns[column]) for column in columns}
    shown = {mark: cell for some in cells.values() for mark, cell in marks_shown(some).items()}
    if len(shown) == 2:
        cause = f"it has both decimal points ('{shown['.']}') and decimal commas ('{shown[',']}')"
        raise InputError(cause, "Write every number one way.", file=sheet.file)
    if mark := next(iter(shown), otherwise):
        return mark
    doubtful = ",." if sheet.separator == ";" else ","  # semicolons are a sign of decimal commas
    for column, some in cells.items():
        for cell in some:
            if any(sign in cell for sign in doubtful) and number(cell, ".") != number(cell, ","):
                cause = f"'{cell}' could be {number(cell, '.'):g} or {number(cell, ','):g}"
                remedy = "Set task.decimal to point or comma."
                raise sheet.fault(sheet.columns[column].index(cell), cause, remedy)
    return "."


def numbers_in(sheet: Sheet, column: int, mark: Mark, missing: Collection[str]) -> Floats:
    """A column's numbers, with NaN where one is missing."""
    cells = sheet.columns[column]
    values = dict.fromkeys(cells, math.nan)
    for cell in values:
        if cell.casefold() not in NO_NUMBER and cell not in missing:
            if (value := number(cell, mark)) is None:
                raise _not_a_number(sheet, column, cell, "Mend it, or add it to task.missing.")
            values[cell] = value
    return np.fromiter(map(values.__getitem__, cells), np.float64, len(cells))


def _not_a_number(sheet: Sheet, column: int, cell: str, remedy: str) -> InputError:
    cause = f"'{cell[:40]}' in the column '{sheet.names[column]}' is not a number"
    return sheet.fault(sheet.columns[column].index(cell), cause, remedy)
