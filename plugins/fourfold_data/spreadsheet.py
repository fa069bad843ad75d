"""The options that tasks share for reading a user's table."""

from collections.abc import Collection
from typing import Literal

from fourfold_data.dataset import Dataset
from fourfold_data.sheets import Sheet, read_sheet

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}


class SheetDataset(Dataset, base=True):
    """A dataset that reads CSV, TSV and ARFF."""

    target: str | None = None
    """The column to predict: its name, or its number from 1."""
    separator: Literal["comma", "semicolon", "tab", "bar", "space"] | None = None
    """What is between the cells. By default, whichever fits the file."""
    header: bool | None = None
    """Whether the first row names the columns. By default, it does if it is unlike the rows below."""

    def sheet(
        self,
        text: str,
        file: object,
        names: Collection[str | None],
        *,
        prose: bool = False,
        separator: str | None = None,
        header: bool | None = None,
    ) -> Sheet:
        """A table whose header, if it has one, should hold these names. Options outrank the arguments."""
        expected = {name for name in names if name and not name.isdecimal()}
        separator = SEPARATORS[self.separator] if self.separator else separator
        header = header if self.header is None else self.header
        return read_sheet(text, file, separator=separator, header=header, expected=expected, prose=prose)
