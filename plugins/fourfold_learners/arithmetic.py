"""The small sums that the learning rules are written with."""

import math
from typing import NamedTuple

import numpy as np

from fourfold import Bools, Floats, Indices, Ints, helper


class Row(NamedTuple):
    """One example's features: feature `indices[k]` has the value `values[k]`, and all others are 0."""

    indices: Indices
    values: Floats


@helper
def row_of(starts: Ints, indices: Indices, values: Floats, row: int) -> Row:
    """One row, from the three arrays of a `Rows`."""
    start, stop = starts[np.uint64(row)], starts[np.uint64(row + 1)]  # unsigned, as in `dot`
    start, stop = max(start, 0), max(stop, 0)
    return Row(indices[start:stop], values[start:stop])


@helper
def dot(w: Floats, t: Row) -> float:
    """The sum of w_i × t_i."""
    total = 0.0
    for k in range(len(t.indices)):
        total += w[np.uint64(t.indices[k])] * t.values[k]  # unsigned: no test for a negative index
    return total


@helper
def squared_length(values: Floats) -> float:
    total = 0.0
    for k in range(len(values)):
        total += values[k] ** 2
    return total


@helper
def tanh(x: float) -> float:
    """The hyperbolic tangent, in half the time of the C library's."""
    return 1 - 2 / (math.exp(2 * x) + 1)


@helper
def squash(total: float, limit: float) -> float:
    """The total, kept within `limit` of 0. A limit of 0 leaves it as it is."""
    return limit * tanh(total / limit) if limit else total


@helper
def rule_out(scores: Floats, allowed: Bools, right: int) -> None:
    """Let no illegal class compete with the right one. If `allowed` is empty, all are legal."""
    for k in range(len(allowed)):
        if not allowed[k] and k != right:
            scores[k] = -math.inf


@helper
def softmax(scores: Floats) -> Floats:
    """Turn scores into probabilities, in place."""
    top, total = -math.inf, 0.0
    for k in range(len(scores)):
        top = max(top, scores[k])
    for k in range(len(scores)):
        scores[k] = math.exp(scores[k] - top)
        total += scores[k]
    for k in range(len(scores)):
        scores[k] /= total
    return scores
