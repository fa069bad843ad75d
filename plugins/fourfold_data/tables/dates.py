"""Dates, in any spelling, as days since 1970."""

import re
from collections.abc import Iterable
from typing import Literal

import numpy as np

from fourfold import Floats

Order = Literal["day-first", "month-first"]

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
DAY, YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:\d{4}|\d\d)"
SPELLINGS = (
    r"\d{4}(?P<a>[-/.])\d\d?(?P=a)\d\d?",  # 2024-01-31
    rf"\d\d?(?P<b>[-/])\d\d?(?P=b){YEAR}",  # 1/31/24
    rf"(?:0?[1-9]|[12]\d|3[01])\. ?(?:0?[1-9]|1[0-2])\. ?{YEAR}|\d\d?\.\d\d?\.\d{{4}}",  # 31.1.24
    rf"(?:[a-z]{{3,9}},? )?(?:{DAY}\.?[- ]?{MONTH}|{MONTH}[- ]{DAY}),?[- ]?{YEAR}",  # Wed, 31 Jan 2024
    rf"(?:19|20)\d\d-(?:0[1-9]|1[0-2])|{MONTH}[- ]\d{{4}}",  # 2024-01, Jan 2024
    r"\d\d?\.? (?:de )?[^\W\d_]{3,10}\.? (?:de )?(?:19|20)\d\d",  # 31 mai 2024, which can only be refused
)
TIME = r",?[ T]\d\d?:\d\d[-+:.\d ]{0,20}(?:[AP]M|Z|UTC)?"
DATE = re.compile(rf"(?P<day>{'|'.join(SPELLINGS)})(?P<time>{TIME})?", re.IGNORECASE)
EITHER_WAY = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?")  # 01/02/2024
LONG_YEAR = re.compile(r"\d{4}")
LAST_SHORT_YEAR = 49  # as in Excel, 49 is 2049 and 50 is 1950
MONTHS, SECONDS_A_DAY = 12, 86_400


def is_date(cell: str) -> bool:
    """Whether a cell is spelt like a date."""
    return bool(DATE.fullmatch(cell))


def order_shown(cells: Iterable[str]) -> Order | None:
    """The order of day and month that these cells prove. Dates with full stops have the day first."""
    for first, sign, second in (found.groups() for found in map(EITHER_WAY.match, cells) if found):
        if int(second) > MONTHS:
            return "month-first"
        if int(first) > MONTHS or sign == ".":
            return "day-first"
    return None


def is_doubtful(cell: str) -> bool:
    """Whether a date changes with the order of day and month."""
    return bool((found := EITHER_WAY.match(cell)) and int(found[1]) != int(found[3]))


def days(cells: Iterable[str], order: Order | None) -> Floats:
    """Each cell's date as days, or NaN if it is none."""
    import pandas as pd

    spelt = [_unambiguous(cell, order) for cell in cells]
    times = pd.to_datetime(spelt, format="mixed", errors="coerce", utc=True)
    return np.where(times.isna(), np.nan, times.as_unit("s").asi8 / SECONDS_A_DAY)


def spell_day(days: float) -> str:
    """Days since 1970 as a date, such as 2024-01-31."""
    return str(np.datetime64(round(days * SECONDS_A_DAY), "s")).removesuffix("T00:00:00")


def _unambiguous(cell: str, order: Order | None) -> str:
    """A date as pandas reads it without guessing, or '' if it is none in this order."""
    if not (parts := DATE.fullmatch(cell)):
        return ""
    date, time = parts["day"], parts["time"] or ""
    if not LONG_YEAR.search(date):
        date = date[:-2] + ("20" if int(date[-2:]) <= LAST_SHORT_YEAR else "19") + date[-2:]
    if not (found := EITHER_WAY.match(date)):
        return date + time
    month, day = found.group(3, 1) if order == "day-first" else found.group(1, 3)
    return f"{month}/{day}/{date[found.end() :]}{time}" if int(month) <= MONTHS else ""
