"""A centre is kept as the sum of its rows and their count, so a sparse row touches only its own features."""

import math
from typing import NamedTuple

import numpy as np

from fourfold import Floats, helper
from fourfold_learners.arithmetic import Row, squared_length


class Sums(NamedTuple):
    """The arrays of `Centres`, as compiled code takes them."""

    sums: Floats
    counts: Floats
    squares: Floats
    cosine: bool


@helper
def measure(centres: Sums, t: Row, out: Floats) -> None:
    """A row's squared distance to each centre: |t|² - 2 t·c + |c|². An empty centre is never the nearest."""
    sums, counts, squares, cosine = centres
    out[:], length, farthest = 0.0, 0.0, -1.0
    for k in range(len(t.indices)):
        feature, value = np.uint64(t.indices[k]), t.values[k]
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
def join(centres: Sums, centre: int, t: Row, weight: float) -> None:
    """Add a row to a centre, which becomes the mean of this row and those that it had."""
    sums, counts, squares, cosine = centres
    length = squared_length(t.values) if cosine else 0.0
    scale = weight / math.sqrt(length) if length else weight
    if not counts[centre]:
        squares[centre] = 0.0
    for k in range(len(t.indices)):
        step = scale * t.values[k]
        squares[centre] += step * (2 * sums[t.indices[k], centre] + step)
        sums[t.indices[k], centre] += step
    counts[centre] += weight


@helper
def lowest(numbers: Floats) -> int:
    """The place of the first of the lowest numbers."""
    place = 0
    for k in range(len(numbers)):
        if numbers[k] < numbers[place]:
            place = k
    return place
