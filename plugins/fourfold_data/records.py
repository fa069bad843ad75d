"""Delimited text, cut into records: which separator it has, and whether its quotation marks quote."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice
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
    separator = separator or _separator(text[:SAMPLE_CHARACTERS], spaces)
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


def _separator(sample: str, spaces: bool) -> str:
    """The separator that cuts the most records into the same number of cells."""

    def fit(separator: str, quoting: int) -> float:
        widths = Counter[int]()
        with suppress(csv.Error):
            reader = csv.reader(
                io.StringIO(sample),
                delimiter=separator,
                skipinitialspace=True,
                quoting=quoting,  # type: ignore[arg-type]
            )
            widths.update(len(cells) for cells in islice(reader, SAMPLE_RECORDS) if any(cells))
        total = widths.total()
        return max((count / total for width, count in widths.items() if width > 1), default=0.0)

    fits = {separator: fit(separator, csv.QUOTE_MINIMAL) for separator in SEPARATORS}
    fits["\t"] = max(fits["\t"], fit("\t", csv.QUOTE_NONE))
    by_spaces = fits.pop(" ")
    best = max(fits, key=fits.__getitem__)
    return " " if spaces and not fits[best] and by_spaces == 1 else best


def _cut(text: str, file: object, separator: str, quoting: int) -> Records:
    if quoting != csv.QUOTE_NONE and separator != " " and '" ' in text:  # padding after a closing mark
        field = rf'((?:^|{re.escape(separator)}) *"(?:[^"]|"")*+")(?: +(?={re.escape(separator)}|$))?'
        text = re.sub(field, r"\1", text, flags=re.MULTILINE)
    source = (line.strip(" \n") for line in io.StringIO(text)) if separator == " " else io.StringIO(text)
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
    if not lines:
        return
    spanning = [i for i in range(len(lines) - 1) if lines[i + 1] - lines[i] > 1]
    known: set[tuple[int, str]] = set()
    for i in (*spanning, len(lines) - 1):
        for inner in separator.join(cells[i]).split("\n")[1:]:
            if len(parts := inner.split(separator)) == len(cells[i]) > 1:
                known = known or {
                    pair for row in cells[:SAMPLE_RECORDS] for pair in enumerate(row) if pair[1]
                }
                if 2 * len(known.intersection(enumerate(parts))) >= len(parts) and _whole(
                    cells[i], separator
                ):
                    raise _stray_quote(file, lines[i])


def _whole(cells: list[str], separator: str) -> bool:
    """Whether each line of a record has enough separators to be a record itself."""
    return all(line.count(separator) >= len(cells) - 1 for line in separator.join(cells).split("\n") if line)


def _stray_quote(file: object, line: int) -> InputError:
    remedy = 'Put the whole cell in quotation marks, and write each mark inside it twice ("").'
    return InputError("a quotation mark opens a cell and does not close it", remedy, file=file, line=line)
