"""The four messages, one from each role. Each is immutable, and carries a whole batch as arrays."""

import copy
import math
from collections.abc import Iterable
from dataclasses import field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from fourfold.display.exhibits import Exhibit, Table
from fourfold.display.text import brief
from fourfold.model.exploration import Exploration
from fourfold.model.hypothesis import Hypothesis
from fourfold.model.immutable import Message
from fourfold.model.rows import Bools, Floats, Ints, Items, for_each, frozen_items
from fourfold.model.task import Task


class Problems(Message):
    """What to try next. With no problems, the run ends."""

    seeds: Ints  # one for each episode: all its chance events follow from it
    starts: Items | None = None  # where each episode begins; with None, where the task usually does
    explore: Exploration = field(default_factory=Exploration)
    steps: int | None = None  # stop after this many steps
    why: str = ""  # the reason for this choice, in words

    def __post_init__(self) -> None:
        vars(self)["seeds"] = frozen_items(self.seeds)
        if self.starts is not None:
            vars(self)["starts"] = frozen_items(self.starts)
            if len(self.starts) != len(self):
                raise ValueError(f"there are {len(self)} seeds, but 'starts' has length {len(self.starts)}")

    def __len__(self) -> int:
        return len(self.seeds)


class Trace(Message):
    """What happened. Each kind of task adds its own percepts, actions and rewards."""

    episodes: int  # how many ended, by the rules or cut off
    steps: int  # moves, environment steps or instances


class Critique(Message):
    """What the critic says, as a batch of examples. Each kind of feedback is a subclass with its own fields.

    Every field that is an array or a list has one entry for each example, and becomes an array.
    `Feedback` is the usual kind: target values for rows of features.
    """

    item: Items  # what each example is about, such as a state or a question
    score: float = math.nan  # how well the batch went: see `Critic.score_meaning`

    def __post_init__(self) -> None:
        vars(self)["item"] = frozen_items(self.item)
        for name, values in vars(self).items():
            if isinstance(values, np.ndarray | list):
                vars(self)[name] = frozen_items(values)
                if len(values) != len(self):
                    raise ValueError(f"there are {len(self)} items, but '{name}' has length {len(values)}")

    def __len__(self) -> int:
        return len(self.item)

    def take(self, chosen: slice | Ints | Bools) -> Self:
        """The same message with only some of its examples."""
        some = copy.copy(self)
        vars(some).update({name: frozen_items(values[chosen]) for name, values in self._arrays().items()})
        return some

    def show(self, example: int, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        """One example, for `fourfold explain`. By default, the value of each field."""
        rows = [(name, brief(values[example])) for name, values in self._arrays().items() if name != "item"]
        return [Table(type(self).__name__, ("field", "value"), rows)]

    def surprises(self, hypothesis: Hypothesis) -> Bools:
        """Which examples the hypothesis got wrong. `fourfold explain` opens on the first of them."""
        return np.ones(len(self), np.bool_)

    def check(self, task: Task) -> None:
        """Raise an exception if the examples do not fit the task. The run then names the critic."""

    def per_example(self, errors: ArrayLike) -> Floats:
        """A learning element's errors, as one number for each example."""
        return for_each(len(self), "errors", errors, np.float64)

    def _arrays(self) -> dict[str, Any]:
        return {name: values for name, values in vars(self).items() if isinstance(values, np.ndarray)}


class Lesson(Message):
    """What changed. Large errors are the problem generator's learning goals."""

    item: Items  # what each example was about
    error: Floats  # its error, just before it was learned
    change: float  # the size of the change, in any unit: it is only shown, and checked to be finite

    def __init__(self, *, item: Any = (), error: ArrayLike = (), change: float = 0.0) -> None:
        item = frozen_items(item)
        vars(self).update(
            item=item, error=for_each(len(item), "error", error, np.float64), change=float(change)
        )

    @classmethod
    def of(cls, feedback: Critique, errors: ArrayLike, change: float = 0.0) -> Self:
        """The lesson from some feedback, with an error for each of its examples."""
        return cls(item=feedback.item, error=feedback.per_example(errors), change=change)


MESSAGES = (Problems, Trace, Critique, Lesson)  # in the order of the roles that make them
