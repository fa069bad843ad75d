"""Many rows through a network at once, as products of matrices, and their gradient by the chain rule."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from fourfold import Floats, Rows
from fourfold_learners.network.model import MLP

Inputs: TypeAlias = Any  # a matrix with a row of features for each example, dense or sparse
SPARSEST = 50  # a dense matrix is the faster until only one entry in this many is used


def as_inputs(rows: Rows, net: MLP) -> Inputs:
    """Rows as a matrix that the network can take."""
    rows = Rows(rows.starts, rows.indices, rows.values, net.width)
    return rows.to_scipy() if len(rows) * net.width > SPARSEST * len(rows.values) else rows.to_dense()


class ForwardPass:
    """A network's `outputs` for some rows. It keeps what went into each layer, which the gradient needs."""

    def __init__(self, net: MLP, x: Inputs) -> None:
        self.net, self.layers, self.inputs = net, net.by_layer(net.parameters()), [x]
        for w in self.layers[:-1]:
            x = x @ w[:-1]
            x += w[-1]
            self.inputs.append(np.maximum(x, 0, out=x) if net.activation == "relu" else np.tanh(x, out=x))
        sums = x @ self.layers[-1][:-1] + self.layers[-1][-1]
        self.outputs: Floats = net.limit * np.tanh(sums / net.limit) if net.limit else sums

    def gradient(self, delta: Floats) -> Floats:
        """The gradient of any quantity with respect to the weights, given that with respect to `outputs`."""
        net, gradient = self.net, np.empty(len(self.net.weights))
        if net.limit:
            delta = delta * (1 - (self.outputs / net.limit) ** 2)
        for layer, part in reversed(list(enumerate(net.by_layer(gradient)))):
            x = self.inputs[layer]
            part[:-1], part[-1] = x.T @ delta, np.ones(len(delta)) @ delta
            if layer:
                delta = np.dot(delta, self.layers[layer][:-1].T)
                delta *= x > 0 if net.activation == "relu" else 1 - x * x
        return gradient


def one_thread() -> AbstractContextManager[object]:
    """Multiply matrices on one thread. Small ones gain nothing from more, and would round differently."""
    limit: AbstractContextManager[object] = _libraries().limit(limits=1, user_api="blas")
    return limit


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
