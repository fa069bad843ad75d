"""Tasks whose items are the rows of a table."""

import re
from collections.abc import Collection
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, ClassVar, Literal

import numpy as np

from fourfold import Bools, InputError, Items, Source, State, remark
from fourfold_data.dataset import Examples
from fourfold_data.spelling import loose
from fourfold_data.supervised import ClassificationDataset, RegressionDataset
from fourfold_data.tables.dataset import listed, names_among
from fourfold_data.tables.delimited import ONE_COLUMN
from fourfold_data.tables.header import LABEL_NAMES, Hints
from fourfold_data.tables.numbers import NO_NUMBER, UNFILLED, Mark, filled, is_number
from fourfold_data.tables.over_time import RecordsOverTime
from fourfold_data.tables.python_rows import as_frame
from fourfold_data.tables.reading import frame_table, text_of
from fourfold_data.tables.row_numbers import counts_rows, has_id_name, is_named_identifier
from fourfold_data.tables.schema import CATEGORY, NUMBER, Schema, is_zero_padded
from fourfold_data.tables.table import Table, blank_rows, cells, is_empty, texts, unnamed

MARKS: dict[str | None, Mark] = {"point": ".", "comma": ","}
TARGET_NAMES = {"class", "label", "target"}
ROWS_AT_ONCE = 4096  # so that they stay in the cache while each column is filled in


