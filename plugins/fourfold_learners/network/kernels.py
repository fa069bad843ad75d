"""The network's inner loops."""

import numpy as np
from numba import types

from fourfold import Floats, Indices, Ints
from fourfold.kernels import FLOATS, INDICES, INTS, MODEL, kernel
from fourfold_learners.network.forward import HIDDEN, LAYERS, OUTPUTS, forward


@kernel(MODEL, allocates=False)
def mlp(weights: Floats, settings: Floats, indices: Indices, values: Floats, count: int, out: Floats) -> None:
    """Every output's value for one row."""
    forward(weights, settings, indices, values, 0, count, out)


@kernel(types.float64[:, ::1](FLOATS, FLOATS, INTS, INDICES, FLOATS))
def predict(weights: Floats, settings: Floats, starts: Ints, indices: Indices, values: Floats) -> Floats:
    """Every output's value for every row."""
    outputs, hidden = int(settings[OUTPUTS]), int(settings[LAYERS] * settings[HIDDEN])
    units, found = np.empty(outputs + hidden), np.empty((len(starts) - 1, outputs))
    for row in range(len(found)):
        forward(weights, settings, indices, values, starts[row], starts[row + 1], units)
        for output in range(outputs):
            found[row, output] = units[output]
    return found
