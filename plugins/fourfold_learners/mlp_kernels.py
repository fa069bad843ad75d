"""The inner loops of the network and of backpropagation.

Weights are flat, as `MLP` lays them out. One array holds the units: the outputs, and then the hidden ones.
"""

import math

import numpy as np
from numba import types

from fourfold import Bools, Floats, Indices, Ints
from fourfold.kernels import BOOLS, FLOATS, INDICES, INTS, MODEL, OUT_FLOATS, helper, kernel
from fourfold_learners.classifier_kernels import logistic, rule_out
from fourfold_learners.linear_kernels import squash, tanh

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
        units[output] = total
    squash(units, outputs, settings[LIMIT])


@helper
def backward(weights: Floats, settings: Floats, units: Floats, steps: Floats, scale: float) -> None:
    """From the step that each output's value should take, the step for each unit's sum: the chain rule."""
    outputs, hidden, second = int(settings[OUTPUTS]), int(settings[HIDDEN]), int(settings[SECOND])
    for output in range(outputs if settings[LIMIT] else 0):
        steps[output] *= 1 - (units[output] / settings[LIMIT]) ** 2
    for unit in range(hidden):
        blame, value = 0.0, units[outputs + unit]
        for output in range(outputs):
            blame += weights[np.uint64(second + unit * outputs + output)] * steps[output]
        steps[outputs + unit] = blame / scale**2 * ((value > 0) if settings[RELU] else 1 - value**2)


@helper
def update(
    weights: Floats, settings: Floats, indices: Indices, values: Floats, start: int, stop: int,
    units: Floats, steps: Floats,
) -> None:  # fmt: skip
    """Each weight moves by its input times its unit's step."""
    outputs, hidden, second = int(settings[OUTPUTS]), int(settings[HIDDEN]), int(settings[SECOND])
    for k in range(start, stop):
        add_scaled(weights, indices[k] * hidden, steps, outputs, hidden, values[k])
    add_scaled(weights, second - hidden, steps, outputs, hidden, 1.0)
    for unit in range(hidden):
        add_scaled(weights, second + unit * outputs, steps, 0, outputs, units[outputs + unit])
    add_scaled(weights, second + hidden * outputs, steps, 0, outputs, 1.0)


@helper
def squares(values: Floats, start: int, stop: int) -> float:
    """The squared length of a stretch of values."""
    total = 0.0
    for k in range(start, stop):
        total += values[k] ** 2
    return total


@kernel(MODEL, allocates=False)
def mlp(weights: Floats, settings: Floats, indices: Indices, values: Floats, count: int, out: Floats) -> None:
    """Every output's value for one row."""
    forward(weights, settings, indices, values, 0, count, out)


@kernel(types.float64[:, ::1](FLOATS, FLOATS, INTS, INDICES, FLOATS))
def predict(weights: Floats, settings: Floats, starts: Ints, indices: Indices, values: Floats) -> Floats:
    """Every output's value for every row."""
    outputs = int(settings[OUTPUTS])
    units, found = np.empty(outputs + int(settings[HIDDEN])), np.empty((len(starts) - 1, outputs))
    for row in range(len(found)):
        forward(weights, settings, indices, values, starts[row], starts[row + 1], units)
        for output in range(outputs):
            found[row, output] = units[output]
    return found


@kernel(
    types.UniTuple(types.float64, 3)(
        OUT_FLOATS, FLOATS, types.float64, types.float64, INTS, INDICES, FLOATS,
        INTS, INTS, FLOATS, FLOATS, types.boolean, BOOLS, OUT_FLOATS,
    )
)  # fmt: skip
def backpropagate(
    weights: Floats, settings: Floats, rate: float, scale: float,
    starts: Ints, indices: Indices, values: Floats,
    row: Ints, output: Ints, target: Floats, weight: Floats, rivals: bool, allowed: Bools, errors: Floats,
) -> tuple[float, float, float]:  # fmt: skip
    """One step of gradient descent for each row's examples. With `rivals`, `output` is the right class.

    The hidden units learn as if errors were counted in units of `scale`. It fills `errors`, and returns the
    length of all the changes, the largest error, and the longest gradient of an output, squared.
    """
    outputs, size = int(settings[OUTPUTS]), int(settings[OUTPUTS] + settings[HIDDEN])
    units, steps, scores = np.empty(size), np.empty(size), np.empty(outputs)
    change = largest = longest = 0.0
    first = True  # of the examples that share a row
    for example in range(len(row)):
        named, size_of_step = output[example], rate * weight[example]
        if not 0 <= named < outputs:
            raise IndexError("an example names an output that the task does not have")
        start, stop = starts[row[example]], starts[row[example] + 1]
        if first:
            forward(weights, settings, indices, values, start, stop, units)
            steps[:] = 0.0
        if rivals:
            for rival in range(outputs):
                scores[rival] = units[rival]
            rule_out(scores, allowed, example, named)
            errors[example] = logistic(scores, named, size_of_step, steps)
        else:
            errors[example] = target[example] - units[named]
            steps[named] += size_of_step * errors[example]
        largest = max(largest, abs(errors[example]))
        first = rivals or example + 1 == len(row) or row[example + 1] != row[example]
        if first:
            backward(weights, settings, units, steps, scale)
            update(weights, settings, indices, values, start, stop, units, steps)
            missed = squares(steps, 0, outputs)
            at_outputs = missed * (squares(units, outputs, size) + 1)
            at_hidden = squares(steps, outputs, size) * (squares(values, start, stop) + 1)
            change += at_outputs + at_hidden
            if missed:
                longest = max(longest, (at_outputs + at_hidden * scale**2) / missed * weight[example])
    return math.sqrt(change), largest, longest
