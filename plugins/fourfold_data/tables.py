"""Tasks whose items are the rows of a table."""

from pathlib import Path
from typing import Any, ClassVar, Literal

import numpy as np

from fourfold import InputError, Items, Source, read_text, remark
from fourfold_data.cells import NO_NUMBER, UNFILLED, Mark, is_number
from fourfold_data.corpora import fetch
from fourfold_data.dataset import Examples, as_items
from fourfold_data.dates import Order, days_in, holds_dates, order_shown, spell_day
from fourfold_data.kinds import decimal_mark, holds_numbers, numbers_in
from fourfold_data.sheets import LABEL_NAMES, ONE_COLUMN, Sheet
from fourfold_data.spelling import loose
from fourfold_data.spreadsheet import SheetDataset
from fourfold_data.supervised import ClassificationDataset, RegressionDataset
from fourfold_data.synthetic import pregnancies

MARKS: dict[str | None, Mark] = {"point": ".", "comma": ","}
IDENTIFIERS = {"id", "index", "row", "unnamed: 0"}
PASS_MARK = 10  # out of 20


class Tabular(SheetDataset, base=True):
    """A dataset whose items are records, with a field for each column: a number, or a category's name.

    A missing number is NaN, and a missing category is ''. A date is a number of days since 1970.
    The training file decides each column's kind.
    """

    ignore: list[str] | str = []  # noqa: RUF012
    """Columns to leave out."""
    categorical: list[str] | str = []  # noqa: RUF012
    """Columns that hold categories, though they look like numbers."""
    missing: list[str] | str = []  # noqa: RUF012
    """What stands for a missing value, beside an empty cell, ?, NA, N/A, NaN and null."""
    decimal: Literal["point", "comma"] | None = None
    """The decimal mark. By default, the one that the file's numbers show."""
    dates: Literal["day-first", "month-first"] | None = None
    """How to read 01/02/2024. By default, as the file's other dates show."""

    saves: ClassVar[tuple[str, ...]] = ("names", "label", "numeric", "headed", "mark", "dated")

    def setup(self, task: Any) -> None:
        self.names: list[str] = []  # all the columns of the training file
        self.label, self.headed = "", True
        self.numeric: dict[str, bool] = {}  # the columns that items have, and whether each holds numbers
        self.mark: Mark | None = None  # if the training file shows one
        self.dated: dict[str, Order | None] = {}  # the columns of dates, and the order that training showed

    def read(self, path: Path) -> Examples:
        return self.examples(self._sheet(read_text(path), path))

    def examples(self, sheet: Sheet) -> Examples:
        """The labelled rows of a table. The first table sets the columns for all the others."""
        if not sheet.lines:
            raise InputError("there are no rows under the header", "Is it the right file?", file=sheet.file)
        if not self.names:
            self._learn_columns(sheet)
        place, missing = self._places(sheet, [*self.numeric, self.label]), _listed(self.missing)
        label, unlabelled = place[self.label], UNFILLED | {cell.casefold() for cell in missing}
        if isinstance(self, RegressionDataset):
            labels, unlabelled = (
                numbers_in(sheet, label, self._mark(sheet, place), missing),
                unlabelled | NO_NUMBER,
            )
        else:
            labels = as_items(sheet.columns[label])
        return Examples(self._records(sheet, place), labels)[sheet.labelled(label, unlabelled)]

    def questions(self, source: Source) -> Items:
        """The rows of a table with the training file's columns. It need not have the target's."""
        sheet = self._sheet(source.text(), source)
        return self._records(sheet, self._places(sheet, list(self.numeric)))

    def describe(self, item: Any) -> str:
        return ", ".join(f"{name} = {self.spell_cell(name, item[name])}" for name in self.numeric)

    def spell_cell(self, name: str, value: str | float) -> str:
        """A value of this column, as the user would write it."""
        if isinstance(value, str):
            return value or "?"
        return "?" if np.isnan(value) else spell_day(value) if name in self.dated else f"{value:.10g}"

    def _sheet(self, text: str, file: object) -> Sheet:
        """A table. What the training file was like settles what a few rows cannot."""
        if not self.names:
            return self.sheet(text, file, [self.target])
        only_decimals = self.mark == "," and len(self.numeric) == 1 and all(map(is_number, text.split()))
        only_words = not self.headed and not any(self.numeric.values())  # any row could pass for a header
        separator, header = ONE_COLUMN if only_decimals else None, False if only_words else None
        return self.sheet(text, file, list(self.numeric), separator=separator, header=header)

    def _learn_columns(self, sheet: Sheet) -> None:
        label, missing = self._target(sheet), _listed(self.missing)
        ignored = {label, *(sheet.find(name, "ignore") for name in _listed(self.ignore))}
        categories = {sheet.find(name, "categorical") for name in _listed(self.categorical)}
        for column, name in enumerate(sheet.names):
            if column not in ignored and not _is_identifier(sheet, column):
                if column not in categories and holds_dates(sheet, column, missing):
                    self.dated[name] = None
                self.numeric[name] = name in self.dated or (
                    column not in categories and holds_numbers(sheet, column, missing)
                )
        if not self.numeric:
            remedy = "Give a table with a column to predict, and others to predict it from."
            raise InputError("there is no column to learn from", remedy, file=sheet.file)
        if not sheet.headed:
            remark(
                f"{sheet.file} has no header, so its columns go by number. If it has, set task.header=true."
            )
        self.names, self.label, self.headed = sheet.names, sheet.names[label], sheet.headed
        place = sheet.places(self.names)
        numbers = ("".join(sheet.columns[column]) for column in self._number_columns(place))
        if any("." in digits or "," in digits for digits in numbers):
            self.mark = self._mark(sheet, place)
        self.dated = dict.fromkeys(self.dated, self._order(sheet, place))

    def _target(self, sheet: Sheet) -> int:
        """The column that `target` names; or else the last, unless another is called 'class' or the like."""
        if self.target:
            return sheet.find(self.target, "target")
        named = [
            column for column, name in enumerate(sheet.names) if loose(name) in ("class", "label", "target")
        ]
        last = len(sheet.names) - 1
        chosen = (
            named[0]
            if len(named) == 1 and loose(sheet.names[last]) not in LABEL_NAMES and not sheet.nominal
            else last
        )
        if isinstance(self, RegressionDataset) and not holds_numbers(sheet, chosen, _listed(self.missing)):
            chosen = last
        if self.train:
            remark(f"Predicting the column '{sheet.names[chosen]}'. To predict another, set task.target.")
        return chosen

    def _places(self, sheet: Sheet, wanted: list[str]) -> dict[str, int]:
        """Where the training file's columns are: by name if both have headers, or else by position."""
        if sheet.headed and self.headed:
            place = sheet.places(wanted)
            if absent := [name for name in wanted if place[name] < 0]:
                remedy = f"Give the columns that training had: {', '.join(wanted[:30])}."
                raise InputError(f"there is no column '{absent[0]}'", remedy, file=sheet.file)
            return place
        for names in (self.names, [name for name in self.names if name != self.label], list(self.numeric)):
            if len(names) == len(sheet.names) and set(wanted) <= set(names):
                return {name: place for place, name in enumerate(names)}
        cause = f"this has {len(sheet.names)} columns, and the training file had {len(self.names)}"
        raise InputError(cause, f"Give these, in order: {', '.join(self.names[:30])}.", file=sheet.file)

    def _number_columns(self, place: dict[str, int]) -> list[int]:
        numeric = self.numeric | {self.label: isinstance(self, RegressionDataset)}
        return [column for name, column in place.items() if numeric.get(name) and name not in self.dated]

    def _mark(self, sheet: Sheet, place: dict[str, int]) -> Mark:
        return MARKS.get(self.decimal) or decimal_mark(sheet, self._number_columns(place), self.mark)

    def _order(self, sheet: Sheet, place: dict[str, int]) -> Order | None:
        return self.dates or order_shown(sheet, [place[name] for name in self.dated])

    def _records(self, sheet: Sheet, place: dict[str, int]) -> Items:
        fields = [(name, np.float64 if numeric else object) for name, numeric in self.numeric.items()]
        records, mark, missing = (
            np.empty(len(sheet.lines), fields),
            self._mark(sheet, place),
            _listed(self.missing),
        )
        for name, numeric in self.numeric.items():
            if name in self.dated:
                order = self._order(sheet, place) or self.dated[name]
                records[name] = days_in(sheet, place[name], order, missing)
                continue
            if numeric:
                records[name] = numbers_in(sheet, place[name], mark, missing)
                continue
            cells = sheet.columns[place[name]]
            kept = {
                cell: "" if cell.casefold() in UNFILLED or cell in ("NA", *missing) else cell
                for cell in set(cells)
            }
            records[name] = as_items(map(kept.__getitem__, cells))
        return records


