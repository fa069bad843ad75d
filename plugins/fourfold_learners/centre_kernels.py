"""The inner loops of `Centres` and k-means. Their cost follows the rows' entries, not the features."""

import math

import numpy as np
from numba import types

from fourfold import Floats, Indices, Ints
from fourfold.kernels import FLOATS, INDICES, INTS, OUT_FLOATS, helper, kernel

TABLE, OUT_TABLE = types.Array(types.float64, 2, "C", readonly=True), types.float64[:, ::1]
ROWS = (types.boolean, INTS, INDICES, FLOATS)


@helper
def measure(
    sums: Floats, counts: Floats, squares: Floats, cosine: bool, indices: Indices, values: Floats, out: Floats
) -> None:
    """A row's squared distance to each centre: |x|² - 2 x·c + |c|². An empty centre is never the nearest."""
    out[:], length, farthest = 0.0, 0.0, -1.0
    for k in range(len(indices)):
        feature, value = np.uint64(indices[k]), values[k]
        length += value**2
        for centre in range(len(out)):
            out[centre] += sums[feature, centre] * value
    for centre in range(len(out)):
        dot, count = out[centre], counts[centre]
        if count:
            if cosine:
                out[centre] = 2 - 2 * dot / math.sqrt(length * squares[centre]) if dot else 2.0
            else:
                out[centre] = length + (squares[centre] - 2 * dot * count) / count**2
            out[centre] = max(out[centre], 0.0)
            farthest = max(farthest, out[centre])
    for centre in range(len(out)):
        if not counts[centre]:
            out[centre] = farthest + 1


@helper
def join(
    sums: Floats, counts: Floats, squares: Floats, cosine: bool, indices: Indices, values: Floats,
    centre: int, weight: float,
) -> None:  # fmt: skip
    """Add a row to a centre."""
    length = 0.0
    for k in range(len(values) if cosine else 0):
        length += values[k] ** 2
    scale = weight / math.sqrt(length) if length else weight
    if not counts[centre]:
        squares[centre] = 0.0
    for k in range(len(indices)):
        step = scale * values[k]
        squares[centre] += step * (2 * sums[indices[k], centre] + step)
        sums[indices[k], centre] += step
    counts[centre] += weight


@kernel(OUT_TABLE(TABLE, FLOATS, FLOATS, *ROWS))
def distances(
    sums: Floats,
    counts: Floats,
    squares: Floats,
    cosine: bool,
    starts: Ints,
    indices: Indices,
    values: Floats,
) -> Floats:
    """Every row's squared distance to every centre."""
    found = np.empty((len(starts) - 1, len(counts)))
    for row in range(len(found)):
        span = slice(starts[row], starts[row + 1])
        measure(sums, counts, squares, cosine, indices[span], values[span], found[row])
    return found


@kernel(types.void(OUT_TABLE, OUT_FLOATS, OUT_FLOATS, *ROWS, INTS, FLOATS))
def gather(
    sums: Floats, counts: Floats, squares: Floats, cosine: bool,
    starts: Ints, indices: Indices, values: Floats, centre: Ints, weight: Floats,
) -> None:  # fmt: skip
    """Add each row to the centre that is named for it."""
    for row in range(len(centre)):
        if not 0 <= centre[row] < len(counts):
            raise IndexError("an example names an output that the task does not have")
        span = slice(starts[row], starts[row + 1])
        join(sums, counts, squares, cosine, indices[span], values[span], centre[row], weight[row])


@kernel(types.float64(OUT_TABLE, OUT_FLOATS, OUT_FLOATS, *ROWS, FLOATS, OUT_FLOATS))
def join_nearest(
    sums: Floats, counts: Floats, squares: Floats, cosine: bool,
    starts: Ints, indices: Indices, values: Floats, weight: Floats, errors: Floats,
) -> float:  # fmt: skip
    """Add each row in turn to its nearest centre, or to an empty one. Returns the length of all the moves."""
    found, change = np.empty(len(counts)), 0.0
    for row in range(len(errors)):
        span = slice(starts[row], starts[row + 1])
        measure(sums, counts, squares, cosine, indices[span], values[span], found)
        errors[row] = math.sqrt(found.min())
        centre = int(counts.argmin() if counts.min() == 0 and errors[row] > 0 else found.argmin())
        if weight[row] > 0:
            join(sums, counts, squares, cosine, indices[span], values[span], centre, weight[row])
            change += (errors[row] * weight[row] / counts[centre]) ** 2
    return math.sqrt(change)
