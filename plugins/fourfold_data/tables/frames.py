"""pandas' data frames as tables, and the file in which a run keeps one."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from fourfold import InputError
from fourfold_data.numbering import numbered
from fourfold_data.tables.table import Column, NumberColumn, Table, check_size, spell, unnamed
from fourfold_data.tables.workbooks import check_unpacked_size

STORED_FRAME = ".npz"


def table_of_frame(frame: Any, file: object = "the data frame") -> Table:
    """A frame's columns, without its index. Numbers are never turned into text and parsed again."""
    if not len(frame.columns):
        raise InputError("this has no columns", "Is it the right one?", file=file)
    check_size(len(frame), len(frame.columns), file)
    names = (" ".join(str(name).split()) or unnamed(place) for place, name in enumerate(frame.columns))
    columns = [_column(name, series) for name, (_, series) in zip(names, frame.items(), strict=True)]
    return Table.of(file, columns, np.arange(len(frame)) + 1)


def _column(name: str, series: Any) -> Column:
    if series.dtype.kind in "iuf":
        return _number_column(name, series.to_numpy(float, na_value=np.nan))
    try:
        codes, values = series.factorize(use_na_sentinel=False)
    except TypeError:  # such as lists
        codes, values = series.map(str).factorize()
    cells = [
        "" if is_missing else spell(value) for value, is_missing in zip(values, values.isna(), strict=True)
    ]
    cells, merged = numbered(cells)  # spelling can make two values alike
    return Column(name, cells, merged[codes], series.dtype.name == "category")


def _number_column(name: str, values: Any) -> Column:
    known = values[np.isfinite(values)]
    return NumberColumn.of(name, values, [spell(value) for value in known[:20].tolist()])


def table_bytes(table: Table) -> bytes:
    """A table as numpy's archive: for each column its numbers, or else its codes and, as JSON, its cells."""
    about = [(column.name, column.cells, column.categorical) for column in table.columns]
    arrays = [column.values if isinstance(column, NumberColumn) else column.codes for column in table.columns]
    file = io.BytesIO()
    np.savez(file, *arrays, columns=np.frombuffer(json.dumps(about).encode(), np.uint8))
    return file.getvalue()


def load_table(path: Path) -> Table:
    """The reverse of `table_bytes`."""
    try:
        check_unpacked_size(path)
        columns = []
        with np.load(path) as archive:
            for place, (name, cells, categorical) in enumerate(json.loads(archive["columns"].tobytes())):
                array = archive[f"arr_{place}"]
                is_numbers = array.dtype.kind == "f"
                columns.append(
                    _number_column(name, array) if is_numbers else Column(name, cells, array, categorical)
                )
            return Table.of(path, columns, np.arange(len(archive["arr_0"])) + 1)
    except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile):
        cause = "this is not a data frame that Fourfold stored"
        raise InputError(cause, "Give a table, such as a CSV file.", file=path) from None
