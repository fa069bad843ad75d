"""What pandas does not say of delimited text: where rows start, their widths, and stray quotation marks."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from fourfold import InputError, Ints

LINE = re.compile(r".*\n|.+")
LONGEST_CELL = 2**26


def csv_reader(lines: Iterable[str], separator: str, **dialect: Any) -> Any:
    """Python's reader, set to cut lines into cells just as pandas will."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **dialect)


def has_quoting(text: str, separator: str) -> bool:
    """Most TSV files quote nothing, so there the marks quote only if they all do so properly."""
    if separator == "\t" and '"' in text:
        try:
            deque(rows_of(text, None, separator, True), maxlen=0)
        except InputError:
            return False
    return '"' in text


def measure_rows(text: str, file: object, separator: str, quoting: bool) -> tuple[Ints, Ints]:
    """The line on which each row starts, and how many cells it has."""
    others = bytes(set(range(256)) - set(f"{separator}\n{chr(34) if quoting else ''}".encode()))
    marks = text.encode(errors="replace").translate(None, others).replace(b'""', b"")
    if b'"' in marks or separator == " ":  # a cell may hold separators, so counting them will not do
        pairs = ((line, len(row)) for line, row in rows_of(text, file, separator, quoting))
        lines, widths = np.fromiter(pairs, (np.int64, 2)).T
        return lines, widths
    ends = np.flatnonzero(np.frombuffer(marks + b"\n" * (text[-1:] not in "\n"), np.uint8) == ord("\n"))
    return np.arange(len(ends)) + 1, np.diff(ends, prepend=-1)


def rows_of(text: str, file: object, separator: str, quoting: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line, and its cells."""
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')  # `csv` allows none after a closing mark
    lines = (padding.sub('"', found[0]) if '" ' in found[0] else found[0] for found in LINE.finditer(text))
    first_rows = csv_reader((found[0] for found in islice(LINE.finditer(text), 300)), separator)
    reader = csv_reader(lines, separator, strict=True, quotechar='"' if quoting else None)
    line, known = 1, set[tuple[int, str]]()
    try:
        for row in reader:
            if reader.line_num > line:
                known.update(pair for other in first_rows for pair in enumerate(other) if pair[1])
                if _swallows_rows(row, separator, known):
                    raise csv.Error
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "a quotation mark opens a cell and does not close it"
        remedy = 'Put the whole cell in quotation marks, and write each mark inside it twice ("").'
        if "limit" in str(error):
            cause, remedy = f"a cell is longer than {LONGEST_CELL:,} characters", "Is it the right file?"
        raise InputError(cause, remedy, file=file, line=line) from None


def _swallows_rows(row: list[str], separator: str, known: set[tuple[int, str]]) -> bool:
    """Two stray marks can close each other. Then the first and last lines between them look like rows."""
    lines = separator.join(row).split("\n")
    return all(
        len(parts) == len(row) > 1 and 2 * len(known.intersection(enumerate(parts))) >= len(row)
        for parts in (lines[0].split(separator), lines[-1].split(separator))
    )
