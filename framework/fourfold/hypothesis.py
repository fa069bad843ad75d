"""The hypothesis: features turn a task's objects into rows, and a model turns rows into values."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Self

import numpy as np

from fourfold.component import Component, SomeHypothesis, SomePerformer, State
from fourfold.errors import InputError
from fourfold.exhibits import Exhibit, Table
from fourfold.options import derived
from fourfold.rows import Floats, Indices, Ints, Items, Rows, largest, read_only

FEW_WEIGHTS = 40  # up to this many are all shown
LARGEST_WEIGHTS = 12  # of more, this many are


class Features(Component, base=True):
    """How the hypothesis sees a task's objects. Give `names` and `extract`, or `width` and `rows`."""

    kind = "features"

    names: Sequence[str] = derived(())

    @property
    def width(self) -> int:
        """The number of features."""
        return len(self.names)

    def name_of(self, feature: int) -> str:
        """A feature's name."""
        return self.names[feature] if feature < len(self.names) else f"x{feature}"

    def extract(self, item: Any) -> Sequence[float] | Mapping[int, float]:
        """One object's features: all the values in order, or a mapping from number to value."""
        raise NotImplementedError(f"{self} must define `extract` or `rows`")

    def rows(self, items: Any) -> Rows:
        """A row for each object."""
        return Rows.from_each(map(self.extract, items), self.width)


class ModelKernel(NamedTuple):
    """A model as inner loops call it: `function(parameters, settings, indices, values, count, out)`.

    It reads a row's first `count` entries and writes its outputs to the start of `out`, which has room for
    `room` numbers. A compiled function has the signature `fourfold.kernels.MODEL`.
    """

    function: Callable[[Floats, Floats, Indices, Floats, int, Floats], None]
    parameters: Floats
    settings: Floats
    room: int


class Hypothesis(Component, base=True):
    """A model over features. Only the learning element changes it."""

    kind = "hypothesis"

    features: Features
    """How the model sees the task's objects."""

    @abstractmethod
    def predict(self, rows: Rows) -> Floats:
        """The values for each row: one column for each of the task's outputs."""

    def kernel(self) -> ModelKernel:
        """The model for inner loops. Unless a subclass compiles its own, it calls `predict`, slowly."""
        outputs, width = len(self.context.task.outputs), self.features.width

        def function(
            _: Floats, __: Floats, indices: Indices, values: Floats, count: int, out: Floats
        ) -> None:
            out[:outputs] = self.predict(Rows((0, count), indices[:count], values[:count], width))[0]

        return ModelKernel(function, read_only(np.zeros(0)), read_only(np.zeros(0)), outputs)

    def parameters(self) -> Floats:
        """The weights in one flat array, for charts. A model without weights has none."""
        return np.zeros(0)

    def parameter_name(self, index: int) -> str:
        """The name of one of `parameters`."""
        return f"w{index}"

    def notable_parameters(self) -> Ints:
        """Which weights to show: all if they are few, or else the largest."""
        weights = self.parameters()
        return largest(weights, FEW_WEIGHTS if len(weights) <= FEW_WEIGHTS else LARGEST_WEIGHTS)

    def exhibits(self, performer: SomePerformer, hypothesis: SomeHypothesis) -> Iterable[Exhibit]:
        weights, shown = self.parameters(), self.notable_parameters().tolist()
        if shown:
            title = (
                "Learned weights"
                if len(shown) == len(weights)
                else f"The largest of {len(weights):,} weights"
            )
            rows = [(self.parameter_name(index), float(weights[index])) for index in shown]
            yield Table(title, ("weight", "value"), rows, headline=True)

    def restore(self, state: State) -> None:
        for name in self.saves:  # kernels do not check bounds, so a saved array must be just like a new one
            new, saved = vars(self).get(name), state[name]
            if isinstance(new, np.ndarray) and not _alike(new, np.asarray(saved)):
                cause = f"the saved {name} have shape {np.shape(saved)}, but this scenario needs {new.shape}"
                raise InputError(cause, "Use the task and features that the agent learned with.")
        super().restore(state)

    def read_only(self) -> Self:
        """A view that shares this hypothesis's arrays and tables, and cannot change them."""
        view = object.__new__(type(self))
        shared = vars(view)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                value = read_only(value)
            elif type(value) is dict:
                value = MappingProxyType(value)
            shared[name] = value
        return view


def _alike(one: Items, other: Items) -> bool:
    return one.shape == other.shape and one.dtype == other.dtype
