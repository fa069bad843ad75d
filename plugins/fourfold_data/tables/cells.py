"""Numbers and missing values, as people and spreadsheets write them."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

import numpy as np

from fourfold import Floats

Mark = Literal[".", ","]

# In lower case: what is missing in any column, and what is missing among numbers or dates.
UNFILLED = frozenset({"", "?", "n/a", "n.a.", "#n/a", "#na", "#nv", "nan", "null", "(null)", "<na>", "\\n"})
NO_NUMBER = UNFILLED | {"na", "nat", "none", "nil", "missing", "unknown", "-", "--", "–", "—", ".", ".."}

CURRENCIES = "$€£¥₹₩₽₺₪฿₫₱₴"
GROUPING = r"\d{{1,3}}(?:[ ']\d{{3}})+|(?!0)\d{{1,3}}(?:{other}\d{{2}})*(?:{other}\d{{3}})+"
NUMBER = r"[+-]?(?:(?:" + GROUPING + r"|\d+)(?:{mark}\d*)?|{mark}\d+)(?:[eE][+-]?\d+)?"
NUMBERS = {
    ".": re.compile(NUMBER.format(mark=r"\.", other=",")),
    ",": re.compile(NUMBER.format(mark=",", other=r"\.")),
}
NOT_PLAIN = {".": re.compile(r"[^-+.\deE]"), ",": re.compile(r"[^-+,\deE]")}
SIGNS = str.maketrans("−–\uff0d\uff0e’\u00a0\u202f\u2009", "---.'   ", CURRENCIES)
LETTER = re.compile("[a-df-zA-DF-Z]")
LONGEST_NUMBER = 300
BLOCK = 256  # cells


def number(cell: str, mark: Mark) -> float | None:
    """A cell's finite value with this decimal mark, if it has one. 1,234.5, $3, 12% and (7) are numbers."""
    if len(cell) > LONGEST_NUMBER or LETTER.search(cell):
        return None
    if cell.replace(mark, "", 1).isdecimal():  # most cells, quickly
        return float(cell.replace(",", "."))
    text, scale = cell.translate(SIGNS).strip().replace("- ", "-"), 1
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text, scale = text[1:-1].strip(), -1
    if text.endswith("%"):
        text, scale = text[:-1].strip(), scale * 100
    if text == "-":  # an accountant's nought: '$ -'
        return 0.0 if not set(cell).isdisjoint(CURRENCIES) else None
    if not NUMBERS[mark].fullmatch(text):
        return None
    digits = text.replace("," if mark == "." else ".", "").replace(" ", "").replace("'", "")
    value = float(digits.replace(",", ".")) / scale
    return value if math.isfinite(value) else None


def any_number(cell: str) -> float | None:
    """A cell's value with a decimal point, or else with a decimal comma."""
    value = number(cell, ".")
    return number(cell, ",") if value is None else value


def is_number(cell: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return any_number(cell) is not None


def numbers(cells: list[str], mark: Mark) -> Floats:
    """Each cell's `number`, or NaN."""
    return np.concatenate([np.zeros(0), *(_numbers(block, mark) for block in _blocks(cells))])


def non_numbers(cells: list[str]) -> list[str]:
    """The cells that are numbers with neither decimal mark."""
    doubtful = (
        block for block in _blocks(cells) if _plain(block, ".") is None and _plain(block, ",") is None
    )
    return [cell for block in doubtful for cell in block if not is_number(cell)]


def _numbers(cells: list[str], mark: Mark) -> Floats:
    values = _plain(cells, mark)
    return np.array([number(cell, mark) for cell in cells], float) if values is None else values


def _plain(cells: list[str], mark: Mark) -> Floats | None:
    """The values all at once, if numpy can read every cell."""
    if not NOT_PLAIN[mark].search("".join(cells)):
        with suppress(ValueError):
            values = np.array(cells if mark == "." else [cell.replace(",", ".") for cell in cells], float)
            return values if np.isfinite(values).all() else None
    return None


def _blocks(cells: list[str]) -> Iterator[list[str]]:
    return (cells[start : start + BLOCK] for start in range(0, len(cells), BLOCK))


def filled(cells: list[str]) -> list[str]:
    """The cells that are no spelling of a missing number."""
    return [cell for cell in cells if cell.casefold() not in NO_NUMBER]
