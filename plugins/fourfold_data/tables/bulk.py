"""The body of a long delimited file, read by pandas once its layout is known."""

import csv
import io
import re
import warnings
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

import numpy as np

from fourfold_data.spelling import plain_name
from fourfold_data.tables.delimited import WHITESPACE, Record, read_records
from fourfold_data.tables.layout import Hints
from fourfold_data.tables.numbers import NO_NUMBER, filled, mark_shown
from fourfold_data.tables.table import Column, NumberColumn, rows_without

MISSING_NUMBERS = sorted({form(cell) for cell in NO_NUMBER for form in (str, str.upper, str.title)} | {"NaN"})
PIECE = 2**18  # characters
EXACT_LENGTH = 2**24  # characters. In a longer file, the 16th digit of a number is not worth twice the time


class _Body(io.TextIOBase):
    """The rest of a text as a file, which `io.StringIO` would copy at four bytes a character.

    An empty row comes first. Without an empty cell, pandas turns the categories 01 and 1 into one number.
    """

    def __init__(self, text: str, start: int) -> None:
        self.pieces = chain("\n", (text[at : at + PIECE] for at in range(start, len(text), PIECE)))

    def read(self, size: int | None = -1) -> str:
        return next(self.pieces, "")


def read_body(
    text: str,
    count: int,
    sample: Sequence[Record],
    names: list[str],
    separator: str,
    quoting: bool,
    hints: Hints,
) -> list[Column] | None:
    """The columns of `count` lines, from the first record of the sample on.

    It gives None unless each line is one whole row, because pandas would not say what is wrong.
    """
    import pandas as pd

    start = 0
    for _ in range(sample[0].line - 1):
        start = text.index("\n", start) + 1
    samples = [
        filled(map(str.strip, cells)) for cells in zip_longest(*(row.cells for row in sample), fillvalue="")
    ]
    mark = hints.mark or mark_shown(chain(*samples))
    categorical = set(map(plain_name, hints.categorical))
    numeric = {
        place
        for place, (name, cells) in enumerate(zip(names, samples, strict=False))
        if 4 * len(set(cells)) > len(sample)  # a few different numbers are as quick to read as text
        and _are_plain(cells, mark)
        and categorical.isdisjoint({plain_name(name), str(place + 1), f"column {place + 1}"})
    }
    places = range(max(len(names), len(samples)) + 1)  # pandas can overlook a cell past the last column

    def read(numeric: set[int]) -> Any:
        with warnings.catch_warnings(action="ignore"):
            return pd.read_csv(
                _Body(text, start),
                sep=r"\s+" if separator == WHITESPACE else separator,
                quoting=csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE,
                decimal=mark or "\x01",
                names=places,
                nrows=count + 1,
                dtype={place: "category" for place in places if place not in numeric},
                na_values=dict.fromkeys(numeric, MISSING_NUMBERS),
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                index_col=False,
                float_precision="round_trip" if len(text) < EXACT_LENGTH else None,
            )[1:]

    try:
        frame = read(numeric)
        if misjudged := {place for place in numeric if not _holds_numbers(frame[place], samples[place])}:
            numeric -= misjudged
            frame = read(numeric)
    except ValueError:
        return None
    columns = [
        NumberColumn.of(name, frame[place].to_numpy(float), samples[place])
        if place in numeric
        else _text_column(name, frame[place].array)
        for place, name in zip_longest(places, names, fillvalue="")
    ]
    columns, extra = columns[: len(names)], columns[len(names) :]
    has_line_break = quoting and any("\n" in cell for column in columns for cell in column.cells)
    if len(frame) != count or has_line_break or any(any(column.cells) for column in extra):
        return None
    return None if _has_short_row(columns, text, sample[0].line, separator, quoting) else columns


def _are_plain(cells: list[str], mark: str | None) -> bool:
    decimals = rf"(?:[{mark}]\d*)?" if mark else ""
    return all(
        map(re.compile(rf"-?(?:0|[1-9]\d{{0,14}}){decimals}(?:[eE][-+]?\d+)?", re.ASCII).fullmatch, cells)
    )


def _holds_numbers(series: Any, sample: list[str]) -> bool:
    """Whether the sample told the truth. A short number among codes of one length had a leading zero."""
    if series.dtype.kind not in "iuf" or np.isinf(series).any():
        return False
    are_codes = len(set(map(len, sample))) == 1 and all(map(str.isdecimal, sample))
    return not (are_codes and series.min() < 10 ** (len(sample[0]) - 1))


def _text_column(name: Any, categorical: Any) -> Column:
    codes, cells = categorical.factorize(use_na_sentinel=False)  # in the order in which they first come
    column = Column(
        name, np.where(cells.isna(), "", np.asarray(cells, object)).tolist(), codes.astype(np.int32)
    )
    return column.respelt(cell if "\n" in cell else cell.strip() for cell in column.cells)


def _has_short_row(columns: list[Column], text: str, first_line: int, separator: str, quoting: bool) -> bool:
    """pandas fills a short row with empty cells, so count the cells of the rows that end in one."""
    needed = max((place + 1 for place, column in enumerate(columns) if column.name), default=len(columns))
    if not (rows := np.flatnonzero(rows_without([""], [columns[needed - 1]]))).size:
        return False
    lines = text.split("\n")
    doubtful = "\n".join(lines[first_line - 1 + row] for row in rows.tolist())
    return any(len(record.cells) < needed for record in read_records(doubtful, None, separator, quoting))
