"""The rows of a table as a program gives them: an array, a Series, or a list of tuples or mappings."""

from collections.abc import Mapping
from typing import Any

from fourfold import InputError


def as_frame(rows: Any, inputs: list[str], layouts: list[list[str]]) -> Any:
    """A data frame of the rows. If their columns have no names, they get the first layout that fits."""
    import pandas as pd

    if isinstance(rows, Mapping | pd.Series) and set(inputs) <= set(rows.keys()):
        is_one_row = all(map(pd.api.types.is_scalar, dict(rows).values()))
        rows = [dict(rows)] if is_one_row else rows
    elif isinstance(rows, pd.Series):
        rows = rows.tolist()
    frame = pd.DataFrame(rows).infer_objects()
    if not frame.columns.equals(pd.RangeIndex(width := len(frame.columns))):
        return frame
    for names in layouts:
        if len(names) == width:
            return frame.set_axis(names, axis="columns")
    cause = f"each item has {width} values, and the agent needs {len(inputs)}"
    raise InputError(cause, f"Give a row for each item, with these: {', '.join(inputs[:30])}.")
