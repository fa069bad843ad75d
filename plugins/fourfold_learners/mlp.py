"""A network with one hidden layer, and backpropagation to train it."""

import math
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from fourfold import (
    Feedback,
    Floats,
    Hypothesis,
    InputError,
    Lesson,
    ModelKernel,
    Positive,
    Rows,
    ScheduledRate,
    Task,
    derived,
)
from fourfold_learners.bounds import check_width, checked_allowed
from fourfold_learners.descent import GradientDescent

MOST_WEIGHTS = 2**28  # 2 GB


class MLP(Hypothesis):
    """A multilayer perceptron: one layer of hidden units, and a weighted sum of them for each output."""

    hidden: Annotated[int, Field(ge=1, le=10_000)] = 32
    """The number of hidden units."""
    activation: Literal["tanh", "relu"] = "tanh"
    """What each hidden unit does to its sum. `relu` is the faster inside a search."""
    limit: Positive | None = None
    """If given, each output is squashed to within this distance of 0: limit × tanh(sum / limit)."""
    spread: Positive = 0.1
    """The hidden units' first weights are random, within this distance of 0."""

    weights: Floats = derived()  # `into_hidden`, and then `into_outputs`
    saves = ("weights",)

    def setup(self, task: Task) -> None:
        from fourfold_learners import mlp_kernels

        self._kernels, self.outputs, self.width = mlp_kernels, task.outputs, self.features.width
        self._second = (self.width + 1) * self.hidden  # where the outputs' weights begin
        if (size := self._second + (self.hidden + 1) * len(self.outputs)) > MOST_WEIGHTS:
            cause = f"the network would have {size:,} weights, and the limit is {MOST_WEIGHTS:,}"
            raise InputError(cause, "Use fewer hidden units or fewer features.", key="hidden")
        self.weights = np.zeros(size)
        self.settings = np.array(
            [len(self.outputs), self.limit or 0.0, self.hidden, self._second, self.activation == "relu"]
        )

    def fit(self, task: Task) -> None:
        for layer, spread in (self.into_hidden, self.spread), (self.into_outputs, self.hidden**-0.5):
            layer[:-1] = self.rng.uniform(-spread, spread, layer[:-1].shape)

    @property
    def into_hidden(self) -> Floats:
        """A row for each feature and a last one of biases; a column for each hidden unit."""
        return self.weights[: self._second].reshape(-1, self.hidden)

    @property
    def into_outputs(self) -> Floats:
        """A row for each hidden unit and a last one of biases; a column for each output."""
        return self.weights[self._second :].reshape(self.hidden + 1, -1)

    def predict(self, rows: Rows) -> Floats:
        check_width(rows, self.width)
        return self._kernels.predict(self.weights, self.settings, rows.starts, rows.indices, rows.values)

    def kernel(self) -> ModelKernel:
        return ModelKernel(self._kernels.mlp, self.weights, self.settings, len(self.outputs) + self.hidden)

    def parameters(self) -> Floats:
        return self.weights

    def parameter_name(self, index: int) -> str:
        if index < self._second:
            feature, unit = divmod(index, self.hidden)
            return f"{self.features.name_of(feature) if feature < self.width else 'bias'} → unit {unit + 1}"
        unit, output = divmod(index - self._second, len(self.outputs))
        return f"{f'unit {unit + 1}' if unit < self.hidden else 'bias'} → {self.outputs[output]}"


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

    saves = (*GradientDescent.saves, "scale")

    def setup(self, task: Task) -> None:
        from fourfold_learners.mlp_kernels import backpropagate

        super().setup(task)
        self._backpropagate = backpropagate
        self.scale = 0.0 if self.standardise and task.size else 1.0  # 0 until the targets have been seen

    def learn(self, feedback: Feedback, hypothesis: MLP) -> Lesson:
        rows, rate, errors = feedback.rows, self.clock.read(self.rate), np.empty(len(feedback))
        check_width(rows, hypothesis.width)
        allowed = checked_allowed(feedback, len(hypothesis.outputs) if feedback.choices else 0)
        if not self.scale and len(feedback):
            self.scale = 1.0 if feedback.choices or hypothesis.limit else stretch(hypothesis, feedback.target)
        change, largest, longest = self._backpropagate(
            hypothesis.weights, hypothesis.settings, rate, self.scale, rows.starts, rows.indices, rows.values,
            feedback.row, feedback.output, feedback.target, feedback.weight,
            bool(feedback.choices), allowed, errors,
        )  # fmt: skip
        self.check_stable(
            rate, feedback.target, errors, largest if math.isfinite(change) else math.inf, longest
        )
        return Lesson(item=feedback.item, error=errors, change=change)

    def explain_overshoot(self, rate: float) -> tuple[str, float]:
        return "Each step overshoots its target by more than it corrects.", rate / 10


def stretch(network: MLP, targets: Floats) -> float:
    """Give a new network's outputs the mean and scale of these targets, and return that scale."""
    scale = float(targets.std() or abs(targets.mean()) or 1)
    network.into_outputs[:-1] *= scale
    network.into_outputs[-1] = targets.mean()
    return scale
