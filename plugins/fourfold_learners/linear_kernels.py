"""The inner loops of the linear model and of LMS. Weights are flat: feature × outputs + output."""

import math

import numpy as np
from numba import types

from fourfold import Floats, Indices, Ints
from fourfold.kernels import FLOATS, INDICES, INTS, MODEL, OUT_FLOATS, helper, kernel


@helper
def tanh(x: float) -> float:
    """The hyperbolic tangent, in half the time of the C library's."""
    return 1 - 2 / (math.exp(2 * x) + 1)


@helper
def value_of(
    weights: Floats, settings: Floats, output: int, indices: Indices, values: Floats, start: int, stop: int
) -> float:
    """One output's value for the row that lies from `start` to `stop`."""
    outputs, limit = int(settings[0]), settings[1]
    total = 0.0
    for k in range(np.uint64(start), np.uint64(stop)):  # unsigned: no tests for negative indices
        total += weights[np.uint64(indices[k] * outputs + output)] * values[k]
    return float(limit * tanh(total / limit)) if limit else total


@helper
def squash(out: Floats, outputs: int, limit: float) -> None:
    """Keep the outputs within `limit` of 0, if there is one."""
    for output in range(outputs if limit else 0):
        out[output] = limit * tanh(out[output] / limit)


@helper
def values_of(
    weights: Floats, settings: Floats, indices: Indices, values: Floats, start: int, stop: int, out: Floats
) -> None:
    """Every output's value for a row. A feature's weights lie together, so they are added together."""
    outputs = int(settings[0])
    if outputs == 1:
        out[0] = value_of(weights, settings, 0, indices, values, start, stop)
        return
    for output in range(outputs):
        out[output] = 0.0
    for k in range(np.uint64(start), np.uint64(stop)):
        first, value = indices[k] * outputs, values[k]
        for output in range(outputs):
            out[output] += weights[np.uint64(first + output)] * value
    squash(out, outputs, settings[1])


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


@kernel(
    types.UniTuple(types.float64, 3)(
        OUT_FLOATS, FLOATS, types.float64, INTS, INDICES, FLOATS, INTS, INTS, FLOATS, FLOATS, OUT_FLOATS
    )
)
def lms(
    weights: Floats,
    settings: Floats,
    rate: float,
    starts: Ints,
    indices: Indices,
    values: Floats,
    row: Ints,
    output: Ints,
    target: Floats,
    weight: Floats,
    errors: Floats,
) -> tuple[float, float, float]:
    """For each example in turn, w_i += rate × t_i × error.

    It fills `errors`, and returns the length of all the changes, the largest error, and the longest row's
    squared length.
    """
    outputs = int(settings[0])
    change = largest = longest = 0.0
    for example in range(len(row)):
        if not 0 <= output[example] < outputs:
            raise IndexError("an example names an output that the task does not have")
        start, stop = starts[row[example]], starts[row[example] + 1]
        error = target[example] - value_of(weights, settings, output[example], indices, values, start, stop)
        step, length = rate * weight[example] * error, 0.0
        for k in range(start, stop):
            weights[indices[k] * outputs + output[example]] += step * values[k]
            length += values[k] ** 2
        errors[example] = error
        change += step**2 * length
        largest, longest = max(largest, abs(error)), max(longest, length * weight[example])
    return math.sqrt(change), largest, longest
