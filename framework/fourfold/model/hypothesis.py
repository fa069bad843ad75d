"""The hypothesis: what the agent has learned so far."""

from collections.abc import Callable, Iterable, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from fourfold.components.component import Component, SomeHypothesis, SomePerformer, SomeTask, State
from fourfold.components.options import derived
from fourfold.display.exhibits import Exhibit, Table
from fourfold.display.notebook import Displayable
from fourfold.model.features import Features, NoFeatures
from fourfold.model.rows import Floats, Indices, Ints, Items, Rows, largest, read_only
from fourfold.support.errors import InputError

FEW_WEIGHTS = 40  # up to this many are all shown
LARGEST_WEIGHTS = 12  # of more, this many are


class ModelKernel(NamedTuple):
    """A model as inner loops call it: `function(parameters, settings, indices, values, count, out)`.

    It reads a row's first `count` entries and writes its outputs to the start of `out`, which has room for
    `room` numbers. A compiled function has the signature `fourfold.kernels.MODEL`.
    """

    function: Callable[[Floats, Floats, Indices, Floats, int, Floats], None]
    parameters: Floats
    settings: Floats
    room: int


class Hypothesis(Component, Displayable, base=True):
    """What the agent has learned: weights, a tree, a prompt. Only the learning element changes it.

    It names what changes in `saves`. A numerical model also defines `predict`, and is given `features`.
    An option that is itself a hypothesis is a part of this one, such as a policy beside a value function.
    """

    kind = "hypothesis"
    grows: ClassVar[bool] = False  # whether learning changes the shape of its arrays

    features: Features = NoFeatures()
    """How a model sees the task's objects. A part that has none uses those of the whole hypothesis."""

    shares_features: bool = derived(False)  # it is such a part

    @property
    def is_made_of_trees(self) -> bool:
        """Whether it only compares features with thresholds, so that they need no scaling."""
        return False

    @property
    def gives_probabilities(self) -> bool:
        """Whether the softmax of its values is each class's probability, however it was trained."""
        return False

    def predict(self, rows: Rows) -> Floats:
        """The values for each row: one column for each of the task's outputs."""
        raise NotImplementedError(f"{self} gives no values to rows of features: it has no `predict`")

    def kernel(self) -> ModelKernel:
        """The model for inner loops. Unless a subclass compiles its own, it calls `predict`, slowly."""
        outputs, width = len(self.context.task.outputs), self.features.width

        def function(
            _: Floats, __: Floats, indices: Indices, values: Floats, count: int, out: Floats
        ) -> None:
            out[:outputs] = self.predict(Rows((0, count), indices[:count], values[:count], width))[0]

        return ModelKernel(function, read_only(np.zeros(0)), read_only(np.zeros(0)), outputs)

    def outputs_of(self, part: str, task: SomeTask) -> Sequence[str]:
        """What one of its parts gives values to. By default, the task's outputs."""
        outputs: Sequence[str] = task.outputs
        return outputs

    def parameters(self) -> Floats:
        """The weights in one flat array, for charts. By default, those of its parts."""
        return np.concatenate([np.zeros(0), *(part.parameters() for part in self._parts().values())])

    def parameter_name(self, index: int) -> str:
        """The name of one of `parameters`."""
        for name, part in self._parts().items():
            if index < (count := len(part.parameters())):
                return f"{name}: {part.parameter_name(index)}"
            index -= count
        return f"w{index}"

    def notable_parameters(self) -> Ints:
        """Which weights to show: all if they are few, or else the largest."""
        weights = self.parameters()
        return largest(weights, FEW_WEIGHTS if len(weights) <= FEW_WEIGHTS else LARGEST_WEIGHTS)

    def exhibits(self, performer: SomePerformer, hypothesis: SomeHypothesis) -> Iterable[Exhibit]:
        weights, shown = self.parameters(), self.notable_parameters().tolist()
        if not shown or self._parts():  # each part shows its own
            return
        title = (
            "Learned weights" if len(shown) == len(weights) else f"The largest of {len(weights):,} weights"
        )
        title += "".join(f": {part}" for part in self.context.key[1:])
        rows = [(self.parameter_name(index), float(weights[index])) for index in shown]
        table = Table(title, ("weight", "value"), rows, headline=True)
        yield self.features.annotate(table, shown if len(weights) == self.features.width else [])

    def options(self) -> dict[str, Any]:
        own = super().options()
        return {name: value for name, value in own.items() if name != "features" or not self.shares_features}

    def restore(self, state: State) -> None:
        for name in () if self.grows else self.saves:  # kernels do not check bounds, so check the shapes here
            new, saved = vars(self).get(name), state[name]
            if isinstance(new, np.ndarray) and not _alike(new, np.asarray(saved)):
                cause = f"the saved {name} have shape {np.shape(saved)}, but this scenario needs {new.shape}"
                remedy = (
                    "Use the features that it learned with. If it grows, its class must say `grows = True`."
                )
                raise InputError(cause, remedy)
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
            elif Hypothesis in type(value).__mro__:  # isinstance is slow on an abstract class
                value = value.read_only()
            shared[name] = value
        return view

    def _shown(self) -> list[Exhibit]:
        if "context" not in vars(self):  # it has not been set up
            return []
        return [
            *self.exhibits(None, self.read_only()),
            *(one for p in self._parts().values() for one in p._shown()),
        ]

    def _parts(self) -> dict[str, "Hypothesis"]:
        return {name: part for name, part in self.options().items() if isinstance(part, Hypothesis)}


class Model(Hypothesis, base=True):
    """Stands for any hypothesis that defines `predict`. A part that calls it says `needs = (Model,)`."""

    @classmethod
    def __subclasshook__(cls, other: Any) -> Any:
        if cls is Model and Hypothesis in other.__mro__:
            return other.predict is not Hypothesis.predict
        return NotImplemented


def _alike(one: Items, other: Items) -> bool:
    return one.shape == other.shape and one.dtype == other.dtype
