"""What tasks share for reading a user's table."""

from dataclasses import replace
from typing import Literal

from fourfold import InputError, Source
from fourfold_data.dataset import Dataset
from fourfold_data.tables.delimited import Hints, read_delimited
from fourfold_data.tables.sheets import Sheet
from fourfold_data.tables.weka import ARFF, read_arff

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}


class SheetDataset(Dataset, base=True):
    """A dataset that reads CSV, TSV and ARFF."""

    target: str | None = None
    """The column to predict: its name, or its number from 1."""
    separator: Literal["comma", "semicolon", "tab", "bar", "space"] | None = None
    """What is between the cells. By default, whichever fits the file."""
    header: bool | None = None
    """Whether the first row names the columns. By default, it does if it is unlike the rows below."""
    missing: list[str] | str = []  # noqa: RUF012
    """What stands for a missing value, beside an empty cell, ?, NA, N/A, NaN and null."""

    def sheet(self, text: str, file: object, hints: Hints) -> Sheet:
        """The table in a text. The task's options outrank the hints."""
        if self.separator:
            hints = replace(hints, separator=SEPARATORS[self.separator])
        if self.header is not None:
            hints = replace(hints, header=self.header)
        sheet = read_arff(text, file) if ARFF.match(text) else read_delimited(text, file, hints)
        return replace(sheet, columns=[column.blanking(listed(self.missing)) for column in sheet.columns])


def listed(option: list[str] | str) -> list[str]:
    """An option that takes one name or several."""
    return [option] if isinstance(option, str) else option


def names_among(*options: str | None) -> list[str]:
    """The options that give a column by its name, and not by its number."""
    return [option for option in options if option and not option.isdecimal()]


def text_of(source: Source) -> str:
    """A source's text. A workbook, a picture or the like is refused."""
    try:
        text = source.text()
    except InputError:
        _refuse_workbook(source)
        raise
    if (place := text.find("\0")) >= 0:
        _refuse_workbook(source)
        cause, line = "this is not plain text: it holds a NUL character", text.count("\n", 0, place) + 1
        raise InputError(cause, "Save it as text or CSV, in UTF-8.", file=source, line=line)
    return text.replace("\ufeff", "")  # files that were joined each bring a byte-order mark


def _refuse_workbook(source: Source) -> None:
    if source.path and source.path.suffix.lower() in WORKBOOKS and source.path.exists():
        raise InputError("this is a spreadsheet's workbook", "Save the sheet as CSV, in UTF-8.", file=source)
