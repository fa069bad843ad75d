"""The inner loops of the linear classifiers. Each rule turns scores into a step for each class."""

import math

import numpy as np
from numba import types

from fourfold import Bools, Floats, Indices, Ints
from fourfold.kernels import BOOLS, FLOATS, INDICES, INTS, OUT_BOOLS, OUT_FLOATS, helper, kernel
from fourfold_learners.classifiers import LOGISTIC, PASSIVE_AGGRESSIVE, PERCEPTRON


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
def stepping(steps: Floats) -> tuple[int, int]:
    """The first and last classes that have a step to take. If none has, the first is beyond the last."""
    first, last = len(steps), -1
    for output in range(len(steps)):
        if steps[output]:
            first, last = min(first, output), output
    return first, last


@helper
def add(weights: Floats, at: int, steps: Floats, first: int, last: int, every: bool, scale: float) -> None:
    """Add the scaled steps to a feature's weights, which begin `at`: of every class, or of just the two."""
    if every:
        for output in range(first, last + 1):
            weights[np.uint64(at + output)] += scale * steps[np.uint64(output)]
    else:
        weights[at + first] += scale * steps[first]
        weights[at + last] += scale * steps[last]


@kernel(
    types.float64(
        types.int64, types.float64, types.int64, OUT_FLOATS, OUT_FLOATS, OUT_BOOLS, types.int64,
        INTS, INDICES, FLOATS, INTS, INTS, FLOATS, BOOLS, OUT_FLOATS,
    )
)  # fmt: skip
def learn(
    rule: int, setting: float, outputs: int, weights: Floats, lag: Floats, changed: Bools, seen: int,
    starts: Ints, indices: Indices, values: Floats,
    row: Ints, right: Ints, weight: Floats, allowed: Bools, errors: Floats,
) -> float:  # fmt: skip
    """Apply a rule to each example in turn, fill `errors`, and return the length of all the changes.

    `lag`, `changed` and `seen` belong to an `Average`. Without one the arrays are empty, as `allowed` may be.
    """
    table, scores, steps = weights.reshape(-1, outputs), np.empty(outputs), np.empty(outputs)
    change = 0.0
    for example in range(len(row)):
        if not 0 <= right[example] < outputs:
            raise IndexError("an example names an output that the task does not have")
        start, stop = starts[row[example]], starts[row[example] + 1]
        scores[:], steps[:], length = 0.0, 0.0, 0.0
        for k in range(start, stop):
            feature, value = np.uint64(indices[k]), values[k]
            length += value**2
            for output in range(outputs):
                scores[output] += table[feature, output] * value
        rule_out(scores, allowed, example, right[example])

        if rule == PERCEPTRON:
            errors[example] = perceptron(scores, right[example], weight[example], setting, steps)
        elif rule == PASSIVE_AGGRESSIVE:
            errors[example] = passive_aggressive(
                scores, right[example], setting * weight[example], length, steps
            )
        else:
            errors[example] = logistic(scores, right[example], setting * weight[example], steps)

        first, last = stepping(steps)
        every = rule == LOGISTIC  # the other rules move only two classes
        for output in range(first, last + 1):
            change += steps[output] ** 2 * length
        for k in range(start, stop if first <= last else start):
            add(weights, indices[k] * outputs, steps, first, last, every, values[k])
            if len(lag):
                add(lag, indices[k] * outputs, steps, first, last, every, (seen + example) * values[k])
                changed[indices[k]] = True
    return math.sqrt(change)
