"""What the tasks that read a user's table share: their options, and one answer for each row."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator

from fourfold import Bools, Items, Source, attach
from fourfold_data.file_dataset import FileDataset
from fourfold_data.spelling import loose
from fourfold_data.tables.header import Hints
from fourfold_data.tables.reading import STORED_FRAME, frame_table, read_table, table_bytes
from fourfold_data.tables.table import Table, cells, holds_numbers, respelt, rows_with, texts

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}


def _stored(value: Any) -> Any:
    """A scenario names its data by a path, so a data frame is put in a file."""
    if hasattr(value, "columns") and hasattr(value, "dtypes"):
        return attach(f"data-frame{STORED_FRAME}", table_bytes(frame_table(value)))
    return value


TablePath = Annotated[Path, BeforeValidator(_stored)]


class TableDataset(FileDataset, base=True):
    """A dataset that reads CSV and the like, workbooks, JSON Lines, ARFF and data frames."""

    train: TablePath | None = None
    """Your own examples: a file or, in Python, a data frame. They replace the shipped data."""
    test: TablePath | None = None
    """Examples for the measures alone. Without them, some of the training examples are held out."""
    target: str | None = None
    """The column to predict: its name, or its number from 1."""
    separator: Literal["comma", "semicolon", "tab", "bar", "space"] | None = None
    """What is between the cells. By default, whichever fits the file."""
    header: bool | None = None
    """Whether the first row names the columns. By default, it does if it is unlike the rows below."""
    missing: list[str] | str = []  # noqa: RUF012
    """What stands for a missing value, beside an empty cell, ?, NA, N/A, NaN and null."""
    sheet: str | None = None
    """Which of a workbook's sheets to read. By default, the first that holds a table."""

    def items_in(self, table: Table) -> tuple[Items, Bools]:
        """The items in a table without labels, and which rows under its header hold them."""
        raise NotImplementedError

    def asked_table(self, source: Source) -> Table:
        """The table that `fourfold predict` is asked about."""
        raise NotImplementedError

    def frame_items(self, frame: Any) -> tuple[Items, Bools]:
        """The items in a data frame, and which of its rows hold them. A row without inputs holds none."""
        return self.items_in(self._blanked(frame_table(frame)))

    def questions(self, source: Source) -> Items:
        return self.items_in(self.asked_table(self.encoded(source)))[0]

    def questions_by_row(self, source: Source) -> tuple[Items, Bools]:
        if type(self).questions is not TableDataset.questions:  # a subclass reads them in its own way
            return super().questions_by_row(source)
        return self.items_in(self.asked_table(self.encoded(source)))

    def questions_with_columns(self, source: Source) -> tuple[dict[str, Sequence[Any]], Items, Bools]:
        """For `predict --csv`: the source's cells by column, its items, and which rows hold those."""
        table = self.asked_table(self.encoded(source))
        grid = np.full((len(table.names), len(table.lines)), "", object)
        grid[:, table.frame.index] = [texts(table[name]) for name in table.names]
        return dict(zip(table.names, grid.tolist(), strict=True)), *self.items_in(table)

    def table(self, source: Source, text: str | None, hints: Hints) -> Table:
        """The table in a source, whose `text_of` is given. The task's options outrank the hints."""
        separator = SEPARATORS[self.separator] if self.separator else hints.separator
        header = hints.header if self.header is None else self.header
        hints = replace(hints, separator=separator, header=header, sheet=self.sheet)
        return self._blanked(read_table(source, text, hints))

    def _blanked(self, table: Table) -> Table:
        """The table with the cells that `missing` lists made empty."""
        if not (missing := set(map(loose, listed(self.missing)))):
            return table
        frame = table.frame.copy(deep=False)
        for name, column in table.frame.items():
            if holds_numbers(column):
                frame[name] = column.mask(rows_with(column, missing))
            else:
                frame[name] = respelt(
                    column, ("" if loose(cell) in missing else cell for cell in cells(column))
                )
        return replace(table, frame=frame)


def listed(option: list[str] | str) -> list[str]:
    """An option that takes one name or several."""
    return [option] if isinstance(option, str) else option


def names_among(*options: str | None) -> list[str]:
    """The options that give a column by its name, and not by its number."""
    return [option for option in options if option and not option.isdecimal()]