class ClassifyTable(Tabular, ClassificationDataset):
    """Predict a column of categories from the others, in CSV, TSV or ARFF.

    Without `train`, it uses the wine data that comes with scikit-learn.
    """

    saves = (*Tabular.saves, "outputs")

    def shipped(self) -> tuple[Examples, Examples | None]:
        from sklearn.datasets import load_wine

        wine = load_wine()
        columns = dict(zip(wine.feature_names, wine.data.T.astype(str).tolist(), strict=True))
        return self.examples(_made(columns | {"cultivar": wine.target_names[wine.target].tolist()})), None


class RegressTable(Tabular, RegressionDataset):
    """Predict a column of numbers from the others, in CSV, TSV or ARFF.

    Without `train`, it uses the diabetes data that comes with scikit-learn.
    """

    def shipped(self) -> tuple[Examples, Examples | None]:
        from sklearn.datasets import load_diabetes

        data = load_diabetes(scaled=False)
        columns = dict(zip(data.feature_names, data.data.T.astype(str).tolist(), strict=True))
        return self.examples(_made(columns | {"progression": data.target.astype(str).tolist()})), None


class Grades(RegressTable):
    """Predict a pupil's final grade, 0 to 20: Cortez and Silva's Student Performance data, downloaded."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        return self.read(self.uses(fetch("student-performance"))), None


class PassOrFail(ClassifyTable):
    """Predict whether a pupil's final grade is at least 10 out of 20, from the Student Performance data."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        pupils = self.read(self.uses(fetch("student-performance")))
        if self.label == "G3":
            pupils.labels = np.where(pupils.labels.astype(float) >= PASS_MARK, "pass", "fail")
        return pupils, None


class SyntheticCaesarian(ClassifyTable):
    """Predict an emergency caesarian from 9,714 synthetic records, in which one rule is planted."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        remark("These 9,714 records are synthetic: they say nothing about real births.")
        return self.examples(_made(pregnancies())), None


def _made(columns: dict[str, list[str]]) -> Sheet:
    rows = len(next(iter(columns.values())))
    return Sheet("the shipped data", list(columns), list(columns.values()), range(1, rows + 1))


def _listed(option: list[str] | str) -> list[str]:
    return [option] if isinstance(option, str) else option


def _is_identifier(sheet: Sheet, column: int) -> bool:
    """Row numbers would give the class away in a sorted file, and say nothing of a new row."""
    name, cells = sheet.names[column], sheet.columns[column]
    called_so = loose(name) in IDENTIFIERS or name.endswith(("Id", "ID", "_id", " id"))
    called_so |= sheet.headed and column == 0 and not sheet.is_named(column)
    if (
        found := called_so
        and len(set(cells)) == len(cells)
        and not any("." in cell or "," in cell for cell in cells)
    ):
        remark(f"{sheet.file}: '{name}' only identifies the rows, so it is left out. To use it, rename it.")
    return found