class Tabular(RecordsOverTime, base=True):
    """A dataset whose items are records, with a field for each column: a number, or a category's name.

    A missing number is NaN, and a missing category is ''. A date is a number of days since 1970.
    The training file decides each column's kind.
    """

    ignore: list[str] | str = []  # noqa: RUF012
    """Columns to leave out."""
    keep: list[str] | str = []  # noqa: RUF012
    """Columns to learn from, though they only count the rows."""
    categorical: list[str] | str = []  # noqa: RUF012
    """Columns that hold categories, though they look like numbers."""
    decimal: Literal["point", "comma"] | None = None
    """The decimal mark. By default, the one that the file's numbers show."""
    dates: Literal["day-first", "month-first"] | None = None
    """How to read 01/02/2024. By default, as the file's other dates show."""
    row_numbers: Literal["by-content", "by-name"] = "by-content"
    """How to tell a column that only numbers the rows: by its cells, or by a name such as `id`."""
    zero_padded: Literal["category", "number"] = "category"
    """What a column of codes such as 04237 holds."""

    label_kind: ClassVar[str] = CATEGORY

    @classmethod
    def earlier_defaults(cls) -> dict[str, Any]:
        earlier: dict[str, Any] = {
            "row_numbers": "by-name",
            "zero_padded": "number",
            "keep": [],
            "sheet": None,
        }
        return super().earlier_defaults() | earlier

    def state(self) -> State:
        schema = asdict(self.schema)
        if not (self.schema.group or self.schema.time):  # stored runs lack these, and states are compared
            del schema["group"], schema["time"], schema["hidden"], schema["added"]
        return super().state() | {"schema": schema}

    def restore(self, state: State) -> None:
        super().restore(state)
        self.schema = Schema(**state["schema"])

    def read(self, path: Path) -> Examples:
        return self.examples(self._table(self.encoded(Source(path)), questions=False))

    def examples(self, sheet: Any) -> Examples:
        """The labelled rows of a table or a data frame. The first sets the columns for all the others."""
        table = whole = sheet if isinstance(sheet, Table) else frame_table(sheet)
        if not self.schema.names:
            table = self._learn_schema(table)
        label = self.schema.label
        columns = self.schema.columns(table, [*self.schema.given, label])
        table = self._labelled(table, columns[label])
        values = self._values(table, columns)
        self._check_required(table, values)
        labels = texts(table[columns[label]]) if self.label_kind == CATEGORY else values[label]
        if self.schema.added and len(table) < len(whole):  # rows with no label are history too
            records = self._records(self._values(whole, columns))
            return Examples(records[table.rows_held()[whole.rows_held()]], labels)
        return Examples(self._records(values), labels)

    def asked_table(self, source: Source) -> Table:
        return self._table(source, questions=True)

    def items_in(self, table: Table) -> tuple[Items, Bools]:
        has_hidden = self.schema.headed and len(table.named(self.schema.hidden)) == len(self.schema.hidden)
        columns = self.schema.columns(table, self.schema.given if has_hidden else self.schema.asked)
        empty = np.ones(len(table), bool)
        for name, own in columns.items():
            if empty.any():
                empty &= blank_rows(
                    [table[own]], UNFILLED if self.schema.kinds[name] == CATEGORY else NO_NUMBER
                )
        table = table.without(empty)
        return self._records(self._values(table, columns)), table.rows_held()

    def items_of(self, values: Any) -> tuple[Items, Bools] | None:
        """The rows that a program gives. A list of strings is a file's lines, unless each can be a row."""
        schema, inputs = self.schema, self.schema.asked
        if isinstance(values, list | tuple) and all(isinstance(value, str) for value in values):
            is_one_category = len(inputs) == 1 and schema.kinds[inputs[0]] == CATEGORY
            if (
                not values
                or not is_one_category
                or loose(inputs[0]) in map(loose, re.split("[,;\t]", values[0]))
            ):
                return None
        return self.frame_items(as_frame(values, inputs, schema.layouts()))

    def describe(self, item: Any) -> str:
        return ", ".join(f"{name} = {self.schema.spell(name, item[name])}" for name in self.schema.asked)

    def _table(self, source: Source, questions: bool) -> Table:
        """What the training file was like settles what a few rows cannot."""
        schema, inputs, text = self.schema, self.schema.asked, text_of(source)
        categorical = [
            *listed(self.categorical),
            *names_among(self.group),
            *(name for name in schema.given if schema.kinds[name] == CATEGORY),
        ]
        names = inputs if schema.names else names_among(self.target)
        hints = Hints(mark=MARKS.get(self.decimal), names=names, categorical=categorical, questions=questions)
        if schema.mark == "," and len(inputs) == 1 and text and all(map(is_number, text.split())):
            hints = replace(hints, separator=ONE_COLUMN)
        elif not schema.headed and all(schema.kinds[name] == CATEGORY for name in inputs):
            hints = replace(hints, header=False, names=())  # any row of words could pass for a header
        return self.table(source, text, hints)

    def _learn_schema(self, whole: Table) -> Table:
        """Settle the columns by the labelled rows, and return those."""
        if not whole.headed:
            remark(
                f"{whole.file} has no header, so its columns go by number. If it has, set task.header=true."
            )
        label = self._target(whole)
        table = self._labelled(whole, label)
        ignored, kept, categorical = (
            {table.find(name, option) for name in listed(getattr(self, option))}
            for option in ("ignore", "keep", "categorical")
        )
        group, time = self._key_columns(table, label)
        inputs = _other_than({label, group, time, *ignored}, table.names)
        for name in (empty := [name for name in inputs if is_empty(table[name])]):
            remark(f"{table.file}: '{name}' is empty, so it is left out.")
        inputs = _other_than(empty, inputs)
        judged = whole if self.row_numbers == "by-content" else table
        counters = [name for name in _other_than(kept, inputs) if self._numbers_rows(name, judged)]
        why = "only counts the rows" if self.row_numbers == "by-content" else "is named like an identifier"
        for name in counters if len(counters) < len(inputs) else ():
            remark(f"{table.file}: '{name}' {why}, so it is left out. To use it, set task.keep.")
        if not (inputs := _other_than(counters, inputs) or inputs):
            remedy = "Give a table with a column to predict, and others to predict it from."
            raise InputError("there is no column to learn from", remedy, file=table.file)
        if self.zero_padded == "category":
            categorical.update(name for name in inputs if is_zero_padded(table[name]))
        kinds = {name: CATEGORY if name in categorical else None for name in inputs}
        schema = Schema(table.names, label, headed=table.headed, separator=table.separator or ",")
        kinds |= {name: kind for name, kind in [(group, CATEGORY), (time, None)] if name}
        kinds = {name: kinds[name] for name in table.names if name in kinds}
        schema.learn(table, kinds | {label: self.label_kind})
        schema.group, schema.time = group, time
        schema.hidden = [name for name in kinds if name == group or name in ignored]
        self.schema = schema
        self._plan_history()
        return table

    def _numbers_rows(self, name: str, table: Table) -> bool:
        return (counts_rows if self.row_numbers == "by-content" else is_named_identifier)(table[name], table)

    def _target(self, table: Table) -> str:
        """The column that `target` names; or else the last, unless another is called 'class' or the like."""
        if self.target:
            return table.find(self.target, "target")
        keys = [table.lookup(name) for name in (self.group, self.time) if name]
        usable = [name for name in table.names if not is_empty(table[name]) and name not in keys]
        if table.headed and usable and usable[-1] == unnamed(len(table.names) - 1):
            usable.pop()  # notes beside the table
        may_count_up = self.label_kind == NUMBER and self.row_numbers == "by-content"  # by one a row
        while len(usable) > 1 and self._numbers_rows(usable[-1], table):
            if may_count_up and not has_id_name(table[usable[-1]]):
                break
            usable.pop()
        chosen = (usable or table.names)[-1]
        named = [name for name in usable if loose(name) in TARGET_NAMES]
        if self.label_kind == NUMBER:
            named = [name for name in named if all(map(is_number, filled(cells(table[name]))))]
        if len(named) == 1 and loose(chosen) not in LABEL_NAMES and not table.label_is_last:
            chosen = named[0]
        if self.train:
            remark(f"Predicting the column '{chosen}'. To predict another, set task.target.")
        return chosen

    def _labelled(self, table: Table, label: str) -> Table:
        return table.labelled(label, numbers=self.label_kind == NUMBER)

    def _values(self, table: Table, columns: dict[str, str]) -> dict[str, Items]:
        return self.schema.values(table, columns, MARKS.get(self.decimal), self.dates)

    def _records(self, values: dict[str, Items]) -> Items:
        kinds, count = self.schema.kinds, len(next(iter(values.values())))
        for name in _other_than(values, self.schema.hidden):  # a question may leave these out
            values[name] = np.full(count, "", object) if kinds[name] == CATEGORY else np.full(count, np.nan)
        values, inputs = values | self._histories(values), _other_than([self.schema.label], list(kinds))
        blank = np.zeros(1, [(name, values[name].dtype) for name in inputs])
        records = blank.repeat(count)  # four times as fast as `np.zeros` of them all
        for start in range(0, len(records), ROWS_AT_ONCE):
            for name in inputs:
                records[name][start : start + ROWS_AT_ONCE] = values[name][start : start + ROWS_AT_ONCE]
        return records


class ClassifyTable(Tabular, ClassificationDataset):
    """Predict a column of categories from the others in a table.

    Without `train`, it uses the wine data that comes with scikit-learn.
    """

    def shipped(self) -> tuple[Examples, Examples | None]:
        from sklearn.datasets import load_wine

        wine = load_wine()
        return self.examples(_bundled(wine, "cultivar", wine.target_names[wine.target])), None


class RegressTable(Tabular, RegressionDataset):
    """Predict a column of numbers from the others in a table.

    Without `train`, it uses the diabetes data that comes with scikit-learn.
    """

    label_kind = NUMBER

    def shipped(self) -> tuple[Examples, Examples | None]:
        from sklearn.datasets import load_diabetes

        diabetes = load_diabetes(scaled=False)
        return self.examples(_bundled(diabetes, "progression", diabetes.target)), None


def _bundled(data: Any, label: str, labels: Items) -> Table:
    """One of scikit-learn's tables."""
    columns = dict(zip(data.feature_names, data.data.T, strict=True)) | {label: labels}
    return Table.of_cells(columns)


def _other_than(left_out: Collection[str], names: list[str]) -> list[str]:
    unwanted = set(left_out)
    return [name for name in names if name not in unwanted]
