"""Delimited text, cut into records: which separator it has, and whether its quotation marks quote."""

import csv
import re
from collections import Counter
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from fourfold import InputError

SEPARATORS = "\t;|, "  # where two fit equally well, the earlier: decimal commas fit a comma too
SAMPLE_RECORDS = 300
SAMPLE_CHARACTERS = 2**20
LONGEST_CELL = 2**26
MOST_COLUMNS = 100_000
EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)


class Records(NamedTuple):
    """The records that are not empty, and the line on which each starts."""

    cells: list[list[str]]
    lines: list[int]
    separator: str


def read_records(text: str, file: object, separator: str | None = None, *, spaces: bool = True) -> Records:
    """Cut text into records. Without `spaces`, a space is never taken for the separator."""
    if "\0" in text:
        remedy = "Save a spreadsheet as CSV first."
        raise InputError("this is not a text file", remedy, file=file)
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    if hint := EXCEL_HINT.match(text):
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    separator = separator or _separator(text[:SAMPLE_CHARACTERS].split("\n")[: 2 * SAMPLE_RECORDS], spaces)
    try:
        records = _cut(text, file, separator, csv.QUOTE_MINIMAL)
        _check_quotes(records, file)
    except InputError:
        if separator != "\t":
            raise
        records = _cut(text, file, separator, csv.QUOTE_NONE)  # most TSV files quote nothing
    if max(map(len, records.cells), default=0) > MOST_COLUMNS:
        raise InputError(f"there are over {MOST_COLUMNS:,} columns", "Is it the right file?", file=file)
    return records


def _separator(sample: list[str], spaces: bool) -> str:
    """The separator that cuts the most records into the same number of cells."""

    def fit(separator: str, quoting: int) -> float:
        widths = Counter[int]()
        with suppress(csv.Error):
            reader = csv.reader(
                sample,
                delimiter=separator,
                skipinitialspace=True,
                quoting=quoting,  # type: ignore[arg-type]
            )
            widths.update(len(cells) for cells in islice(reader, SAMPLE_RECORDS) if any(cells))
        total = widths.total()
        return max((count / total for width, count in widths.items() if width > 1), default=0.0)

    fits = {
        separator: fit(separator, csv.QUOTE_MINIMAL) for separator in SEPARATORS if spaces or separator != " "
    }
    fits["\t"] = max(fits["\t"], fit("\t", csv.QUOTE_NONE))
    by_spaces = fits.pop(" ", 0)
    best = max(fits, key=fits.__getitem__)
    return " " if not fits[best] and by_spaces == 1 else best


def _cut(text: str, file: object, separator: str, quoting: int) -> Records:
    if quoting == csv.QUOTE_NONE or (separator != " " and '"' not in text):  # several times as fast
        rows = [line.split(separator) for line in text.split("\n")]
        lines = [line for line, cells in enumerate(rows, 1) if any(map(str.strip, cells))]
        return Records([rows[line - 1] for line in lines], lines, separator)
    if separator not in " \t" and '" ' in text:  # padding after a closing mark
        field = rf'((?:^|{re.escape(separator)}) *"(?:[^"]|"")*+")(?: +(?={re.escape(separator)}|$))?'
        text = re.sub(field, r"\1", text, flags=re.MULTILINE)
    source = ((line.strip(" ") if separator == " " else line) + "\n" for line in text.split("\n"))
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True, quoting=quoting)  # type: ignore[arg-type]
    records, line = Records([], [], separator), 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                records.cells.append(cells)
                records.lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            cause = f"a cell is longer than {LONGEST_CELL:,} characters"
            raise InputError(cause, "Is it the right file?", file=file, line=line) from None
        raise _stray_quote(file, line) from None
    return records


def _check_quotes(records: Records, file: object) -> None:
    """Refuse a quoted cell that has swallowed whole records: two stray marks can close each other."""
    cells, lines, separator = records
    known = {pair for row in cells[:SAMPLE_RECORDS] for pair in enumerate(row) if pair[1]}

    def is_record(line: str, width: int) -> bool:
        parts = line.split(separator)
        return len(parts) == width > 1 and 2 * len(known.intersection(enumerate(parts))) >= width

    for row, (line, following) in zip(cells, pairwise([*lines, 0]), strict=True):
        inner = separator.join(row).split("\n") if following != line + 1 else []
        if len(inner) > 1 and is_record(inner[0], len(row)) and is_record(inner[-1], len(row)):
            raise _stray_quote(file, line)


def _stray_quote(file: object, line: int) -> InputError:
    remedy = 'Put the whole cell in quotation marks, and write each mark inside it twice ("").'
    return InputError("a quotation mark opens a cell and does not close it", remedy, file=file, line=line)
