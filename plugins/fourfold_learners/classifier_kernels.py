"""The inner loops of the linear classifiers. Each rule turns scores into a step for each class."""

import math

import numpy as np
from numba import types

from fourfold import Bools, Floats, Indices, Ints
from fourfold.kernels import BOOLS, FLOATS, INDICES, INTS, OUT_FLOATS, helper, kernel
from fourfold_learners.classifiers import PASSIVE_AGGRESSIVE, PERCEPTRON
from fourfold_learners.working_kernels import add_row, step, widen


@helper
def rule_out(scores: Floats, allowed: Bools, example: int, right: int) -> None:
    """Let no illegal rival compete."""
    for output in range(len(scores) if len(allowed) else 0):
        if not allowed[example * len(scores) + output] and output != right:
            scores[output] = -math.inf


@helper
def best_rival(scores: Floats, right: int) -> tuple[int, float]:
    """The wrong class with the highest score, and the right class's lead over it."""
    rival, best = right, -math.inf
    for output in range(len(scores)):
        if output != right and scores[output] > best:
            rival, best = output, scores[output]
    return rival, scores[right] - best


@helper
def perceptron(scores: Floats, right: int, weight: float, margin: float, steps: Floats) -> float:
    """Unless the lead is above the margin, step towards the right class and away from its rival."""
    rival, lead = best_rival(scores, right)
    if lead <= margin:
        steps[right], steps[rival] = weight, -weight
    return 1.0 if lead <= 0 else 0.0


@helper
def passive_aggressive(scores: Floats, right: int, most: float, length: float, steps: Floats) -> float:
    """Take the shortest step that gives a lead of 1, up to `most`."""
    rival, lead = best_rival(scores, right)
    loss = max(0.0, 1 - lead)
    if loss > 0 and length > 0:
        step = min(most, loss / (2 * length))
        steps[right], steps[rival] = step, -step
    return loss


@helper
def logistic(scores: Floats, right: int, rate: float, steps: Floats) -> float:
    """Step up the gradient of the right class's log probability."""
    top, total = -math.inf, 0.0
    for score in scores:
        top = max(top, score)
    for output in range(len(scores)):
        steps[output] = math.exp(scores[output] - top)
        total += steps[output]
    error = 1 - steps[right] / total
    for output in range(len(scores)):
        steps[output] *= -rate / total
    steps[right] += rate
    return float(error)


@helper
def squared_length(values: Floats, start: int, stop: int) -> float:
    total = 0.0
    for k in range(np.uint64(start), np.uint64(stop)):
        total += values[k] ** 2
    return total


@helper
def moving(steps: Floats, moved: Ints) -> int:
    """List in `moved` the classes that have a step to take, and return how many they are."""
    count = 0
    for output in range(len(steps)):
        if steps[output]:
            moved[count] = output
            count += 1
    return count


@kernel(
    types.UniTuple(types.int64, 2)(
        types.int64, types.float64, types.int64, OUT_FLOATS, types.int64, types.int64, INTS, INDICES, FLOATS,
        types.int64, INTS, INTS, FLOATS, BOOLS, OUT_FLOATS, OUT_FLOATS,
    )
)  # fmt: skip
def learn(
    rule: int, setting: float, outputs: int,
    cells: Floats, free: int, seen: int,  # the working weights
    starts: Ints, indices: Indices, values: Floats,  # the rows
    first: int, row: Ints, right: Ints, weight: Floats, allowed: Bools,  # the examples
    errors: Floats, changes: Floats,
) -> tuple[int, int]:  # fmt: skip
    """Apply a rule to each example from the `first`, and fill in its error and its squared change.

    It stops early if the cells are full. It returns how many examples are done, and the first free cell.
    """
    scores, steps, moved = np.empty(outputs), np.empty(outputs), np.empty(outputs, np.int64)
    for example in range(first, len(row)):
        start, stop, label = starts[row[example]], starts[row[example] + 1], right[example]
        scores[:], steps[:], length = 0.0, 0.0, squared_length(values, start, stop)
        add_row(cells, 0.0, indices, values, start, stop, scores)
        rule_out(scores, allowed, example, label)

        if rule == PERCEPTRON:
            errors[example] = perceptron(scores, label, weight[example], setting, steps)
        elif rule == PASSIVE_AGGRESSIVE:
            errors[example] = passive_aggressive(scores, label, setting * weight[example], length, steps)
        else:
            errors[example] = logistic(scores, label, setting * weight[example], steps)

        count = moving(steps, moved)
        if not count:
            continue
        if free + 2 * outputs * (stop - start) > len(cells):
            return example, free
        for k in range(start, stop):
            free = widen(cells, free, indices[k], moved[0], moved[count - 1])
            value, late = values[k], (seen + example) * values[k]
            for i in range(count):
                step(cells, indices[k], moved[i], value * steps[moved[i]], late * steps[moved[i]])
        for i in range(count):
            changes[example] += steps[moved[i]] ** 2 * length
    return len(row), free
