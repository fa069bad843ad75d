"""A learner that changes its own representation, by adding products of its features."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import (
    Count,
    Exhibit,
    ExplainsUpdate,
    Features,
    Feedback,
    InputError,
    LearningElement,
    Lesson,
    Rows,
    State,
    Table,
    Task,
)
from fourfold_learners.linear.model import Linear
from fourfold_learners.linear.perceptron import Perceptron

MOST_FEATURES = 1000  # every pair of them is tried
CANDIDATES_SHOWN = 5
ROUNDING = 1e-9


class WithProducts(Features):
    """Other features, followed by the products of them that `add-products` has added."""

    original: Features
    """The features to start with."""

    saves = ("pairs",)

    def setup(self, task: Task) -> None:
        if self.original.width > MOST_FEATURES:
            cause = (
                f"there are {self.original.width:,} features to multiply, and the limit is {MOST_FEATURES:,}"
            )
            raise InputError(cause, "Start with fewer.", key="original")
        self.pairs: list[tuple[int, int]] = []
        self.names = list(map(self.original.name_of, range(self.original.width)))

    def restore(self, state: State) -> None:
        for i, j in state["pairs"][len(self.pairs) :]:
            self.add(i, j)

    def product_name(self, i: int, j: int) -> str:
        """What the product of two features is called."""
        return f"{self.names[i]}·{self.names[j]}"

    def add(self, i: int, j: int) -> None:
        """Add the product of two features, either of which may be a product itself."""
        self.pairs, self.names = [*self.pairs, (i, j)], [*self.names, self.product_name(i, j)]

    def rows(self, items: Any) -> Rows:
        columns = list(self.original.checked_rows(items).to_dense().T)
        for i, j in self.pairs:
            columns.append(columns[i] * columns[j])
        return Rows.from_dense(np.column_stack(columns))


# --8<-- [start:rule]
def product_scores(t: Any, errors: Any) -> Any:
    """For each pair of features, how well their product correlates with the errors that remain.

    `t` has a row of features for each example, and `errors` a column for each output.
    """
    errors = errors - t @ np.linalg.lstsq(t, errors, rcond=None)[0]  # what no weights could mend
    agreement = np.sqrt(sum(((t.T * error) @ t) ** 2 for error in errors.T))
    lengths = np.sqrt((t.T**2 @ t**2) * (errors**2).sum())
    return np.triu(agreement / (lengths + ROUNDING))
    # --8<-- [end:rule]


class AddProducts(LearningElement):
    """Another learning element sets the weights. While errors remain, this one adds products of features."""

    rule: LearningElement = Perceptron(average=False)
    """How the weights are learned."""
    every: Count = 5
    """How many cycles the weights get before each new feature. A cycle should have many examples."""
    most: Annotated[int, Field(ge=0, le=MOST_FEATURES)] = 20
    """The most products to add."""

    needs = (WithProducts,)

    def setup(self, task: Task) -> None:
        self.error_meaning, self.change_meaning = self.rule.error_meaning, self.rule.change_meaning

    def learn(self, feedback: Feedback, hypothesis: Linear) -> Lesson:
        lesson = self.rule.learn(feedback, hypothesis)
        if best := self._candidates(feedback, hypothesis):
            _features(hypothesis).add(*best[0][:2])
            hypothesis.grow()
        return lesson

    def _is_due(self, model: Linear) -> bool:
        return (self.clock.cycles + 1) % self.every == 0 and len(_features(model).pairs) < self.most

    def _candidates(self, feedback: Feedback, model: Linear) -> list[tuple[int, int, float]]:
        """If it is time for a new feature, the best pairs and their scores."""
        if not len(feedback) or not self._is_due(model):
            return []
        rows, example = feedback.rows.take(feedback.row), np.arange(len(feedback))
        values = model.predict(rows)
        errors = np.zeros_like(values)
        if feedback.choices:
            errors[example, feedback.output] += 1
            errors[example, values.argmax(axis=1)] -= 1
        else:
            errors[example, feedback.output] = feedback.target - values[example, feedback.output]
        scores = product_scores(rows.to_dense(), errors)
        pairs = (divmod(int(k), len(scores)) for k in np.argsort(-scores, None, "stable")[:CANDIDATES_SHOWN])
        return [(i, j, float(scores[i, j])) for i, j in pairs if scores[i, j] > ROUNDING**0.5]

    def explain(self, feedback: Feedback, example: int, hypothesis: Linear) -> Iterator[Exhibit]:
        """In a cycle that may add a feature, the best candidates. In any other, the rule's own step."""
        if self._is_due(hypothesis):
            self.rule.learn(feedback, hypothesis)
            name = _features(hypothesis).product_name
            rows = [(name(i, j), score) for i, j, score in self._candidates(feedback, hypothesis)]
            note = (
                "The first becomes a feature, with weights of 0."
                if rows
                else "None would help, so none is added."
            )
            yield Table(
                "Products that could be added", ("product", "correlation with the errors"), rows, note
            )
        elif isinstance(self.rule, ExplainsUpdate):
            yield from self.rule.explain(feedback, example, hypothesis)


def _features(model: Linear) -> WithProducts:
    assert isinstance(model.features, WithProducts)
    return model.features
