"""The inner loops of `WorkingWeights`, which lie in one array of cells.

Most features are rare, and have weights for only a few outputs. So each has a band of neighbouring outputs,
outside which its weights are 0. The array lists the bands first, and then their contents:

    FIRST END PLACE | FIRST END PLACE | ... | weights, lags | weights, lags | ... | free
    of feature 0      of feature 1            at a PLACE
"""

import numpy as np
from numba import types

from fourfold import Floats, Indices, Ints
from fourfold.kernels import FLOATS, INDICES, INTS, MODEL, OUT_FLOATS, helper, kernel
from fourfold_learners.linear_kernels import squash
from fourfold_learners.prefetch import prefetch
from fourfold_learners.working import BAND, END, FIRST, PLACE, SHARE

CACHE_LINE = 8  # cells
CACHED = 2**19  # about as many as stay in the processor's caches


@helper
def band_of(cells: Floats, feature: int) -> tuple[int, int, int]:
    """A feature's first output, its number of outputs, and the place of its weights."""
    at = BAND * np.int64(feature)
    first, end = int(cells[np.uint64(at + FIRST)]), int(cells[np.uint64(at + END)])
    return first, end - first, int(cells[np.uint64(at + PLACE)])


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


@helper
def move(cells: Floats, feature: int, target: Floats, first: int, size: int, place: int) -> int:
    """Copy a feature's band to a place in `target` that holds zeros. Return the place after it."""
    old_first, old_size, old_place = band_of(cells, feature)
    for i in range(old_size):
        new = place + old_first - first + i
        target[new], target[new + size] = cells[old_place + i], cells[old_place + old_size + i]
    at = BAND * feature
    target[at + FIRST], target[at + END], target[at + PLACE] = first, first + size, place
    return place + 2 * size


@helper
def widen(cells: Floats, free: int, feature: int, low: int, high: int) -> int:
    """Make a feature's band reach from output `low` to `high`. Return the first free cell."""
    first, size, _ = band_of(cells, feature)
    if first <= low and high < first + size:
        return free
    if size:
        low, high = min(low, first), max(high, first + size - 1)
    return move(cells, feature, cells, low, high + 1 - low, free)


@helper
def step(cells: Floats, feature: int, output: int, change: float, lag: float) -> None:
    """Add to one weight and to its lag. The feature's band must reach this output."""
    first, size, place = band_of(cells, feature)
    cells[np.uint64(place + output - first)] += change
    cells[np.uint64(place + size + output - first)] += lag


@kernel(types.void(FLOATS, types.int64, OUT_FLOATS))
def pack(cells: Floats, features: int, target: Floats) -> None:
    """Copy the cells to an array of zeros, without the gaps that widening leaves."""
    free = BAND * features
    for feature in range(features):
        first, size, _ = band_of(cells, feature)
        free = move(cells, feature, target, first, size, free)


@kernel(MODEL, allocates=False)
def model(cells: Floats, settings: Floats, indices: Indices, values: Floats, count: int, out: Floats) -> None:
    """Every output's value for one row."""
    outputs = int(settings[0])
    out[:outputs] = 0.0
    add_row(cells, settings[SHARE], indices, values, 0, count, out)
    squash(out, outputs, settings[1])


@kernel(types.float64[:, ::1](FLOATS, FLOATS, INTS, INDICES, FLOATS))
def predict(cells: Floats, settings: Floats, starts: Ints, indices: Indices, values: Floats) -> Floats:
    """Every output's value for every row."""
    totals = np.zeros((len(starts) - 1, int(settings[0])))
    for row, out in enumerate(totals):
        add_row(cells, settings[SHARE], indices, values, starts[row], starts[row + 1], out)
        squash(out, len(out), settings[1])
    return totals


@kernel(types.void(FLOATS, types.float64, types.float64[:, ::1]))
def write_out(cells: Floats, share: float, weights: Floats) -> None:
    """Write the weights that `add_row` uses to a table with a row for each feature."""
    for feature in range(len(weights)):
        first, size, place = band_of(cells, feature)
        for i in range(size):
            weights[feature, first + i] = cells[place + i] - cells[place + size + i] * share
