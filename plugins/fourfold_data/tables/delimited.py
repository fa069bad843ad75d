"""Delimited text: which separator it has, and how it is cut into records."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from fourfold import InputError

SEPARATORS = "\t;,|"  # where two fit equally well, the earlier: decimal commas fit a comma too
WHITESPACE = " "  # as a separator, any run of spaces and tabs
ONE_COLUMN = "\t"  # as the separator, it leaves the commas of sentences and decimals alone
SAMPLE_RECORDS, SAMPLE_CHARACTERS = 300, 2**20
LONGEST_CELL = 2**26
SPACED_NUMBERS = re.compile(r"(?:^|\t) *[-+.\d]+(?: {2,}[-+.\d]+|(?: [-+.\d]+)* [-+]?\d*\.\d*) *(?:\t|  |$)")


class Record(NamedTuple):
    """A row that is not empty."""

    line: int  # on which it starts
    place: int  # among all the file's rows, from 0. A quoted cell can give one row several lines.
    cells: tuple[str, ...]


def first_lines(text: str) -> list[str]:
    """Enough lines to judge a file by."""
    return text[:SAMPLE_CHARACTERS].split("\n")[: 2 * SAMPLE_RECORDS]


def best_separator(text: str, *, whitespace: bool) -> str:
    """The separator that cuts the most records into the same number of cells.

    `csv.Sniffer` will not do: titles, decimal commas and the commas of sentences all mislead it.
    """
    lines = first_lines(text)
    gap = lines.index("") if "" in lines else len(lines)
    lines = lines[gap:] if gap < sum(map(bool, lines[gap:])) else lines  # below a short first paragraph
    fits = {separator: _fit(_reader(lines, separator)) for separator in SEPARATORS}
    fits["\t"] = max(fits["\t"], _fit(line.split("\t") for line in lines))
    best = max(fits, key=fits.__getitem__)
    if not whitespace or (fit := _fit(_reader(lines, WHITESPACE))) < max(0.6, fits[best]):
        return best

    def is_usual(pattern: str | re.Pattern[str]) -> bool:
        return 2 * sum(bool(re.search(pattern, line)) for line in lines) > sum(map(bool, lines))

    if best == "\t":
        return WHITESPACE if fit > fits[best] or is_usual(SPACED_NUMBERS) else best
    return WHITESPACE if fit > fits[best] and not is_usual(r"[;|]|\D,|,\D") else best


def has_quoting(text: str, separator: str) -> bool:
    """Most TSV files quote nothing, so there the marks quote only if they all do so properly."""
    if separator == "\t" and '"' in text:
        try:
            deque(_quoted_rows(text, None, separator), maxlen=0)
        except InputError:
            return False
    return '"' in text


def read_records(text: str, file: object, separator: str, quoting: bool) -> Iterator[Record]:
    """The records of a text, each when it is asked for."""
    if quoting or separator == WHITESPACE:
        rows = _quoted_rows(text, file, separator)
    else:
        rows = enumerate((line.split(separator) for line in _lines(text)), 1)
    return (
        Record(line, place, tuple(row)) for place, (line, row) in enumerate(rows) if any(map(str.strip, row))
    )


def _lines(text: str) -> Iterator[str]:
    """The lines, split a piece at a time, since often only the first few are wanted."""
    start = 0
    while (stop := text.find("\n", start + SAMPLE_CHARACTERS)) >= 0:
        yield from text[start:stop].split("\n")
        start = stop + 1
    yield from text[start:].split("\n")


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    if separator == WHITESPACE:
        lines = (line.replace("\t", " ").strip(" ") for line in lines)
    return csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _fit(rows: Iterable[list[str]]) -> float:
    """The largest share of the rows that have one width, above 1."""
    widths = Counter[int]()
    with suppress(csv.Error):
        widths.update(len(cells) for cells in islice(rows, SAMPLE_RECORDS) if any(cells))
    return max((count / widths.total() for width, count in widths.items() if width > 1), default=0.0)


def _quoted_rows(text: str, file: object, separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator not in "\t " and '" ' in text:  # `csv` allows no spaces after a closing mark
        edge = re.escape(separator)
        text = re.sub(
            rf'((?:^|{edge}) *"(?:[^"]++|"")*+")(?: +(?={edge}|$))?', r"\1", text, flags=re.MULTILINE
        )
    known = {pair for row in _reader(first_lines(text), separator) for pair in enumerate(row) if pair[1]}
    reader, line = _reader(_lines(text), separator, strict=True), 1
    try:
        for cells in reader:
            if reader.line_num > line and _swallows_records(cells, separator, known):
                raise csv.Error
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "a quotation mark opens a cell and does not close it"
        remedy = 'Put the whole cell in quotation marks, and write each mark inside it twice ("").'
        if "limit" in str(error):
            cause, remedy = f"a cell is longer than {LONGEST_CELL:,} characters", "Is it the right file?"
        raise InputError(cause, remedy, file=file, line=line) from None


def _swallows_records(cells: list[str], separator: str, known: set[tuple[int, str]]) -> bool:
    """Two stray marks can close each other. Then the first and last lines between them look like records."""
    lines = separator.join(cells).split("\n")
    return all(
        len(parts) == len(cells) > 1 and 2 * len(known.intersection(enumerate(parts))) >= len(cells)
        for parts in (lines[0].split(separator), lines[-1].split(separator))
    )
