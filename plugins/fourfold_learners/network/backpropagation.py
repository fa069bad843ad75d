"""Backpropagation (Mitchell, Machine Learning, table 4.2): stochastic gradient descent on a network.

`t` holds the example's features, and `errors` each output's target less its value. A unit's `slope` takes
the place of the book's o(1 - o), since these units are not sigmoids: for tanh it is 1 - o².
`step.py` makes the forward pass, and finds the errors and the slopes.
"""

# ruff: noqa: B905  (numba has no zip(strict=True))

from collections.abc import Iterator

import numpy as np

from fourfold import Exhibit, Feedback, Floats, InputError, Lesson, ScheduledRate, Table, Task, helper
from fourfold_learners.arithmetic import Row
from fourfold_learners.divergence import GradientDescent
from fourfold_learners.driver import drive
from fourfold_learners.explaining import Change, catch_up, distinct, largest, sums
from fourfold_learners.network.model import MLP
from fourfold_learners.network.step import Layer, step

MOST_UNITS = 5  # of each layer, whose error terms are shown


# --8<-- [start:rule]
@helper
def backpropagate(t: Row, hidden: Layer, outputs: Layer, errors: Floats, rate: float) -> None:
    """After the forward pass, find each unit's error term δ, and move each weight by rate × input × δ."""
    for k in range(len(errors)):
        outputs.delta[k] = outputs.slope[k] * errors[k]
    for h in range(len(hidden.delta)):  # a hidden unit shares the blame of the outputs that it feeds
        hidden.delta[h] = hidden.slope[h] * inner(outputs.w[h], outputs.delta)

    for h, value in enumerate(hidden.value):
        add_times(outputs.w[h], rate * value, outputs.delta)
    for i, t_i in zip(t.indices, t.values):
        add_times(hidden.w[i], rate * t_i, hidden.delta)
    add_times(outputs.w[-1], rate, outputs.delta)  # a bias is a weight whose input is always 1
    add_times(hidden.w[-1], rate, hidden.delta)
    # --8<-- [end:rule]


@helper
def inner(a: Floats, b: Floats) -> float:
    """The sum of a_j × b_j."""
    total = 0.0
    for j in range(len(a)):
        total += a[j] * b[j]
    return total


@helper
def add_times(w: Floats, factor: float, delta: Floats) -> None:
    """w_j += factor × δ_j, for each unit j."""
    for j in range(len(w)):
        w[j] += factor * delta[j]


