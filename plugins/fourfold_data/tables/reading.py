"""Reading a user's table, as people and programs save them."""

import re
from dataclasses import replace
from itertools import islice
from operator import itemgetter

import numpy as np

from fourfold import InputError, Ints, Source, remark
from fourfold_data.numbering import numbered
from fourfold_data.tables.arff import ARFF, read_arff
from fourfold_data.tables.bulk import read_body
from fourfold_data.tables.delimited import (
    ONE_COLUMN,
    SAMPLE_RECORDS,
    Record,
    best_separator,
    has_quoting,
    read_records,
)
from fourfold_data.tables.frames import STORED_FRAME, load_table
from fourfold_data.tables.json_lines import is_json, read_json
from fourfold_data.tables.layout import MOST_MARGIN, Head, Hints, count_notes, find_head, lone_header
from fourfold_data.tables.table import Column, Table, check_size, rows_without, unnamed
from fourfold_data.tables.totals import repeated_headers, subtotals, totals
from fourfold_data.tables.workbooks import WORKBOOKS, workbook_records

EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)  # around a table that was copied from a page
NEEDS_QUOTES = "Mend this row: a cell that holds the separator needs quotation marks."
LONG_TEXT = 2**16  # characters that repay importing pandas


def text_of(source: Source) -> str | None:
    """A source's text, or None if it is a workbook or a stored data frame."""
    if source.path and source.path.suffix.lower() in {*WORKBOOKS, STORED_FRAME}:
        return None
    text = plain_text(source.text(), source)
    return FENCE.sub("", text) if text.startswith("```") else text


def source_suffixes(source: Source) -> set[str]:
    """The endings of a source's name, in lower case."""
    return set(map(str.lower, source.path.suffixes if source.path else ()))


def plain_text(text: str, file: object) -> str:
    """A text without the byte-order marks of files that were joined. A picture or the like is refused."""
    if (place := text.find("\0")) >= 0:
        cause, line = "this is not plain text: it holds a NUL character", text.count("\n", 0, place) + 1
        raise InputError(cause, "Save it as text or CSV, in UTF-8.", file=file, line=line)
    return text.replace("\ufeff", "")


def read_table(source: Source, text: str | None, hints: Hints) -> Table:
    """The table in a source, whose `text_of` is given."""
    file = source.path or source
    if text is None:
        assert source.path
        if source.path.suffix.lower() == STORED_FRAME:
            return load_table(source.path)
        records = workbook_records(source.path, hints.sheet)
        return _of_records(records, _head(records[:SAMPLE_RECORDS], file, None, hints), file, None, hints)
    if ARFF.match(text):
        return read_arff(text, file)
    return (
        read_json(text, file)
        if is_json(text) or ".jsonl" in source_suffixes(source)
        else _read_delimited(text, file, hints)
    )


def _read_delimited(text: str, file: object, hints: Hints) -> Table:
    text, separator = _separator(text, file, hints)
    quoting = has_quoting(text, separator)
    records = read_records(text, file, separator, quoting)
    sample = list(islice(records, SAMPLE_RECORDS))
    head = _head(sample, file, separator, hints)
    line_count = text.count("\n") + 1
    check_size(line_count, len(head.names), file)
    if len(sample) == SAMPLE_RECORDS and len(text) > LONG_TEXT and not hints.prose:
        body, last = sample[head.first :], _last_records(text, line_count, separator, quoting)
        notes = count_notes(last, len(head.names), hints)
        if len(last) > notes:
            rows = np.arange(last[-1 - notes].line + 1 - body[0].line)
            if columns := read_body(text, len(rows), body, head.names, separator, quoting, hints):
                _tell_of_notes(last, notes, file)
                places, height = rows + body[0].place, last[-1].line - body[0].line + body[0].place + 1
                return _tidied(columns, rows + body[0].line, places, height, head, file, separator, hints)
    return _of_records([*sample, *records], head, file, separator, hints)


