"""Delimited text, cut into records: which separator it has, and whether its quotation marks quote."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from fourfold import InputError

SEPARATORS = "\t;,|"  # where two fit equally well, the earlier: decimal commas fit a comma too
SAMPLE_RECORDS = 300
SAMPLE_CHARACTERS = 2**20
LONGEST_CELL = 2**26

Record = tuple[int, list[str]]  # the line on which it starts, and its cells


def first_lines(text: str) -> list[str]:
    """Enough lines to judge a file by."""
    return text[:SAMPLE_CHARACTERS].split("\n")[: 2 * SAMPLE_RECORDS]


def best_separator(text: str, *, spaces: bool) -> str:
    """The separator that cuts the most records into the same number of cells.

    `csv.Sniffer` will not do: titles, decimal commas and the commas of sentences all mislead it.
    """
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    sample = _under_title(first_lines(text))
    fits = {separator: _fit(_reader(sample, separator)) for separator in SEPARATORS}
    fits["\t"] = max(fits["\t"], _fit(line.split("\t") for line in sample))
    best = max(fits, key=fits.__getitem__)
    if spaces and fits[best] < 1 and _fit(_reader(map(str.strip, sample), " ")) == 1:
        return " "
    return best


def read_records(text: str, file: object, separator: str) -> Iterator[Record]:
    """The records that are not empty."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    if _needs_unquoting(text, separator):
        records = _unquoted(text, file, separator)
    else:  # several times as fast
        records = enumerate((line.split(separator) for line in text.split("\n")), 1)
    return (record for record in records if any(map(str.strip, record[1])))


def _under_title(lines: list[str]) -> list[str]:
    """The lines below a short first paragraph."""
    gap = lines.index("") if "" in lines else len(lines)
    return lines[gap:] if gap < sum(map(bool, lines[gap:])) else lines


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(rows: Iterable[list[str]]) -> float:
    """The largest share of the rows that have one width, above 1."""
    widths = Counter[int]()
    with suppress(csv.Error):
        widths.update(len(cells) for cells in islice(rows, SAMPLE_RECORDS) if any(cells))
    return max((count / widths.total() for width, count in widths.items() if width > 1), default=0.0)


def _needs_unquoting(text: str, separator: str) -> bool:
    """Most TSV files quote nothing, so there the marks quote only if they all do so properly."""
    if separator == "\t" and '"' in text:
        try:
            deque(_unquoted(text, None, separator), maxlen=0)
        except InputError:
            return False
    return separator == " " or '"' in text


def _unquoted(text: str, file: object, separator: str) -> Iterator[Record]:
    known = {pair for row in _reader(first_lines(text), separator) for pair in enumerate(row) if pair[1]}
    reader, line = _reader(_unpadded_lines(text, separator), separator, strict=True), 1
    try:
        for cells in reader:
            if reader.line_num > line and _swallows_records(cells, separator, known):
                raise _stray_quote(file, line)
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            cause = f"a cell is longer than {LONGEST_CELL:,} characters"
            raise InputError(cause, "Is it the right file?", file=file, line=line) from None
        raise _stray_quote(file, line) from None


def _unpadded_lines(text: str, separator: str) -> Iterator[str]:
    """The lines, without the spaces that `csv` would take for an empty cell or a fault."""
    if separator == " ":
        return (line.strip(" ") + "\n" for line in text.split("\n"))
    if separator != "\t" and '" ' in text:
        edge = re.escape(separator)
        quoted_then_spaces = rf'((?:^|{edge}) *"(?:[^"]++|"")*+")(?: +(?={edge}|$))?'
        text = re.sub(quoted_then_spaces, r"\1", text, flags=re.MULTILINE)
    return (line + "\n" for line in text.split("\n"))


def _swallows_records(cells: list[str], separator: str, known: set[tuple[int, str]]) -> bool:
    """Two stray marks can close each other. Then the first and last lines between them look like records."""

    def is_record(line: str) -> bool:
        parts = line.split(separator)
        return len(parts) == len(cells) > 1 and 2 * len(known.intersection(enumerate(parts))) >= len(cells)

    lines = separator.join(cells).split("\n")
    return is_record(lines[0]) and is_record(lines[-1])


def _stray_quote(file: object, line: int) -> InputError:
    remedy = 'Put the whole cell in quotation marks, and write each mark inside it twice ("").'
    return InputError("a quotation mark opens a cell and does not close it", remedy, file=file, line=line)
