"""Numbers and missing values, as people and spreadsheets write them."""

import math
import re
from collections.abc import Collection
from typing import Literal

Mark = Literal[".", ","]

UNFILLED = frozenset({"", "?", "n/a", "#n/a", "nan", "null", "<na>", "\\n"})  # missing in any column
NO_NUMBER = UNFILLED | {"na", "none", "nil", "missing", "-", "--", "–", "—", "."}  # missing among numbers

GROUPING = r"\d{{1,3}}(?:[ ']\d{{3}})+|(?!0)\d{{1,3}}(?:{other}\d{{2}})*(?:{other}\d{{3}})+"
NUMBER = r"[+-]?(?:(?:" + GROUPING + r"|\d+)(?:{mark}\d*)?|{mark}\d+)(?:[eE][+-]?\d+)?"
NUMBERS = {
    ".": re.compile(NUMBER.format(mark=r"\.", other=",")),
    ",": re.compile(NUMBER.format(mark=",", other=r"\.")),
}
SIGNS = str.maketrans("−–\uff0d\uff0e’\u00a0\u202f\u2009", "---.'   ", "$€£¥₹")
LETTER = re.compile("[a-df-zA-DF-Z]")
LONGEST_NUMBER = 300


def number(cell: str, mark: Mark) -> float | None:
    """A cell's finite value with this decimal mark, if it has one. 1,234.5, $3, 12% and (7) are numbers."""
    if len(cell) > LONGEST_NUMBER or LETTER.search(cell):
        return None
    if cell.replace(mark, "", 1).isdecimal():  # most cells, quickly
        return float(cell.replace(",", "."))
    text, scale = cell.translate(SIGNS).strip(), 1
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text, scale = text[1:-1].strip(), -1
    if text.endswith("%"):
        text, scale = text[:-1].strip(), scale * 100
    if not NUMBERS[mark].fullmatch(text):
        return None
    digits = text.replace("," if mark == "." else ".", "").replace(" ", "").replace("'", "")
    value = float(digits.replace(",", ".")) / scale
    return value if math.isfinite(value) else None


def is_number(cell: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return cell.isdecimal() or number(cell, ".") is not None or number(cell, ",") is not None


def marks_shown(cells: Collection[str]) -> dict[Mark, str]:
    """The decimal marks that these cells prove to be in use, each with a cell that proves it."""
    shown: dict[Mark, str] = {}
    for cell in cells:
        if "." in cell or "," in cell:
            point, comma = number(cell, "."), number(cell, ",")
            if (point is None) != (comma is None):
                shown.setdefault("." if comma is None else ",", cell)
    return shown
