"""Adam (Kingma and Ba, 2015): gradient steps, each weight's scaled by the usual size of its own gradient."""

import math
from collections.abc import Iterator
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from fourfold import (
    Count,
    Exhibit,
    Feedback,
    Floats,
    Ints,
    LearningElement,
    Lesson,
    Positive,
    ScheduledRate,
    Table,
    Task,
)
from fourfold_learners.network.batch import ForwardPass, as_inputs, one_thread
from fourfold_learners.network.model import MLP


# --8<-- [start:rule]
def adam(gradient: Floats, mean: Floats, square: Floats, t: int) -> Floats:
    """The direction of step t, from 1. `mean` and `square` follow the recent gradients and their squares."""
    mean += 0.1 * (gradient - mean)
    square += 0.001 * (gradient**2 - square)
    size = np.sqrt(square / (1 - 0.999**t))  # both began at 0, and the divisions make up for that
    return mean / (1 - 0.9**t) / (size + 1e-5)
    # --8<-- [end:rule]


class AdamLearner(LearningElement, base=True):
    """A learning element that trains networks with Adam, a minibatch of examples at a time."""

    rate: ScheduledRate = 0.001
    """About the most that one step changes a weight: a number or a schedule."""
    epochs: Annotated[int, Field(ge=1, le=10_000)] = 1
    """How many times to go through each cycle's examples."""
    minibatch: Count = 64
    """The most examples that make one step together."""
    longest: Positive = 0.5
    """A longer gradient is shortened to this length."""

    change_meaning = "the distance that the weights moved"
    saves: ClassVar[tuple[str, ...]] = ("moments", "updates")

    def setup(self, task: Task) -> None:
        self.moments: dict[str, Floats] = {}  # for each array of weights, by name: Adam's `mean` and `square`
        self.updates: dict[str, int] = {}  # and its `t`

    def minibatches(self, count: int) -> Iterator[Ints]:
        """For each epoch, the examples' numbers, shuffled and divided evenly."""
        for _ in range(self.epochs if count else 0):
            yield from np.array_split(self.rng.permutation(count), math.ceil(count / self.minibatch))

    def climb(self, name: str, weights: Floats, gradient: Floats, units: Floats | float = 1.0) -> None:
        """Take one step up a gradient, with each weight counted in its own unit."""
        if name not in self.moments:
            self.moments[name], self.updates[name] = np.zeros((2, len(weights))), 0
        self.updates[name] += 1
        gradient = gradient * units
        gradient /= max(1.0, math.sqrt(gradient @ gradient) / self.longest)
        mean, square = self.moments[name]
        weights += self.clock.read(self.rate) * units * adam(gradient, mean, square, self.updates[name])

    @staticmethod
    def units(net: MLP, size: Floats | float) -> Floats:
        """The weights' units for outputs of about this size. One rate then suits outputs of any size."""
        units = np.ones(len(net.weights))
        net.by_layer(units)[-1][:] = size
        return units

    def fit_targets(self, name: str, net: MLP, feedback: Feedback) -> Floats:
        """Reduce the squared errors or, for classes, the cross-entropy. Returns each example's last error."""
        x, errors = as_inputs(feedback.rows.take(feedback.row), net), np.zeros(len(feedback))
        size = math.sqrt(feedback.target @ feedback.target / max(1, len(feedback))) or 1.0
        units = self.units(net, 1.0 if net.limit else size)
        for some in self.minibatches(len(feedback)):
            forward = ForwardPass(net, x[some])
            errors[some], delta = _errors(forward.outputs, feedback, some)
            delta *= feedback.weight[some, None] / (len(some) * size**2)
            self.climb(name, net.weights, forward.gradient(delta), units)
        return errors


def _errors(outputs: Floats, feedback: Feedback, some: Ints) -> tuple[Floats, Floats]:
    """The error of each example's own output, and of all the outputs."""
    own, errors = (np.arange(len(some)), feedback.output[some]), np.zeros_like(outputs)
    if feedback.choices:
        scores = outputs if feedback.allowed is None else np.where(feedback.allowed[some], outputs, -np.inf)
        scores[own] = outputs[own]
        errors -= np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
        errors[own] += 1
    else:
        errors[own] = feedback.target[some] - outputs[own]
    return errors[own], errors


class Adam(AdamLearner):
    """Trains a network of any depth on shuffled minibatches, with a step size for each weight."""

    teaches_probabilities = True
    error_meaning = "the target less the value or, for classes, the probability given to the wrong ones"

    def learn(self, feedback: Feedback, hypothesis: MLP) -> Lesson:
        before = hypothesis.weights.copy()
        with one_thread():
            errors = self.fit_targets("network", hypothesis, feedback)
            return Lesson.of(feedback, errors, float(np.linalg.norm(hypothesis.weights - before)))

    def explain(self, feedback: Feedback, example: int, hypothesis: MLP) -> Iterator[Exhibit]:
        """The example's error before and after the cycle."""
        row, one = feedback.rows.take([feedback.row[example]]), np.array([example])
        before = float(_errors(hypothesis.predict(row), feedback, one)[0][0])
        self.learn(feedback, hypothesis)
        after = float(_errors(hypothesis.predict(row), feedback, one)[0][0])
        note = (
            f"Each step follows the mean of error × the output's gradient, over up to {self.minibatch:,} "
            "examples. The other examples move the same weights, so this one's error need not shrink."
        )
        title = f"Adam's steps, at rate {self.clock.read(self.rate):.3g}"
        yield Table(title, ("", "before", "after"), [("this example's error", before, after)], note)
