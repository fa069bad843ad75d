"""How the driver takes an example forward through a network, and hands its errors to backpropagation."""

from typing import NamedTuple

from fourfold import Floats, helper
from fourfold_learners.arithmetic import Row, rule_out, softmax, squared_length
from fourfold_learners.driver import Example, Model, Rule
from fourfold_learners.network.forward import LIMIT, RELU, forward


class Layer(NamedTuple):
    """Some units, and the weights into them."""

    w: Floats  # w[i, j] is from input i to unit j. The last row holds the biases
    value: Floats  # each unit's, for the present example
    slope: Floats  # how fast each unit's value changes with its weighted sum
    delta: Floats  # each unit's error term, δ


@helper
def step(rule: Rule, model: Model, t: Row, example: Example) -> tuple[float, float, float]:
    """Find an example's error. The examples for one row gather their errors, and make one step together."""
    weights, settings, into_hidden, into_outputs, units, errors, rate, scale, classes = model
    count, named = len(errors), example.output
    hidden = Layer(into_hidden, units[0][count:], units[1][count:], units[2][count:])
    outputs = Layer(into_outputs, units[0][:count], units[1][:count], units[2][:count])
    if classes or example.starts_row:
        forward(weights, settings, t.indices, t.values, 0, len(t.indices), units[0])
        errors[:] = 0.0
    error = class_errors(outputs.value, example, errors) if classes else example.target - outputs.value[named]
    if not classes:
        errors[named] += example.weight * error
        if not example.ends_row:
            return error, 0.0, 0.0

    for k in range(count):
        outputs.slope[k] = 1 - (outputs.value[k] / settings[LIMIT]) ** 2 if settings[LIMIT] else 1.0
    for h in range(len(hidden.value)):  # they learn as if errors were counted in units of `scale`
        hidden.slope[h] = ((hidden.value[h] > 0) if settings[RELU] else 1 - hidden.value[h] ** 2) / scale**2
    rule(t, hidden, outputs, errors, rate)

    missed = squared_length(outputs.delta)
    at_outputs = missed * (squared_length(hidden.value) + 1)
    at_hidden = squared_length(hidden.delta) * (squared_length(t.values) + 1)
    gradient = (at_outputs + at_hidden * scale**2) / missed if missed else 0.0
    return error, rate**2 * (at_outputs + at_hidden), gradient


@helper
def class_errors(scores: Floats, example: Example, errors: Floats) -> float:
    """Each class's error is its target, 1 or 0, less its probability. Returns the right class's."""
    for k in range(len(errors)):
        errors[k] = scores[k]
    rule_out(errors, example.allowed, example.output)
    p = softmax(errors)
    error = 1 - p[example.output]
    for k in range(len(errors)):
        errors[k] = example.weight * ((k == example.output) - p[k])
    return float(error)
