"""The inner loops that read the cells of `AveragedWeights`."""

import numpy as np
from numba import types

from fourfold import Floats, Indices, Ints
from fourfold.kernels import FLOATS, INDICES, INTS, MODEL, OUT_FLOATS, helper, kernel
from fourfold_learners.arithmetic import squash
from fourfold_learners.linear.averaging.bands import BAND, band_of, move
from fourfold_learners.linear.averaging.prefetch import prefetch

OUTPUTS, LIMIT, SHARE = range(3)  # the settings
CACHE_LINE = 8  # cells
CACHED = 2**19  # about as many as stay in the processor's caches


@helper
def fetch_row(cells: Floats, share: float, indices: Indices, start: int, stop: int) -> None:
    """Ask for all that a row will read. A large model spends most of its time in waiting for memory."""
    for k in range(np.uint64(start), np.uint64(stop)):
        prefetch(cells, BAND * int(indices[k]))
    for k in range(np.uint64(start), np.uint64(stop)):
        _, size, place = band_of(cells, indices[k])
        for cell in range(place, place + (2 * size if share else size), CACHE_LINE):
            prefetch(cells, cell)


@helper
def add_row(
    cells: Floats, share: float, indices: Indices, values: Floats, start: int, stop: int, out: Floats
) -> None:
    """To each output, add its weighted sum for a row. Each weight is less this `share` of its lag."""
    if len(cells) > CACHED:
        fetch_row(cells, share, indices, start, stop)
    for k in range(np.uint64(start), np.uint64(stop)):  # unsigned: no tests for negative indices
        first, size, place = band_of(cells, indices[k])
        value = values[k]
        if share:
            for i in range(size):
                weight = cells[np.uint64(place + i)] - cells[np.uint64(place + size + i)] * share
                out[np.uint64(first + i)] += weight * value
        else:
            for i in range(size):
                out[np.uint64(first + i)] += cells[np.uint64(place + i)] * value


@kernel(types.void(FLOATS, types.int64, OUT_FLOATS))
def pack(cells: Floats, features: int, target: Floats) -> None:
    """Copy the cells to an array of zeros, without the gaps that widening leaves."""
    free = BAND * features
    for feature in range(features):
        first, size, _ = band_of(cells, feature)
        free = move(cells, feature, target, first, size, free)


@helper
def values_of(
    cells: Floats, settings: Floats, indices: Indices, values: Floats, start: int, stop: int, out: Floats
) -> None:
    """Every output's value under the mean weights, for the row that lies from `start` to `stop`."""
    outputs = int(settings[OUTPUTS])
    out[:outputs] = 0.0
    add_row(cells, settings[SHARE], indices, values, start, stop, out)
    for output in range(outputs if settings[LIMIT] else 0):
        out[output] = squash(out[output], settings[LIMIT])


@kernel(MODEL, allocates=False)
def model(cells: Floats, settings: Floats, indices: Indices, values: Floats, count: int, out: Floats) -> None:
    """Every output's value for one row."""
    values_of(cells, settings, indices, values, 0, count, out)


@kernel(types.float64[:, ::1](FLOATS, FLOATS, INTS, INDICES, FLOATS))
def predict(cells: Floats, settings: Floats, starts: Ints, indices: Indices, values: Floats) -> Floats:
    """Every output's value for every row."""
    totals = np.empty((len(starts) - 1, int(settings[OUTPUTS])))
    for row, out in enumerate(totals):
        values_of(cells, settings, indices, values, starts[row], starts[row + 1], out)
    return totals


@kernel()
def write_out(cells: Floats, share: float, weights: Floats) -> None:
    """Write the weights that `add_row` uses to a table with a row for each feature."""
    for feature in range(len(weights)):
        first, size, place = band_of(cells, feature)
        for i in range(size):
            weights[feature, first + i] = cells[place + i] - cells[place + size + i] * share
