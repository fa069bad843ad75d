"""Tasks whose items are the rows of a table."""

from dataclasses import asdict
from pathlib import Path
from typing import Any, ClassVar, Literal

import numpy as np

from fourfold import Floats, InputError, Items, Source, State, remark
from fourfold_data.dataset import Examples
from fourfold_data.spelling import loose, plain_name
from fourfold_data.supervised import ClassificationDataset, RegressionDataset
from fourfold_data.tables.cells import Mark, filled, is_number
from fourfold_data.tables.delimited import ONE_COLUMN, Hints
from fourfold_data.tables.headers import LABEL_NAMES
from fourfold_data.tables.schema import CATEGORY, NUMBER, Schema
from fourfold_data.tables.sheets import Column, Sheet, unnamed
from fourfold_data.tables.spreadsheet import SheetDataset, listed, names_among, text_of

MARKS: dict[str | None, Mark] = {"point": ".", "comma": ","}
TARGET_NAMES = {"class", "label", "target"}
IDENTIFIERS = {"id", "index", "row", "row number", "no", "nr", "#", "unnamed: 0"}
FEWEST_SUMMED = 5  # rows


class Tabular(SheetDataset, base=True):
    """A dataset whose items are records, with a field for each column: a number, or a category's name.

    A missing number is NaN, and a missing category is ''. A date is a number of days since 1970.
    The training file decides each column's kind.
    """

    ignore: list[str] | str = []  # noqa: RUF012
    """Columns to leave out."""
    categorical: list[str] | str = []  # noqa: RUF012
    """Columns that hold categories, though they look like numbers."""
    decimal: Literal["point", "comma"] | None = None
    """The decimal mark. By default, the one that the file's numbers show."""
    dates: Literal["day-first", "month-first"] | None = None
    """How to read 01/02/2024. By default, as the file's other dates show."""

    label_kind: ClassVar[str] = CATEGORY

    def setup(self, task: Any) -> None:
        self.schema = Schema()

    def state(self) -> State:
        return super().state() | {"schema": asdict(self.schema)}

    def restore(self, state: State) -> None:
        super().restore(state)
        self.schema = Schema(**state["schema"])

    def read(self, path: Path) -> Examples:
        return self.examples(self._sheet(Source(path)))

    def examples(self, sheet: Sheet) -> Examples:
        """The labelled rows of a table. The first table sets the columns for all the others."""
        if not self.schema.names:
            sheet = self._learn_schema(sheet)
        schema, label = self.schema, self.schema.label
        columns = schema.columns(sheet, list(schema.kinds))
        sheet = self._labelled(sheet, columns[label])
        columns = {name: sheet.column(column.name) for name, column in columns.items()}
        values = self._values(columns, sheet)
        if self.label_kind == CATEGORY:
            return Examples(self._records(values), columns[label].each_row())
        examples = Examples(self._records(values), values[label])
        if _ends_in_total(examples.labels):
            remark(f"{sheet.file}: line {sheet.lines[-1]} holds the sum of '{label}', so it is left out.")
            return examples[:-1]
        return examples

    def questions(self, source: Source) -> Items:
        """The rows of a table with the training file's columns. It need not have the target's."""
        sheet = self._sheet(source)
        return self._records(self._values(self.schema.columns(sheet, self.schema.inputs), sheet))

    def describe(self, item: Any) -> str:
        return ", ".join(f"{name} = {self.schema.spell(name, item[name])}" for name in self.schema.inputs)

    def _sheet(self, source: Source) -> Sheet:
        text = text_of(source)
        return self.sheet(text, source.path or source, self._hints(text))

    def _hints(self, text: str) -> Hints:
        """What the training file was like settles what a few rows cannot."""
        schema, inputs = self.schema, self.schema.inputs
        if not schema.names:
            return Hints(names=names_among(self.target))
        if schema.mark == "," and len(inputs) == 1 and all(map(is_number, text.split())):
            return Hints(separator=ONE_COLUMN, names=inputs)
        if not schema.headed and all(schema.kinds[name] == CATEGORY for name in inputs):
            return Hints(header=False)  # any row of words could pass for one
        return Hints(names=inputs)

    def _learn_schema(self, sheet: Sheet) -> Sheet:
        """Settle the columns by the labelled rows, and return those."""
        if not sheet.headed:
            remark(
                f"{sheet.file} has no header, so its columns go by number. If it has, set task.header=true."
            )
        label = self._target(sheet).name
        sheet = self._labelled(sheet, sheet.column(label))
        ignored = {label, *(sheet.find(name, "ignore").name for name in listed(self.ignore))}
        categorical = {sheet.find(name, "categorical").name for name in listed(self.categorical)}
        schema = Schema(sheet.names, label, headed=sheet.headed, separator=sheet.separator)
        for column in (column for column in sheet.columns if column.name not in ignored):
            if not any(column.cells):
                remark(f"{sheet.file}: '{column.name}' is empty, so it is left out.")
            elif _is_identifier(column, sheet):
                why = f"'{column.name}' only identifies the rows"
                remark(f"{sheet.file}: {why}, so it is left out. To use it, rename it.")
            else:
                schema.add(column, CATEGORY if column.name in categorical else None)
        if not schema.inputs:
            remedy = "Give a table with a column to predict, and others to predict it from."
            raise InputError("there is no column to learn from", remedy, file=sheet.file)
        schema.add(sheet.column(label), self.label_kind)
        schema.learn_spelling({name: sheet.column(name) for name in schema.kinds})
        self.schema = schema
        return sheet

    def _target(self, sheet: Sheet) -> Column:
        """The column that `target` names; or else the last, unless another is called 'class' or the like."""
        if self.target:
            return sheet.find(self.target, "target")
        usable = [
            column for column in sheet.columns if any(column.cells) and not _is_identifier(column, sheet)
        ]
        if sheet.headed and usable and usable[-1].name == unnamed(len(sheet.columns) - 1):
            usable.pop()  # notes beside the table
        chosen = (usable or sheet.columns)[-1]
        named = [column for column in usable if loose(column.name) in TARGET_NAMES]
        if self.label_kind == NUMBER:
            named = [column for column in named if all(map(is_number, filled(column.cells)))]
        declared = any(column.nominal for column in sheet.columns)  # in ARFF, the class comes last
        if len(named) == 1 and loose(chosen.name) not in LABEL_NAMES and not declared:
            chosen = named[0]
        if self.train:
            remark(f"Predicting the column '{chosen.name}'. To predict another, set task.target.")
        return chosen

    def _labelled(self, sheet: Sheet, labels: Column) -> Sheet:
        return sheet.labelled(labels, numbers=self.label_kind == NUMBER)

    def _values(self, columns: dict[str, Column], sheet: Sheet) -> dict[str, Items]:
        return self.schema.values(columns, sheet.separator, MARKS.get(self.decimal), self.dates)

    def _records(self, values: dict[str, Items]) -> Items:
        inputs = self.schema.inputs
        records = np.zeros(len(values[inputs[0]]), [(name, values[name].dtype) for name in inputs])
        for name in inputs:
            records[name] = values[name]
        return records


