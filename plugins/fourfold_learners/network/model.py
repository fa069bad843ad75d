"""A network with one hidden layer."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from fourfold import Floats, Hypothesis, InputError, ModelKernel, Positive, Rows, Task, derived
from fourfold_learners.bounds import check_array, check_width

MOST_WEIGHTS = 2**28  # 2 GB


class MLP(Hypothesis):
    """A multilayer perceptron: one layer of hidden units, and a weighted sum of them for each output."""

    hidden: Annotated[int, Field(ge=1, le=10_000)] = 32
    """The number of hidden units."""
    activation: Literal["tanh", "relu"] = "tanh"
    """What each hidden unit does to its sum. `relu` is the faster inside a search."""
    limit: Positive | None = None
    """If given, each output is squashed to within this distance of 0: limit × tanh(sum / limit)."""
    spread: Positive = 0.1
    """The hidden units' first weights are random, within this distance of 0."""

    weights: Floats = derived()  # `into_hidden`, and then `into_outputs`
    saves = ("weights",)

    def setup(self, task: Task) -> None:
        from fourfold_learners.network import kernels

        self._kernels, self.outputs, self.width = kernels, task.outputs, self.features.width
        self._second = (self.width + 1) * self.hidden  # where the outputs' weights begin
        if (size := self._second + (self.hidden + 1) * len(self.outputs)) > MOST_WEIGHTS:
            cause = f"the network would have {size:,} weights, and the limit is {MOST_WEIGHTS:,}"
            raise InputError(cause, "Use fewer hidden units or fewer features.", key="hidden")
        self.weights, self._size = np.zeros(size), size
        self.settings = np.array(
            [len(self.outputs), self.limit or 0.0, self.hidden, self._second, self.activation == "relu"]
        )

    def fit(self, task: Task) -> None:
        for layer, spread in (self.into_hidden, self.spread), (self.into_outputs, self.hidden**-0.5):
            layer[:-1] = self.rng.uniform(-spread, spread, layer[:-1].shape)

    @property
    def into_hidden(self) -> Floats:
        """A row for each feature and a last one of biases; a column for each hidden unit."""
        return self.weights[: self._second].reshape(-1, self.hidden)

    @property
    def into_outputs(self) -> Floats:
        """A row for each hidden unit and a last one of biases; a column for each output."""
        return self.weights[self._second :].reshape(self.hidden + 1, -1)

    def predict(self, rows: Rows) -> Floats:
        check_width(rows, self.width)
        return self._kernels.predict(self.parameters(), self.settings, rows.starts, rows.indices, rows.values)

    def kernel(self) -> ModelKernel:
        check_width(self.features, self.width)
        room = len(self.outputs) + self.hidden
        return ModelKernel(self._kernels.mlp, self.parameters(), self.settings, room)

    def parameters(self) -> Floats:
        return check_array(self.weights, (self._size,), "weights")

    def parameter_name(self, index: int) -> str:
        if index < self._second:
            feature, unit = divmod(index, self.hidden)
            return f"{self.features.name_of(feature) if feature < self.width else 'bias'} → unit {unit + 1}"
        unit, output = divmod(index - self._second, len(self.outputs))
        return f"{f'unit {unit + 1}' if unit < self.hidden else 'bias'} → {self.outputs[output]}"
