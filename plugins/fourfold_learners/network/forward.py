"""The network's forward pass.

Weights are flat, as `MLP` lays them out. One array holds the units: the outputs, and then each hidden layer.
"""

import numpy as np

from fourfold import Floats, Indices, helper
from fourfold_learners.arithmetic import squash, tanh

OUTPUTS, LIMIT, HIDDEN, LAST, RELU, LAYERS = range(6)  # the settings


@helper
def add_scaled(to: Floats, at: int, source: Floats, start: int, count: int, scale: float) -> None:
    """to[at:][:count] += scale × source[start:][:count]."""
    for i in range(count):
        to[np.uint64(at + i)] += scale * source[np.uint64(start + i)]  # unsigned, so that it is vectorised


@helper
def activate(units: Floats, first: int, count: int, relu: float) -> None:
    """Turn a layer's weighted sums into its values."""
    for unit in range(first, first + count):
        total = units[unit]
        units[unit] = max(total, 0.0) if relu else tanh(total)


@helper
def forward(
    weights: Floats, settings: Floats, indices: Indices, values: Floats, start: int, stop: int, units: Floats
) -> None:
    """Every unit's value for the row that lies from `start` to `stop`."""
    outputs, hidden, last = int(settings[OUTPUTS]), int(settings[HIDDEN]), int(settings[LAST])
    layers, size = int(settings[LAYERS]), (hidden + 1) * hidden  # of the weights between two hidden layers
    second, top = last - (layers - 1) * size, outputs  # `top` is where the latest layer's units begin
    units[: outputs + layers * hidden] = 0.0
    add_scaled(units, outputs, weights, second - hidden, hidden, 1.0)  # the biases
    for k in range(start, stop):
        add_scaled(units, outputs, weights, indices[k] * hidden, hidden, values[k])
    activate(units, top, hidden, settings[RELU])
    for first in range(second, last, size):
        add_scaled(units, top + hidden, weights, first + size - hidden, hidden, 1.0)
        for unit in range(hidden):
            add_scaled(units, top + hidden, weights, first + unit * hidden, hidden, units[top + unit])
        top += hidden
        activate(units, top, hidden, settings[RELU])
    for output in range(outputs):
        total = weights[last + hidden * outputs + output]
        for unit in range(hidden):
            total += weights[np.uint64(last + unit * outputs + output)] * units[np.uint64(top + unit)]
        units[output] = squash(total, settings[LIMIT])