class ClassifyTable(Tabular, ClassificationDataset):
    """Predict a column of categories from the others, in CSV, TSV or ARFF.

    Without `train`, it uses the wine data that comes with scikit-learn.
    """

    def shipped(self) -> tuple[Examples, Examples | None]:
        from sklearn.datasets import load_wine

        wine = load_wine()
        return self.examples(_bundled(wine, "cultivar", wine.target_names[wine.target])), None


class RegressTable(Tabular, RegressionDataset):
    """Predict a column of numbers from the others, in CSV, TSV or ARFF.

    Without `train`, it uses the diabetes data that comes with scikit-learn.
    """

    label_kind = NUMBER

    def shipped(self) -> tuple[Examples, Examples | None]:
        from sklearn.datasets import load_diabetes

        diabetes = load_diabetes(scaled=False)
        return self.examples(_bundled(diabetes, "progression", diabetes.target)), None


def _bundled(data: Any, label: str, labels: Items) -> Sheet:
    """One of scikit-learn's tables."""
    columns = dict(zip(data.feature_names, data.data.T, strict=True)) | {label: labels}
    return Sheet.of({name: values.astype(str).tolist() for name, values in columns.items()})


def _is_identifier(column: Column, sheet: Sheet) -> bool:
    """Row numbers would give the class away in a sorted file, and say nothing of a new row."""
    name = plain_name(column.name)
    if len(column.cells) < len(sheet):
        return False
    called_so = name in IDENTIFIERS or name.endswith(" id") or column.name.endswith(("Id", "ID"))
    if called_so or (sheet.headed and column.name == unnamed(0)):
        return not any("." in cell or "," in cell for cell in map(loose, column.cells))
    return name.endswith("id") and set(column.cells) == set(map(str, range(1, len(sheet) + 1)))


def _ends_in_total(labels: Floats) -> bool:
    """Whatever a row of totals is called, its label is the sum of the others."""
    others, last = labels[:-1], labels[-1]
    return (
        len(others) >= FEWEST_SUMMED and last > others.max() and bool(np.isclose(last, others.sum(), atol=0))
    )
