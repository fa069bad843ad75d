"""The linear model's inner loops. Weights are flat: feature × outputs + output."""

import numpy as np
from numba import types

from fourfold import Floats, Indices, Ints
from fourfold.kernels import FLOATS, INDICES, INTS, MODEL, helper, kernel
from fourfold_learners.arithmetic import squash


@helper
def values_of(
    weights: Floats, settings: Floats, indices: Indices, values: Floats, start: int, stop: int, out: Floats
) -> None:
    """Every output's value for the row that lies from `start` to `stop`."""
    outputs, limit = int(settings[0]), settings[1]
    if outputs == 1:  # as in a game's search, where it pays to keep the sum in a register
        total = 0.0
        for k in range(np.uint64(start), np.uint64(stop)):  # unsigned: no tests for negative indices
            total += weights[np.uint64(indices[k])] * values[k]
        out[0] = squash(total, limit)
        return
    for output in range(outputs):
        out[output] = 0.0
    for k in range(np.uint64(start), np.uint64(stop)):
        first, value = indices[k] * outputs, values[k]
        for output in range(outputs):
            out[output] += weights[np.uint64(first + output)] * value
    for output in range(outputs if limit else 0):
        out[output] = squash(out[output], limit)


@kernel(MODEL, allocates=False)
def linear(
    weights: Floats, settings: Floats, indices: Indices, values: Floats, count: int, out: Floats
) -> None:
    """Every output's value for one row."""
    values_of(weights, settings, indices, values, 0, count, out)


@kernel(types.float64[:, ::1](FLOATS, FLOATS, INTS, INDICES, FLOATS))
def predict(weights: Floats, settings: Floats, starts: Ints, indices: Indices, values: Floats) -> Floats:
    """Every output's value for every row."""
    totals = np.empty((len(starts) - 1, int(settings[0])))
    for row, out in enumerate(totals):
        values_of(weights, settings, indices, values, starts[row], starts[row + 1], out)
    return totals
