"""A neural network."""

import math
from bisect import bisect
from itertools import accumulate, pairwise
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from fourfold import Floats, Hypothesis, InputError, ModelKernel, Positive, Rows, Task, derived
from fourfold_learners.bounds import check_array, check_width

MOST_WEIGHTS = 2**28  # 2 GB


class MLP(Hypothesis):
    """A multilayer perceptron: layers of hidden units, and a weighted sum of the last for each output."""

    hidden: Annotated[int, Field(ge=1, le=10_000)] = 32
    """The number of hidden units in a layer."""
    layers: Annotated[int, Field(ge=1, le=20)] = 1
    """The number of hidden layers. `backpropagation` trains one, and `adam` any number."""
    activation: Literal["tanh", "relu"] = "tanh"
    """What each hidden unit does to its sum. `relu` is the faster inside a search."""
    limit: Positive | None = None
    """If given, each output is squashed to within this distance of 0: limit × tanh(sum / limit)."""
    spread: Positive = 0.1
    """The weights from the features begin at random, within this distance of 0."""

    weights: Floats = derived()  # those of each layer in turn: see `by_layer`
    saves = ("weights",)

    @classmethod
    def earlier_defaults(cls) -> dict[str, Any]:
        return super().earlier_defaults() | {"layers": 1}

    def setup(self, task: Task) -> None:
        from fourfold_learners.network import kernels

        self._kernels, self.outputs, self.width = kernels, task.outputs, self.features.width
        self._shapes = [
            (inputs + 1, units)
            for inputs, units in pairwise([self.width, *[self.hidden] * self.layers, len(self.outputs)])
        ]
        self._starts = [0, *accumulate(map(math.prod, self._shapes))]
        if (size := self._starts[-1]) > MOST_WEIGHTS:
            cause = f"the network would have {size:,} weights, and the limit is {MOST_WEIGHTS:,}"
            raise InputError(cause, "Use fewer hidden units or fewer features.", key="hidden")
        self.weights, last, relu = np.zeros(size), self._starts[-2], self.activation == "relu"
        self.settings = np.array([len(self.outputs), self.limit or 0.0, self.hidden, last, relu, self.layers])

    def fit(self, task: Task) -> None:
        between = (6 / self.hidden) ** 0.5  # He's rule, so that the units' values do not fade layer by layer
        spreads = [self.spread, *[between] * (self.layers - 1), self.hidden**-0.5]
        for layer, spread in zip(self.by_layer(self.weights), spreads, strict=True):
            layer[:-1] = self.rng.uniform(-spread, spread, layer[:-1].shape)

    def by_layer(self, numbers: Floats) -> list[Floats]:
        """A number for each weight, as a table for each layer: w[i, j] is from input i to unit j.

        Each table's last row is for the biases.
        """
        spans = zip(pairwise(self._starts), self._shapes, strict=True)
        return [numbers[start:stop].reshape(shape) for (start, stop), shape in spans]

    @property
    def into_hidden(self) -> Floats:
        """A row for each feature and a last one of biases; a column for each hidden unit."""
        return self.weights[: self._starts[1]].reshape(self._shapes[0])

    @property
    def into_outputs(self) -> Floats:
        """A row for each hidden unit and a last one of biases; a column for each output."""
        return self.weights[self._starts[-2] :].reshape(self._shapes[-1])

    def predict(self, rows: Rows) -> Floats:
        check_width(rows, self.width)
        return self._kernels.predict(self.parameters(), self.settings, rows.starts, rows.indices, rows.values)

    def kernel(self) -> ModelKernel:
        check_width(self.features, self.width)
        room = len(self.outputs) + self.layers * self.hidden
        return ModelKernel(self._kernels.mlp, self.parameters(), self.settings, room)

    def parameters(self) -> Floats:
        return check_array(self.weights, (self._starts[-1],), "weights")

    def parameter_name(self, index: int) -> str:
        layer = bisect(self._starts, index) - 1
        rows, columns = self._shapes[layer]
        source, unit = divmod(index - self._starts[layer], columns)
        source_name = "bias" if source == rows - 1 else self._unit_name(layer, source)
        return f"{source_name} → {self._unit_name(layer + 1, unit)}"

    def _unit_name(self, layer: int, unit: int) -> str:
        if layer == 0:
            return self.features.name_of(unit)
        if layer > self.layers:
            return self.outputs[unit]
        return f"unit {unit + 1}" if self.layers == 1 else f"unit {unit + 1} of layer {layer}"
