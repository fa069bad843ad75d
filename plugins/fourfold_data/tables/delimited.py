"""Delimited text: a sniffer finds the separator, header and decimal mark, and pandas reads the rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np

from fourfold import remark
from fourfold_data.spelling import plain_name
from fourfold_data.tables.header import MOST_TITLES, SAMPLE_ROWS, Hints, Row, find_header
from fourfold_data.tables.numbers import NO_NUMBER, Mark, filled, mark_shown
from fourfold_data.tables.quoting import csv_reader, has_quoting, measure_rows, rows_of
from fourfold_data.tables.table import Frame, Table, as_text, blank_rows, check_size, unnamed
from fourfold_data.tables.tidying import table_under

SEPARATORS = "\t;,|"  # where two fit equally well, the earlier: decimal commas fit a comma too
WHITESPACE = " "  # as a separator, any run of spaces and tabs
ONE_COLUMN = "\t"  # as the separator, it leaves the commas of sentences and decimals alone
EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
SPACED_NUMBERS = re.compile(r"(?:^|\t) *[-+.\d]+(?: {2,}[-+.\d]+|(?: [-+.\d]+)* [-+]?\d*\.\d*) *(?:\t|  |$)")
PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:[.,]\d*)?(?:[eE][-+]?\d+)?", re.ASCII)
MISSING_NUMBERS = sorted({form(cell) for cell in NO_NUMBER for form in (str, str.upper, str.title)} | {"NaN"})


def read_delimited(text: str, file: object, hints: Hints) -> Table:
    """The table in a text."""
    text, separator = _find_separator(text, file, hints)
    if separator == WHITESPACE:
        text = "\n".join(line.strip(" ") for line in text.replace("\t", " ").split("\n"))
    quoting = has_quoting(text, separator)
    lines, widths = measure_rows(text, file, separator, quoting)
    check_size(len(lines), widths.max(initial=0), file)
    rows = ((line, list(map(str.strip, row))) for line, row in rows_of(text, file, separator, quoting))
    sample = dict(islice(((line, row) for line, row in rows if any(row)), SAMPLE_ROWS))
    header = find_header(sample, file, hints)
    first_rows = [row for line, row in sample.items() if line > header.last_line]
    if header.exists and _has_row_names(first_rows, len(header.names), separator, hints):
        header.names.insert(0, "")
    names, is_body = header.names, lines > header.last_line
    body = text.split("\n", lines[is_body][0] - 1)[-1] if is_body.any() else ""
    types, mark = _column_types(first_rows, names, max(len(names), widths[is_body].max(initial=0)), hints)
    grid = _read_csv(body, separator, quoting, types, mark).set_axis(lines[is_body])

    # pandas fills short rows, and has been given columns enough for the longest.
    needed = max((place + 1 for place, name in enumerate(names) if name), default=len(names))
    extra = grid.columns[needed if hints.prose else len(names) :]
    too_long = np.broadcast_to(~blank_rows(as_text(grid[place]) for place in extra), len(grid))
    spilt = int(grid.index[too_long][0]) if hints.prose and too_long.any() else None
    if spilt:  # documents in the last column need no quotation marks
        pieces = grid.iloc[too_long, needed - 1 :].fillna("").to_numpy()
        grid = grid.iloc[:, :needed].astype(object)
        grid.iloc[too_long, -1] = [separator.join(row).rstrip(separator) for row in pieces]
    is_uneven = (widths[is_body] < needed) | (too_long & (not spilt))
    uneven = dict(zip(grid.index[is_uneven], widths[is_body][is_uneven], strict=True))
    table = table_under(header, grid, lines, file, hints, uneven)
    return replace(table, separator=separator, mark=mark, spilt=spilt)


def _read_csv(text: str, separator: str, quoting: bool, types: list[Any], mark: Mark | None) -> Frame:
    """A column whose first rows looked like numbers is read again as text if the rest does not."""
    import pandas as pd

    try:
        frame = pd.read_csv(
            io.BytesIO(b"\n" + text.encode(errors="replace")),  # with no empty cell, pandas makes '01' into 1
            sep=separator,
            quoting=csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE,
            skipinitialspace=quoting or separator == WHITESPACE,
            decimal=mark or "\x01",
            names=range(len(types)),
            dtype=dict(enumerate(types)),
            na_values={place: MISSING_NUMBERS for place, kind in enumerate(types) if kind is float},
            keep_default_na=False,
            skip_blank_lines=False,
        )
    except ValueError:
        if float not in types:
            raise
        return _read_csv(
            text, separator, quoting, [object if kind is float else kind for kind in types], mark
        )
    return frame[1:]


def _column_types(rows: list[Row], names: Row, width: int, hints: Hints) -> tuple[list[Any], Mark | None]:
    """The quickest type in which pandas can read each column with no loss, and the floats' decimal mark."""
    categorical = set(map(plain_name, hints.categorical))
    types: list[Any] = [object] * width
    numbers = {}
    for place, (name, column) in enumerate(zip(names, zip_longest(*rows, fillvalue=""), strict=False)):
        known = set(filled(column))
        may_be_codes = len(set(map(len, known))) == 1 or categorical & {
            plain_name(name or unnamed(place)),
            str(place + 1),
        }
        if len(known) < SAMPLE_ROWS / 4:
            types[place] = object if hints.prose else "category"
        elif not (may_be_codes or hints.prose) and all(map(PLAIN_NUMBER.fullmatch, known)):
            types[place], numbers[place] = float, known
    return types, (hints.mark or mark_shown(chain(*numbers.values()))) if numbers else None


