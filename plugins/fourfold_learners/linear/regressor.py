"""What rules such as LMS share: they move one output's weights towards a target value."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fourfold import Exhibit, Feedback, Lesson, Table, helper
from fourfold_learners.arithmetic import Row
from fourfold_learners.bounds import check_array
from fourfold_learners.divergence import GradientDescent
from fourfold_learners.driver import Example, Model, Rule, drive
from fourfold_learners.explaining import Change, catch_up, distinct, largest
from fourfold_learners.linear.model import Linear


@helper
def step(rule: Rule, model: Model, t: Row, example: Example) -> tuple[float, float, float]:
    """Apply the rule to one output's weights, and measure how far they move."""
    weights, rate, limit, before = model
    w, change, length = weights[:, example.output], 0.0, 0.0
    for k in range(len(t.indices)):
        before[k] = w[np.uint64(t.indices[k])]
    error = rule(w, t, example.target, rate * example.weight, limit)
    for k in range(len(t.indices)):
        change += (w[np.uint64(t.indices[k])] - before[k]) ** 2
        length += t.values[k] ** 2
    return error, change, length


class Applied(NamedTuple):
    """What a rule did for one output. Each change has one factor: the feature's value."""

    output: str
    target: float
    weight: float
    error: float
    changes: list[Change]


class LinearRegressor(GradientDescent, base=True):
    """Runs a rule `(w, t, target, rate, limit) -> error` on each example in turn, compiled."""

    @abstractmethod
    def rule(self) -> tuple[Rule, float]:
        """The function that learns one example, and its rate."""

    def learn(self, feedback: Feedback, hypothesis: Linear) -> Lesson:
        examples, (rule, rate) = feedback.spelled_out(), self.rule()
        weights = check_array(hypothesis.weights, hypothesis.shape, "weights")
        model = (weights, float(rate), hypothesis.limit or 0.0, np.empty(len(examples.rows.values)))
        outcome = drive(step, rule, model, weights.shape, examples)
        self.check_stable(rate, examples.target, outcome)
        return Lesson.of(feedback, outcome.errors, outcome.change)

    def explain(self, feedback: Feedback, example: int, hypothesis: Linear) -> Iterator[Exhibit]:
        """One example's error, and what it did to each weight."""
        if type(self).learn is LinearRegressor.learn:  # a subclass's own `learn` may do anything
            note = catch_up(self, feedback, example, hypothesis)
            each = feedback.take(slice(example, example + 1)).spelled_out()
            steps = [self._apply(each.take(slice(n, n + 1)), hypothesis) for n in range(len(each))]
            yield from self._working(steps, note)

    def _apply(self, one: Feedback, model: Linear) -> Applied:
        (features, t), output = distinct(one), int(one.output[0])
        before, error = model.weights[features, output], self.learn(one, model).error[0]
        names = map(model.parameter_name, features * len(model.outputs) + output)
        changes = list(map(Change, names, before, zip(t), model.weights[features, output]))
        return Applied(model.outputs[output], one.target[0], one.weight[0], error, changes)

    def _working(self, steps: list[Applied], note: str) -> Iterator[Exhibit]:
        """With no formula to show, each weight before and after."""
        rows = [(name, old, t_i[0], new) for one in steps for name, old, t_i, new in one.changes]
        rows = [rows[i] for i in largest(np.array([new - old for _, old, _, new in rows]))]
        yield Table("What the rule did", ("weight", "before", "feature's value", "after"), rows, note.strip())
