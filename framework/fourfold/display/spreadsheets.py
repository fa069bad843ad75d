"""Writing CSV. Users' text stays text: no spreadsheet takes it for a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence

from fourfold.display.terminal import printable

FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@])")  # in some countries, a semicolon begins a cell
HARMLESS = re.compile(r"-([0-9.]+([eE][-+]?[0-9]+)?)?")  # a negative number, or a dash alone


def to_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A line for each row. Numbers are written in full, and one that is missing leaves its cell empty."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in (columns, *rows))
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str) and not HARMLESS.fullmatch(value):
        return FORMULA.sub(r"\1'", printable(" ".join(value.split())))
    return "" if isinstance(value, float) and math.isnan(value) else value