def first_lines(text: str) -> list[str]:
    """Enough lines to judge a file by."""
    return text[: 2**20].split("\n")[:SAMPLE_ROWS]


def lone_header(text: str, names: Collection[str]) -> tuple[int, str] | None:
    """The line, from 0, that is the header of a single column, and which of these names it holds."""
    lines = [line.strip('" ') for line in first_lines(text)[:MOST_TITLES]]
    wanted = set(map(plain_name, names))
    for place, (above, name) in enumerate(zip(["", *lines], lines, strict=False)):
        if plain_name(name) in wanted and (not above or above.startswith(("#", "```", "sep="))):
            below = re.split("[,;|\t]", next(filter(None, lines[place + 1 :]), ""))
            is_title = len(below) > 1 and plain_name(name) in (plain_name(cell.strip('" ')) for cell in below)
            return None if is_title else (place, name)
    return None


def _find_separator(text: str, file: object, hints: Hints) -> tuple[str, str]:
    """The text, with any lines that only settle the separator made empty; and the separator."""
    if len(hints.names) == 1 and (found := lone_header(text, hints.names)):
        *above, table = text.split("\n", found[0])
        if any(above):
            remark(f"{file}: the table starts on line {len(above) + 1}; what is above is read as a title.")
        return "\n" * len(above) + table, ONE_COLUMN
    if hint := EXCEL_HINT.match(text):
        return text[hint.end() - 1 :], hints.separator or hint[1]
    return text, hints.separator or _best_separator(first_lines(text), whitespace=not hints.prose)


def _best_separator(lines: list[str], whitespace: bool) -> str:
    """The one that gives the most rows one width. Titles, decimal commas and prose mislead `csv.Sniffer`."""
    gap = lines.index("") if "" in lines else len(lines)
    lines = lines[gap:] if gap < sum(map(bool, lines[gap:])) else lines  # below a short first paragraph
    fits = {separator: _fit(csv_reader(lines, separator)) for separator in SEPARATORS}
    fits["\t"] = max(fits["\t"], _fit(line.split("\t") for line in lines))
    best = max(fits, key=fits.__getitem__)
    spaced = (line.replace("\t", " ").strip(" ") for line in lines)
    if not whitespace or (fit := _fit(csv_reader(spaced, WHITESPACE))) < max(0.6, fits[best]):
        return best

    def is_usual(pattern: str | re.Pattern[str]) -> bool:
        return 2 * sum(bool(re.search(pattern, line)) for line in lines) > sum(map(bool, lines))

    if best == "\t":
        return WHITESPACE if fit > fits[best] or is_usual(SPACED_NUMBERS) else best
    return WHITESPACE if fit > fits[best] and not is_usual(r"[;|]|\D,|,\D") else best


def _fit(rows: Iterable[Row]) -> float:
    """The largest share of the rows that have one width, above 1."""
    widths = Counter(len(row) for row in rows if any(row))
    return max((count / widths.total() for width, count in widths.items() if width > 1), default=0.0)


def _has_row_names(rows: list[Row], width: int, separator: str, hints: Hints) -> bool:
    """R's `write.table` numbers or names the rows, in a column that the header lacks."""
    rows = rows[:MOST_TITLES]
    if len(rows) < 2 or any(len(row) != width + 1 for row in rows) or not any(row[-1] for row in rows):
        return False
    if separator in (WHITESPACE, "\t") and not hints.prose:
        return len({row[0] for row in rows}) == len(rows)
    return all(row[0] == str(number) for number, row in enumerate(rows, 1))