def _separator(text: str, file: object, hints: Hints) -> tuple[str, str]:
    """The text with the lines above its table blanked, if they settle its separator; and the separator."""
    if len(hints.names) == 1 and (found := lone_header(text, hints.names)):
        *above, table = text.split("\n", found[0])
        if any(above):
            remark(f"{file}: the table starts on line {len(above) + 1}; what is above is read as a title.")
        return "\n" * len(above) + table, ONE_COLUMN
    if hint := EXCEL_HINT.match(text):
        return text[hint.end() - 1 :], hints.separator or hint[1]
    return text, hints.separator or best_separator(text, whitespace=not hints.prose)


def _head(sample: list[Record], file: object, separator: str | None, hints: Hints) -> Head:
    if not sample:
        raise InputError("this is empty", "Is it the right file?", file=file)
    check_size(1, max(len(record.cells) for record in sample), file)
    return find_head(sample, file, separator, hints)


def _last_records(text: str, line_count: int, separator: str, quoting: bool) -> list[Record]:
    """The records on the last lines, or none if those start inside a quoted cell."""
    lines = text[-LONG_TEXT * 16 :].split("\n")[1:][-2 * MOST_MARGIN :]
    try:
        records = list(read_records("\n".join(lines), None, separator, quoting))
    except InputError:
        return []
    if any("\n" in cell for record in records for cell in record.cells):
        return []
    return [record._replace(line=record.line + line_count - len(lines)) for record in records[-MOST_MARGIN:]]


def _tell_of_notes(records: list[Record], notes: int, file: object) -> None:
    if notes:
        remark(f"{file}: line {records[-notes].line} and what follows are read as notes, and left out.")


def _of_records(
    records: list[Record], head: Head, file: object, separator: str | None, hints: Hints
) -> Table:
    """The table in all of a file's records. Documents in the last column need no quotation marks."""
    width, body, spilt = len(head.names), records[head.first :], None
    needed = max((place + 1 for place, name in enumerate(head.names) if name), default=width)
    notes = count_notes(body[-MOST_MARGIN:], width, hints)
    _tell_of_notes(body, notes, file)
    body = body[: len(body) - notes]
    rows = [record.cells for record in body]
    for place in (place for place, cells in enumerate(rows) if not len(cells) == needed == width):
        line, _, cells = body[place]
        if hints.prose and separator and any(cells[needed:]):
            cells = (*cells[: needed - 1], separator.join(cells[needed - 1 :]).rstrip(separator))
            spilt = spilt or line
        if len(cells) < needed or any(map(str.strip, cells[width:])):
            cause = f"this row has {len(cells)} cells, not {width}"
            raise InputError(cause, NEEDS_QUOTES, file=file, line=line)
        rows[place] = cells + ("",) * (width - len(cells))
    columns = [
        Column(name, *numbered(map(str.strip, map(itemgetter(place), rows))))
        for place, name in enumerate(head.names)
    ]
    lines, places = (np.array([record[field] for record in body], np.int64) for field in (0, 1))
    table = _tidied(columns, lines, places, records[-1].place + 1, head, file, separator, hints)
    return replace(table, spilt=spilt)


def _tidied(
    columns: list[Column],
    lines: Ints,
    places: Ints,
    end: int,
    head: Head,
    file: object,
    separator: str | None,
    hints: Hints,
) -> Table:
    """The table with a name for each column, and without the rows that are no data."""
    columns = [column for column in columns if column.name or any(column.cells) or not head.headed]
    while not head.headed and columns and not any(columns[-1].cells):
        columns.pop()
    if not columns:
        raise InputError("this is empty", "Is it the right file?", file=file)
    columns = [replace(column, name=column.name or unnamed(place)) for place, column in enumerate(columns)]
    table = Table(file, columns, lines, places - head.place, end - head.place, head.headed, separator)
    table = table.without(rows_without([""], columns))
    table = table.without(repeated_headers(table, head.names), "repeats of the header")
    if not hints.prose:
        table = table.without(subtotals(table.columns[0]), "subtotals")
    return table.without(totals(table, hints.questions or hints.prose), "totals")
