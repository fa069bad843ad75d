"""The usual kind of feedback: "for this row of features, this output should be this number"."""

import math
from collections.abc import Iterator
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fourfold.display.exhibits import Table
from fourfold.model.hypothesis import Hypothesis
from fourfold.model.messages import Critique
from fourfold.model.rows import (
    Bools,
    Floats,
    Indices,
    Ints,
    Rows,
    check_range,
    for_each,
    frozen,
    frozen_items,
)
from fourfold.model.task import Task

MOST_RIVALS = 4  # classes that are shown beside the correct one
SLIGHT = 0.2  # an error below this share of the typical one is no surprise


class Example(NamedTuple):
    """One training example: `output` should be `target` for the row with `values` in columns `indices`."""

    indices: Indices
    values: Floats
    output: int
    target: float
    weight: float


class Feedback(Critique):
    """What it should have been: training examples, each with a row of features and a target value.

    For classification, set `choices` to the number of classes, and `output` to each example's correct
    class. A learner that needs numbers then sees `target` for that class, and 0 for the others.
    """

    rows: Rows
    target: Floats  # from here on, one entry for each example
    row: Ints  # which of `rows`; by default each in turn
    output: Ints  # which of the hypothesis's outputs
    weight: Floats  # how much the example counts
    choices: int  # the number of classes, or 0 if the outputs are not classes
    allowed: Bools | None  # with `choices`: for each example, which classes could be chosen at all

    def __init__(
        self,
        *,
        rows: Rows,
        target: ArrayLike,
        row: ArrayLike | None = None,
        output: ArrayLike = 0,
        weight: ArrayLike = 1.0,
        item: Any = None,
        score: float = math.nan,
        choices: int = 0,
        allowed: Bools | None = None,
        **own: Any,
    ) -> None:
        """One number for `target`, `output` or `weight` stands for all. `own` has a subclass's fields."""
        if own and (unknown := own.keys() - {field.name for field in fields(self)}):
            raise TypeError(f"{type(self).__name__} has no field '{min(unknown)}'")
        if row is None:
            row = frozen(np.arange(len(rows)), np.int64)
        else:
            check_range(row := frozen(row, np.int64), len(rows), "the feedback names rows")
        vars(self).update(
            own,
            rows=rows,
            row=row,
            target=for_each(len(row), "target", target, np.float64, finite=True),
            output=for_each(len(row), "output", output, np.int64),
            weight=for_each(len(row), "weight", weight, np.float64, finite=True),
            item=row if item is None else frozen_items(item),
            score=float(score),
            choices=choices,
            allowed=None if allowed is None else frozen(allowed, np.bool_),
        )
        if len(self.item) != len(row):
            raise ValueError(f"'item' has length {len(self.item)}, but there are {len(row)} examples")

    def __iter__(self) -> Iterator[Example]:
        """Each target in turn. With `choices`, an example has a target for every class."""
        each = self.spelled_out()
        columns = (array.tolist() for array in (each.row, each.output, each.target, each.weight))
        for row, *rest in zip(*columns, strict=True):
            yield Example(*self.rows[row], *rest)

    def spelled_out(self) -> "Feedback":
        """The same feedback with no `choices`: every class's target is an example of its own."""
        if not self.choices:
            return self
        example, output = self._classes()
        return Feedback(
            rows=self.rows,
            row=self.row[example],
            output=output,
            target=np.where(output == self.output[example], self.target[example], 0.0),
            weight=self.weight[example],
            item=self.item[example],
            score=self.score,
        )

    def per_example(self, errors: ArrayLike) -> Floats:
        """A learner may give an error for every class. An example's error is then the largest in size."""
        errors = np.asarray(errors, np.float64)
        if self.choices and errors.size not in (1, len(self)):
            places, table = self._classes(), np.zeros((len(self), self.choices))
            table[places] = for_each(len(places[0]), "errors", errors, np.float64)
            errors = table[np.arange(len(self)), np.abs(table).argmax(axis=1)]
        return super().per_example(errors)

    def check(self, task: Task) -> None:
        check_range(self.output, len(task.outputs), "the feedback names outputs")

    def surprises(self, hypothesis: Hypothesis) -> Bools:
        values = hypothesis.predict(self.rows)[self.row]
        if self.allowed is not None:
            values = np.where(self.allowed, values, -np.inf)
        own = values[np.arange(len(values)), self.output]
        if self.choices:
            return np.asarray((values >= own[:, None]).sum(axis=1) > 1)
        errors = np.abs(self.target - own)
        return np.asarray(errors > SLIGHT * np.sqrt(np.mean(errors**2)))

    def show(self, example: int, hypothesis: Hypothesis) -> Iterator[Table]:
        row, names = self.rows.take([self.row[example]]), hypothesis.context.task.outputs
        values, output = hypothesis.predict(row)[0], int(self.output[example])
        rivals = [i for i in np.argsort(-values, kind="stable").tolist() if self.choices and i != output]
        rivals = [i for i in rivals if self.allowed is None or self.allowed[example, i]]
        columns = ("output", "value before this cycle", "target")
        if self.choices and hypothesis.gives_probabilities:  # its values are logarithms, unlike the targets
            values = np.exp(values - np.logaddexp.reduce(values))
            columns = ("output", "probability before this cycle", "target")
        lines = [(names[output], float(values[output]), float(self.target[example]))]
        lines += [(names[i], float(values[i]), 0.0) for i in rivals[:MOST_RIVALS]]
        yield Table("The training example", columns, lines)
        yield hypothesis.features.show_row(*row[0])

    def _classes(self) -> tuple[Any, ...]:
        """Every example's allowed classes, as an array of examples and an array of classes."""
        return np.nonzero(np.ones((len(self), self.choices)) if self.allowed is None else self.allowed)
