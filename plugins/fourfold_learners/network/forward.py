"""The network's forward pass.

Weights are flat, as `MLP` lays them out. One array holds the units: the outputs, and then the hidden ones.
"""

import numpy as np

from fourfold import Floats, Indices, helper
from fourfold_learners.arithmetic import squash, tanh

OUTPUTS, LIMIT, HIDDEN, SECOND, RELU = range(5)  # the settings


@helper
def add_scaled(to: Floats, at: int, source: Floats, start: int, count: int, scale: float) -> None:
    """to[at:][:count] += scale × source[start:][:count]."""
    for i in range(count):
        to[np.uint64(at + i)] += scale * source[np.uint64(start + i)]  # unsigned, so that it is vectorised


@helper
def forward(
    weights: Floats, settings: Floats, indices: Indices, values: Floats, start: int, stop: int, units: Floats
) -> None:
    """Every unit's value for the row that lies from `start` to `stop`."""
    outputs, hidden, second = int(settings[OUTPUTS]), int(settings[HIDDEN]), int(settings[SECOND])
    units[: outputs + hidden] = 0.0
    add_scaled(units, outputs, weights, second - hidden, hidden, 1.0)  # the biases
    for k in range(start, stop):
        add_scaled(units, outputs, weights, indices[k] * hidden, hidden, values[k])
    for unit in range(outputs, outputs + hidden):
        total = units[unit]
        units[unit] = max(total, 0.0) if settings[RELU] else tanh(total)
    for output in range(outputs):
        total = weights[second + hidden * outputs + output]
        for unit in range(hidden):
            total += weights[np.uint64(second + unit * outputs + output)] * units[np.uint64(outputs + unit)]
        units[output] = squash(total, settings[LIMIT])
