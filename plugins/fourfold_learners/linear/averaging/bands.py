"""How working weights and their lags lie in one array of cells.

Most features are rare, and have weights for only a few outputs. So each has a band of neighbouring outputs,
outside which its weights are 0. The array lists the bands first, and then their contents:

    FIRST END PLACE | FIRST END PLACE | ... | weights, lags | weights, lags | ... | free
    of feature 0      of feature 1            at a PLACE
"""

import numpy as np

from fourfold import Floats, Ints, helper
from fourfold_learners.arithmetic import Row

FIRST, END, PLACE = range(BAND := 3)
NARROW = 2  # an example that changes more classes than this gives its features bands of all the outputs


@helper
def band_of(cells: Floats, feature: int) -> tuple[int, int, int]:
    """A feature's first output, its number of outputs, and the place of its weights."""
    at = BAND * np.int64(feature)
    first, end = int(cells[np.uint64(at + FIRST)]), int(cells[np.uint64(at + END)])
    return first, end - first, int(cells[np.uint64(at + PLACE)])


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
def room_for(entries: int, outputs: int) -> int:
    """The most cells that one example can take, by widening the band of each entry in its row."""
    return (NARROW + 1) * 2 * outputs * entries


@helper
def add_to_band(cells: Floats, counters: Ints, outputs: int, seen: int, k: int, step: float, t: Row) -> None:
    """Add step × t to the weights of output k, and `seen` times as much to their lags."""
    counters[1] += 1
    for n in range(len(t.indices)):
        first, size, place = band_of(cells, t.indices[n])
        if not first <= k < first + size:
            low, end = (min(k, first), max(k + 1, first + size)) if size else (k, k + 1)
            first, size = (low, end - low) if counters[1] <= NARROW else (0, outputs)
            place = counters[0]
            counters[0] = move(cells, t.indices[n], cells, first, size, place)
        cells[np.uint64(place + k - first)] += t.values[n] * step
        cells[np.uint64(place + size + k - first)] += seen * t.values[n] * step
