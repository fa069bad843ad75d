"""Reading a user's table: each format becomes a pandas data frame."""

import io
import json
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from fourfold import InputError, Source, remark, suggest
from fourfold_data.spelling import loose
from fourfold_data.tables.arff import ARFF, read_arff
from fourfold_data.tables.delimited import read_delimited
from fourfold_data.tables.header import SAMPLE_ROWS, Hints, find_header
from fourfold_data.tables.table import Table, cells, check_size, holds_numbers, spell
from fourfold_data.tables.tidying import table_under

WORKBOOKS, STORED_FRAME = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}, ".npz"
LARGEST_UNPACKED = 2**30  # bytes
FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)  # around a table that was copied from a page
JSON = re.compile(r'\s*+(\[\s*+)?\{\s*+"(?:[^"\\\n]|\\.)*+"\s*+:')  # an object, or a list of them
JSON_SHAPE = 'Put one object on each line, such as {"text": "see you", "label": "ham"}.'


def read_table(source: Source, text: str | None, hints: Hints) -> Table:
    """The table in a source, whose `text_of` is given."""
    file = source.path or source
    if text is None:
        assert source.path
        is_frame = source.path.suffix.lower() == STORED_FRAME
        return _load_frame(source.path) if is_frame else _read_workbook(source.path, hints)
    if ARFF.match(text):
        return read_arff(text, file)
    if JSON.match(text) or ".jsonl" in source_suffixes(source):
        return _read_json(text, file)
    return read_delimited(text, file, hints)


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


def _read_workbook(path: Path, hints: Hints) -> Table:
    import pandas as pd

    sheet = _find_sheet(path, hints.sheet)
    check_size(sheet.total_height + 1, sheet.width, path)
    rows = dict(enumerate(sheet.to_python(), sheet.start[0] + 1))
    spelt = ((line, list(map(spell, row))) for line, row in rows.items())
    header = find_header(dict(islice((pair for pair in spelt if any(pair[1])), SAMPLE_ROWS)), path, hints)
    grid = pd.DataFrame(list(rows.values()), list(rows), dtype=object).loc[header.last_line + 1 :]
    return table_under(header, grid.infer_objects(), np.arange(max(rows)) + 1, path, hints, {})


def _find_sheet(path: Path, name: str | None) -> Any:
    """The sheet with this name, or else the first visible sheet that holds a table."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_unpacked_size(path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(path.read_bytes()))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        if name and len(book.sheet_names) > 1:
            names = [other for other in book.sheet_names if loose(other) == loose(name)]
        sheets = [book.get_sheet_by_name(one, load_merged_cells=False) for one in names]
    except (CalamineError, OSError, zipfile.BadZipFile) as error:
        raise InputError(f"cannot read this workbook: {error}", "Save the sheet as CSV.", file=path) from None
    if name and not names:
        raise InputError(f"{path} has no sheet '{name}'", suggest(name, book.sheet_names), key="sheet")
    if not (sheets := [sheet for sheet in sheets if sheet.end]):
        raise InputError("this is empty", "Is it the right file?", file=path)
    sheet = next((sheet for sheet in sheets if sheet.width > 1), sheets[0])
    if len(sheets) > 1:
        remark(f"{path}: the sheet '{sheet.name}' is read. To read another, set task.sheet.")
    return sheet


def _read_json(text: str, file: object) -> Table:
    """A row for each object, and a column for each key. pandas' `read_json` would not name a bad line."""
    import pandas as pd

    rows, line = dict[int, dict[str, Any]](), 1
    try:
        is_list = text.lstrip().startswith("[")
        entries: list[Any] = json.loads(text) if is_list else text.split("\n")
        for line, entry in enumerate(entries, 1):
            if is_list or entry.strip():
                rows[line] = dict(_flattened(entry if is_list else json.loads(entry)))
    except (ValueError, AttributeError, RecursionError) as error:
        cause = f"this is not JSON: {getattr(error, 'msg', 'a row must be an object, not nested too deeply')}"
        raise InputError(cause, JSON_SHAPE, file=file, line=line + getattr(error, "lineno", 1) - 1) from None
    counts = Counter(name for row in rows.values() for name in row)
    names = sorted(counts, key=lambda name: 2 * counts[name] > len(rows))  # a rare key is no default target
    check_size(len(rows), len(names), file)
    table = Table.of_cells(pd.DataFrame(list(rows.values()), columns=names, dtype=object), file)
    return replace(
        table, frame=table.frame.set_axis(np.array(list(rows)) - 1), lines=np.arange(max(rows)) + 1
    )


def _flattened(row: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """An object's keys and values. A nested key is called like `user.age`."""
    for key, value in row.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            cell = " ".join(map(spell, value)) if isinstance(value, list | dict) else spell(value)
            yield (
                prefix + key.strip(),
                cell.encode(errors="replace").decode(),
            )  # JSON can spell half a character


def frame_table(frame: Any, file: object = "the data frame") -> Table:
    """The table of a user's data frame. Its numbers are never turned into text and parsed again."""
    table = Table.of_cells(frame, file)
    pairs = zip(table.names, frame.dtypes, strict=True)
    return replace(table, categorical=[name for name, kind in pairs if kind.name == "category"])


def table_bytes(table: Table) -> bytes:
    """A table as numpy's archive: for each column its numbers, or else its codes and, as JSON, its cells."""
    columns, file = [table[name] for name in table.names], io.BytesIO()
    about = [(column.name, cells(column), column.name in table.categorical) for column in columns]
    arrays = [column.to_numpy(float) if holds_numbers(column) else column.array.codes for column in columns]
    np.savez(file, *arrays, columns=np.frombuffer(json.dumps(about).encode(), np.uint8))
    return file.getvalue()


def _load_frame(path: Path) -> Table:
    """The reverse of `table_bytes`."""
    try:
        _check_unpacked_size(path)
        with np.load(path) as archive:
            about, columns = json.loads(archive["columns"].tobytes()), {}
            for place, (name, distinct, _) in enumerate(about):
                array = archive[f"arr_{place}"]
                columns[name] = array if array.dtype.kind == "f" else np.array(distinct, object)[array]
        return Table.of_cells(
            columns, path, categorical=[name for name, _, is_declared in about if is_declared]
        )
    except (OSError, EOFError, ValueError, LookupError, TypeError, zipfile.BadZipFile):
        cause = "this is not a data frame that Fourfold stored"
        raise InputError(cause, "Give a table, such as a CSV file.", file=path) from None


def _check_unpacked_size(path: Path) -> None:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST_UNPACKED:
                cause = f"this is larger than the limit of {LARGEST_UNPACKED:,} bytes"
                raise InputError(cause, "Is it the right file?", file=path)
