"""Marks from hours of study: a percentage is regression, and a letter is classification."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from fourfold import Exhibit, Hypothesis, Plot, Series, remark
from fourfold_data.dataset import Examples
from fourfold_data.measures import POINTS_SHOWN, RMSE
from fourfold_data.performers import Answerer
from fourfold_data.tables.schema import NUMBER
from fourfold_data.tables.table import Table
from fourfold_data.tables.tasks import ClassifyTable, RegressTable, Tabular

STUDENTS = 200
LETTERS, LOWEST_MARKS = np.array(list("FDCBA")), (60, 70, 80, 90)


def students(letters: bool) -> Table:
    """Invented records, the same for every seed: the percentage is 45 + 2.5 × hours, plus noise."""
    remark(f"These {STUDENTS} students are invented.")
    rng = np.random.default_rng(0)
    hours = rng.uniform(0, 20, STUDENTS).round(2)
    marks = rng.normal(45 + 2.5 * hours, 4).clip(0, 100).round().astype(int)
    label = {"letter": LETTERS[np.digitize(marks, LOWEST_MARKS)]} if letters else {"percentage": marks}
    columns: dict[str, Any] = {"hours": hours, **label}
    return Table.of_cells({name: cells.astype(str).tolist() for name, cells in columns.items()})


class HoursStudied(RegressTable):
    """Predict a student's percentage from the hours of study, on generated data."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        return self.examples(students(letters=False)), None


class HoursStudiedLetter(ClassifyTable):
    """Predict the same students' letter grades: A from 90%, B from 80%, C from 70%, D from 60%, or F."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        return self.examples(students(letters=True)), None


class FittedLine(RMSE):
    """RMSE, and a plot of the answer against the column of numbers that correlates best with the label."""

    needs = (Tabular,)

    def exhibits(self, performer: Answerer, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        task: Any = self.task
        items, labels, schema = task.items[:POINTS_SHOWN], task.labels[:POINTS_SHOWN], task.schema
        columns = [name for name in schema.inputs if schema.kinds[name] == NUMBER and _varies(items[name])]
        if columns:
            name = max(columns, key=lambda name: _correlation(items[name], labels))
            x = np.linspace(np.nanmin(items[name]), np.nanmax(items[name]), 25)
            trials = np.tile(items, len(x))
            trials[name] = x.repeat(len(items))
            y = (
                performer.answers(hypothesis.features.rows(trials), hypothesis)
                .reshape(len(x), -1)
                .mean(axis=1)
            )
            slope = (y[-1] - y[0]) / (x[-1] - x[0])
            note = "The line is the mean answer over the rows, as this column alone changes. " * (
                len(schema.inputs) > 1
            )
            if np.allclose(y, y[0] + slope * (x - x[0])):
                sign = "−" if slope < 0 else "+"
                note += f"{schema.label} = {y[0] - slope * x[0]:.4g} {sign} {abs(slope):.4g} × {name}"
            series = {
                "training rows": Series(items[name].tolist(), labels.tolist()),
                "the agent's answer": Series(x.tolist(), y.tolist(), joined=True),
            }
            yield Plot("The fitted line", name, schema.label, series, "points", note=note.strip())
        yield from super().exhibits(performer, hypothesis)


def _varies(cells: Any) -> bool:
    return len(np.unique(cells[~np.isnan(cells)])) > 1


def _correlation(cells: Any, labels: Any) -> float:
    """The size of the correlation, times the labels' deviation, which is the same for every column."""
    centred = np.nan_to_num(cells - np.nanmean(cells))
    return float(abs(centred @ labels) / np.linalg.norm(centred))