class Backpropagation(GradientDescent):
    """For each row in turn, step every weight of a network down the gradient of the loss.

    The loss is half the squared error or, where the critic names the right class, the cross-entropy of the
    outputs' softmax. Neighbouring examples that share a row make one step together.
    """

    rate: ScheduledRate = 0.01
    """The size of each step: a number or a schedule."""
    standardise: bool = True
    """For a fixed set of numbers to predict, learn as if the first cycle's had mean 0 and deviation 1.
    One rate then suits grades and prices alike."""

    teaches_probabilities = True
    error_meaning = "the target less the value or, for classes, the probability given to the wrong ones"
    saves = (*GradientDescent.saves, "scale")

    def setup(self, task: Task) -> None:
        super().setup(task)
        self.scale = 0.0 if self.standardise and task.size else 1.0  # 0 until the targets have been seen

    def learn(self, feedback: Feedback, hypothesis: MLP) -> Lesson:
        net, rate, outputs = hypothesis, self.clock.read(self.rate), len(hypothesis.outputs)
        if net.layers > 1:
            cause = f"{self} trains one hidden layer, not {net.layers}"
            raise InputError(cause, "Use the learning element 'adam'.", key=self.context.key)
        self._find_scale(feedback, net)
        self._units, self._errors = np.empty((3, outputs + net.hidden)), np.empty(outputs)
        weights = (net.parameters(), net.settings, net.into_hidden, net.into_outputs)
        model = (*weights, self._units, self._errors, float(rate), self.scale, bool(feedback.choices))
        outcome = drive(step, backpropagate, model, (net.width, outputs), feedback)
        self.check_stable(rate, feedback.target, outcome)
        return Lesson(item=feedback.item, error=outcome.errors, change=outcome.change)

    def _find_scale(self, feedback: Feedback, net: MLP) -> None:
        """In the first cycle, give the network's outputs the mean and the scale of the targets."""
        if self.scale or not len(feedback):
            return
        self.scale, targets = 1.0, feedback.target
        if not feedback.choices and not net.limit:
            self.scale = float(targets.std() or abs(targets.mean()) or 1)
            net.into_outputs[:-1] *= self.scale
            net.into_outputs[-1] = targets.mean()

    def explain(self, feedback: Feedback, example: int, hypothesis: MLP) -> Iterator[Exhibit]:
        """One step: the error terms of the outputs, those of the hidden units, and each weight's change."""
        if type(self).learn is not Backpropagation.learn:  # a subclass's own `learn` may do anything
            return
        net, first, stop = hypothesis, example, example + 1
        if not feedback.choices:
            breaks = np.flatnonzero(np.diff(feedback.row, prepend=-1, append=-1))
            first, stop = int(breaks[breaks <= example][-1]), int(breaks[breaks > example][0])
        note = "" if self.scale or feedback.choices else "The outputs were first scaled to suit the targets. "
        self._find_scale(feedback, net)
        note += catch_up(self, feedback, first, net)
        together, before = feedback.take(slice(first, stop)), net.weights.copy()
        self.learn(together, net)
        yield from self._error_terms(together, net, note)

        (features, t), count = distinct(together), len(net.outputs)
        value, _, delta = self._units
        into_hidden = np.append(features, net.width)[:, None] * net.hidden + np.arange(net.hidden)
        places = np.append(into_hidden, np.arange(net.into_hidden.size, len(before)))
        inputs = np.append(np.append(t, 1).repeat(net.hidden), np.append(value[count:], 1).repeat(count))
        deltas = np.append(np.tile(delta[count:], len(t) + 1), np.tile(delta[:count], net.hidden + 1))
        rate = self.clock.read(self.rate)
        changes = [
            Change(net.parameter_name(place), before[place], (rate, x, d), net.weights[place])
            for place, x, d in zip(places.tolist(), inputs, deltas, strict=True)
        ]
        yield sums("w ← w + rate × input × δ", changes, "δ belongs to the unit that the weight leads to. ")

    def _error_terms(self, examples: Feedback, net: MLP, note: str) -> Iterator[Table]:
        count = len(net.outputs)
        note += (
            "A class's error is 1 for the right class or 0 for another, less its probability (softmax). "
            if examples.choices
            else "An output's error is its target less its value. "
        )
        note += "" if (examples.weight == 1).all() else "It is multiplied by the example's weight. "
        note += "The slope is how fast a unit's value changes with its weighted sum."
        value, slope, delta = self._units[:, :count].tolist()
        rows = [
            (net.outputs[k], value[k], slope[k], float(self._errors[k]), delta[k])
            for k in largest(np.array(delta), MOST_UNITS)
        ]
        yield Table(
            "For each output, δ = slope × error", ("output", "value", "slope", "error", "δ"), rows, note
        )
        note = "A unit's blame is the sum, over the outputs, of its weight to each times that output's δ."
        note += (
            "" if self.scale == 1 else f" Slopes are divided by the targets' variance, {self.scale**2:.4g}."
        )
        value, slope, delta = self._units[:, count:].tolist()
        rows = [
            (f"unit {h + 1}", value[h], slope[h], delta[h] / slope[h], delta[h])
            for h in largest(np.array(delta), MOST_UNITS)
            if slope[h]
        ]
        title = "For each hidden unit, δ = slope × blame"
        yield Table(title, ("unit", "value", "slope", "blame", "δ"), rows, note)
