"""The four messages. Each is immutable, and carries a whole batch as arrays."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, dataclass_transform

import numpy as np
from numpy.typing import ArrayLike

from fourfold.rows import Bools, Floats, Indices, Ints, Items, Rows, frozen, read_only


@dataclass_transform(frozen_default=True, kw_only_default=True, eq_default=False, field_specifiers=(field,))
class Message:
    """A subclass is a frozen dataclass whose arrays are read-only."""

    def __init_subclass__(cls) -> None:
        dataclass(cls, frozen=True, kw_only=True, eq=False, init="__init__" not in vars(cls))

    def __post_init__(self) -> None:
        fields = vars(self)
        for name, value in fields.items():
            if isinstance(value, np.ndarray):
                fields[name] = read_only(value)


class Exploration(Message):
    """A rule for exploratory actions. The problem generator states it; the performance element applies it."""

    epsilon: float = 0.0  # the chance of a uniformly random action
    temperature: float = 0.0  # above 0, actions are drawn by softmax of their values
    bonus: float = 0.0  # how much is added to the values of actions that have rarely been tried
    random_first: bool = False  # each episode's first action is uniformly random


class Problems(Message):
    """What to try next. With no problems, the run ends."""

    seeds: Ints  # one for each episode: all its chance events follow from it
    starts: Items | None = None  # where each begins; None goes on as the task usually would
    explore: Exploration = Exploration()
    steps: int | None = None  # stop after this many steps
    why: str = ""  # the reason for this choice, in words

    def __len__(self) -> int:
        return len(self.seeds)


class Trace(Message):
    """What happened. Each kind of task adds its own percepts, actions and rewards."""

    episodes: int  # how many ended, by the rules or cut off
    steps: int  # plies, environment steps or instances


class Example(NamedTuple):
    """One training example: `output` should be `target` for the row with `values` in columns `indices`."""

    indices: Indices
    values: Floats
    output: int
    target: float
    weight: float


class Feedback(Message):
    """What it should have been: training examples, and the score against the performance standard."""

    rows: Rows
    target: Floats  # from here on, one entry for each example
    row: Ints  # which of `rows`; by default each in turn
    output: Ints  # which of the hypothesis's outputs
    weight: Floats
    item: Items  # what the example came from; by default its row's number
    score: float  # how well the batch went, in the task's own units
    choices: int  # if not 0, `output` is the right one of this many rivals, whose targets are all 0
    allowed: Bools | None  # with `choices`: for each example, which outputs could be chosen at all

    def __init__(
        self,
        *,
        rows: Rows,
        target: ArrayLike,
        row: ArrayLike | None = None,
        output: ArrayLike = 0,
        weight: ArrayLike = 1.0,
        item: Items | None = None,
        score: float = math.nan,
        choices: int = 0,
        allowed: Bools | None = None,
    ) -> None:
        """A single number for `target`, `output` or `weight` stands for every example."""
        row = frozen(np.arange(len(rows)) if row is None else row, np.int64)
        if len(row) and row.view(np.uint64).max() >= len(rows):  # a negative number is huge when unsigned
            raise IndexError(f"feedback names rows {row.min()} to {row.max()}, but there are {len(rows)}")
        vars(self).update(
            rows=rows,
            row=row,
            target=_for_each(len(row), "target", target, np.float64),
            output=_for_each(len(row), "output", output, np.int64),
            weight=_for_each(len(row), "weight", weight, np.float64),
            item=row if item is None else read_only(np.asarray(item)),
            score=float(score),
            choices=choices,
            allowed=None if allowed is None else frozen(allowed, np.bool_),
        )

    def __len__(self) -> int:
        return len(self.row)

    def __iter__(self) -> Iterator[Example]:
        """The examples one at a time, with every rival's target spelled out."""
        each = self.spelled_out()
        for row, *rest in zip(
            *(a.tolist() for a in (each.row, each.output, each.target, each.weight)), strict=True
        ):
            yield Example(*self.rows[row], *rest)

    def spelled_out(self) -> Self:
        """The same feedback with no `choices`: every rival output has an example of its own."""
        if not self.choices:
            return self
        example, output = np.nonzero(
            np.ones((len(self), self.choices)) if self.allowed is None else self.allowed
        )
        return type(self)(
            rows=self.rows,
            row=self.row[example],
            output=output,
            target=np.where(output == self.output[example], self.target[example], 0.0),
            weight=self.weight[example],
            item=self.item[example],
            score=self.score,
        )


class Lesson(Message):
    """What changed. Large errors are the problem generator's learning goals."""

    item: Items  # what each example came from
    error: Floats  # its error, just before it was learned
    change: float  # the size of the change, in any unit: it is only shown, and checked to be finite

    def __init__(self, *, item: ArrayLike = (), error: ArrayLike = (), change: float = 0.0) -> None:
        item = read_only(np.asarray(item))
        vars(self).update(
            item=item, error=_for_each(len(item), "error", error, np.float64), change=float(change)
        )

    @classmethod
    def of(cls, feedback: Feedback, errors: ArrayLike, change: float) -> Self:
        """The lesson with one error for each example that iterating over `feedback` gives."""
        return cls(item=feedback.spelled_out().item, error=errors, change=change)


MESSAGES = (Problems, Trace, Feedback, Lesson)  # in the order of the roles that make them


def _for_each(count: int, name: str, values: ArrayLike, dtype: type[np.generic]) -> Any:
    array = np.asarray(values, dtype)
    if array.ndim == 0:
        array, single = np.empty(count, dtype), array
        array.fill(single)
    elif array.shape != (count,):
        raise ValueError(f"'{name}' has shape {array.shape}, but there are {count} examples")
    return frozen(array, dtype)
