"""Numbers and missing values, as people and spreadsheets write them."""

import math
import re
from collections.abc import Iterable
from typing import Literal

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
SIGNS = str.maketrans("−–\uff0d\uff0e’\u00a0\u202f\u2009", "---.'   ", CURRENCIES)
LETTER = re.compile("[a-df-zA-DF-Z]")
LONGEST_NUMBER = 300
UNIT = re.compile(  # 12 kg, 5km/h, 20 °C or EUR 12, but not 4th or 12B
    r"(?<=\d)(?!(?:st|nd|rd|th|[A-Z])$)\s?((?:°|[^\W\d_])(?:[^\W\d]|[/²³.]){0,9})$"
    r"|^(USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|(?:US|R|C|A)\$|Rs\.?|kr\.?)\s?(?=-?\d)"
)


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


def filled(cells: Iterable[str]) -> list[str]:
    """The cells that are no spelling of a missing number."""
    return [cell for cell in cells if cell.casefold() not in NO_NUMBER]


def mark_shown(cells: Iterable[str]) -> Mark | None:
    """The decimal mark of the first number that can be read only one way. 1,234 could be either."""
    for cell in cells:
        if ("." in cell or "," in cell) and (number(cell, ".") is None) != (number(cell, ",") is None):
            return "." if number(cell, ",") is None else ","
    return None


def split_unit(cell: str) -> tuple[str, str]:
    """A cell without its unit, and the unit."""
    if found := UNIT.search(cell):
        return cell[: found.start()] + cell[found.end() :], found[1] or found[2]
    return cell, ""
