"""Columns of dates, in any spelling, as days since 1970."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import islice
from typing import Literal

import numpy as np

from fourfold import Floats
from fourfold_data.cells import NO_NUMBER
from fourfold_data.kinds import STRAY_SHARE
from fourfold_data.sheets import Sheet

Order = Literal["day-first", "month-first"]

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
DAY, YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:\d{4}|\d\d)"
DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/])\d\d?\2{YEAR}|\d\d?\.\d\d?\.\d{{4}}|\d\d\.\d\d\.\d\d"
    rf"|(?:[a-z]{{3,9}},? )?(?:{DAY}\.?[- ]{MONTH}|{MONTH}[- ]{DAY}),?[- ]{YEAR})"
    r"(?:,?[ T]\d\d?:\d\d[-+:.\d ]{0,20}(?:[AP]M|Z|UTC)?)?",
    re.IGNORECASE,
)
EITHER_WAY = re.compile(r"(\d\d?)([-/.])(\d\d?)\2")  # 01/02/2024
MONTHS, SECONDS_A_DAY = 12, 86_400
GLANCE = 20  # cells


def holds_dates(sheet: Sheet, column: int, missing: Collection[str]) -> bool:
    """Whether a column is dates, but for a few slips at most."""
    first = islice((cell for cell in sheet.columns[column] if cell.casefold() not in NO_NUMBER), GLANCE)
    if not any(DATE.fullmatch(cell) or cell in missing for cell in first):  # most columns, quickly
        return False
    counts, filled = Counter(sheet.columns[column]), _filled(sheet, column, missing)
    dates = sum(counts[cell] for cell in filled if DATE.fullmatch(cell))
    return dates > (1 - STRAY_SHARE) * sum(counts[cell] for cell in filled)


def order_shown(sheet: Sheet, columns: Collection[int]) -> Order | None:
    """The order of day and month that these columns prove. Dates with full stops have the day first."""
    cells = (cell for column in columns for cell in dict.fromkeys(sheet.columns[column]))
    for first, sign, second in (found.groups() for found in map(EITHER_WAY.match, cells) if found):
        if int(second) > MONTHS:
            return "month-first"
        if int(first) > MONTHS or sign == ".":
            return "day-first"
    return None


def days_in(sheet: Sheet, column: int, order: Order | None, missing: Collection[str]) -> Floats:
    """A column's dates as days, with NaN where one is missing."""
    import pandas as pd

    cells, filled = sheet.columns[column], _filled(sheet, column, missing)
    if order is None:
        for cell in filled:
            if (found := EITHER_WAY.match(cell)) and int(found[1]) != int(found[3]):
                cause = f"the date '{cell[:40]}' could start with the day or the month"
                raise sheet.fault(cells.index(cell), cause, "Set task.dates to day-first or month-first.")
    spelt = [_month_first(cell, order) for cell in filled]
    times = pd.to_datetime(spelt, format="mixed", errors="coerce", utc=True)
    if times.hasnans:
        cell = filled[int(times.isna().argmax())]
        cause = f"'{cell[:40]}' in the column '{sheet.names[column]}' is not a date"
        remedy = "Mend it, add it to task.missing, or add the column to task.categorical."
        raise sheet.fault(cells.index(cell), cause + (f" ({order})" if order else ""), remedy)
    days = dict(zip(filled, times.as_unit("s").astype("int64") / SECONDS_A_DAY, strict=True))
    return np.array([days.get(cell, np.nan) for cell in cells])


def spell_day(days: float) -> str:
    """Days since 1970 as a date, such as 2024-01-31."""
    return str(np.datetime64(round(days * SECONDS_A_DAY), "s")).removesuffix("T00:00:00")


def _month_first(cell: str, order: Order | None) -> str:
    """A date as pandas reads it without guessing, or '' if it is none in this order."""
    if not DATE.fullmatch(cell):
        return ""
    if not (found := EITHER_WAY.match(cell)):
        return cell
    month, day = found.group(3, 1) if order == "day-first" else found.group(1, 3)
    return f"{month}/{day}/{cell[found.end() :]}" if int(month) <= MONTHS else ""


def _filled(sheet: Sheet, column: int, missing: Collection[str]) -> list[str]:
    cells = dict.fromkeys(sheet.columns[column])
    return [cell for cell in cells if cell.casefold() not in NO_NUMBER and cell not in missing]
