"""Columns that only number the rows."""

import re

import numpy as np

from fourfold_data.spelling import loose, plain_name
from fourfold_data.tables.table import Column, Table, as_text, cells, holds_numbers, unnamed

FEWEST_ROWS = 5  # for a count to be no coincidence
IDENTIFIERS = {"id", "index", "row", "row number", "no", "nr", "#", "unnamed: 0"}
SERIAL = re.compile(r"(\D*)(\d{1,15})(?:\.0+)?")  # 17, or C-017


def has_id_name(column: Column) -> bool:
    """Whether a column is called as row numbers usually are."""
    return (
        column.name == unnamed(0) or (name := plain_name(column.name)) in IDENTIFIERS or name.endswith("id")
    )


def counts_rows(column: Column, table: Table) -> bool:
    """Whether a column only numbers the rows. In a sorted file it would give the class away."""
    if holds_numbers(column):
        values = column.to_numpy(float)
    elif len(cells(column)) == len(table):
        parts = [found for found in map(SERIAL.fullmatch, column) if found]
        if len(parts) < len(table) or len({found[1] for found in parts}) != 1:
            return False
        values = np.array([found[2] for found in parts], float)
    else:
        return False
    steps = np.diff(values)
    if len(table) < 2 or not (values == np.round(values)).all() or not steps.all():
        return False
    is_sorted = bool((steps > 0).all() or (steps < 0).all())
    if is_sorted and len(table) >= FEWEST_ROWS and np.mean(np.abs(steps) == 1) >= 0.7:
        return True  # some rows may have been deleted
    # Shuffled row numbers look just like ranks, so here the name decides.
    if not has_id_name(column) or len(np.unique(values)) < len(table):
        return False
    is_saved_index = table.headed and column.name in (unnamed(0), "Unnamed: 0")
    return is_saved_index or (table.headed and bool(np.ptp(values) < 1.5 * len(table)))


def is_named_identifier(column: Column, table: Table) -> bool:
    """Whether a column is called like `id`, and is different in every row."""
    name, distinct = plain_name(column.name), set(cells(as_text(column)))
    if len(distinct) < len(table):
        return False
    called_so = name in IDENTIFIERS or name.endswith(" id") or column.name.endswith(("Id", "ID"))
    if called_so or (table.headed and column.name == unnamed(0)):
        return not any("." in cell or "," in cell for cell in map(loose, distinct))
    return name.endswith("id") and distinct == set(map(str, range(1, len(table) + 1)))
