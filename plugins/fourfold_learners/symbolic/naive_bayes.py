"""Naive Bayes over attributes (Mitchell, Machine Learning, section 6.9). It learns by counting."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fourfold import (
    Classification,
    Exhibit,
    Feedback,
    Floats,
    Hypothesis,
    LearningElement,
    Lesson,
    NonNegative,
    Rows,
    State,
    Table,
    Task,
)
from fourfold_learners.symbolic.attributes import AttributeModel

TINY = 1e-12  # the least smoothing: where counts of 0 rule out every class, that with the fewest wins
MOST_ROWS, MOST_CLASSES = 40, 6  # that a table shows


# --8<-- [start:rule]
def naive_bayes(priors: Floats, likelihoods: Floats, rows: Rows) -> Floats:
    """P(class | item) is in proportion to P(class) × the product of P(value | class) over its values.

    A long product would round to 0, so this adds logarithms, and returns log P(class | item).
    """
    products: Floats = np.log(priors) + rows.to_scipy() @ np.log(likelihoods)
    total: Floats = np.logaddexp.reduce(products, axis=1, keepdims=True)
    return products - total
    # --8<-- [end:rule]


class NaiveBayes(AttributeModel):
    """Counts of each class, and of each attribute's values in it. Its values are log probabilities.

    A value that is missing or new is left out of the product.
    """

    smoothing: NonNegative = 1.0
    """What is added to each value's count. With 0, a value that a class never had rules that class out."""

    saves = ("class_counts", "counts")

    def setup(self, task: Classification) -> None:
        self.outputs = task.outputs
        self.class_counts = np.zeros(len(task.outputs), np.int64)
        self.counts = np.zeros((self.features.width, len(task.outputs)), np.int64)

    def priors(self) -> Floats:
        """P(class)."""
        counts = self.class_counts + TINY
        return np.asarray(counts / counts.sum())

    def likelihoods(self) -> Floats:
        """P(value | class), with a row for each value of each attribute."""
        counts = self.counts + max(self.smoothing, TINY)
        return counts / self._totals(counts)

    def _totals(self, counts: Any) -> Floats:
        """For each value, the sum of the counts of all its attribute's values."""
        totals = np.zeros((len(self.features.attributes), len(self.outputs)))
        np.add.at(totals, self.features.attribute_of, counts)
        return totals[self.features.attribute_of]

    @property
    def gives_probabilities(self) -> bool:
        return True

    def predict(self, rows: Rows) -> Floats:
        return naive_bayes(self.priors(), self.likelihoods(), rows)

    def working(self, row: Rows, title: str) -> Table:
        """The arithmetic for one item."""
        probabilities, features = np.exp(self.predict(row)[0]), row[0][0].tolist()
        shown = np.sort(np.argsort(-probabilities, kind="stable")[:MOST_CLASSES])
        products = self.priors() * self.likelihoods()[features].prod(axis=0)
        ends = [
            ("the product", *(f"{product:.3g}" for product in products[shown])),
            ("the probability: its share of all the products", *(f"{p:.3f}" for p in probabilities[shown])),
        ]
        return self._fractions(title, features, shown.tolist(), ends)

    def exhibits(self, performer: Any, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        if self.class_counts.any():
            commonest = sorted(np.argsort(-self.class_counts, kind="stable")[:MOST_CLASSES].tolist())
            yield self._fractions("The counts", list(range(self.features.width)), commonest, [])

    def _fractions(self, title: str, features: list[int], classes: list[int], ends: list[Any]) -> Table:
        counts, priors, likelihoods = self.counts + self.smoothing, self.priors(), self.likelihoods()
        totals, total = self._totals(counts), self.class_counts.sum()
        rows = [("P(class)", *(f"{self.class_counts[k]}/{total} = {priors[k]:.3f}" for k in classes))]
        for i in features[:MOST_ROWS]:
            cells = (f"{counts[i, k]:.10g}/{totals[i, k]:.10g} = {likelihoods[i, k]:.3f}" for k in classes)
            rows.append((f"P({self.features.name_of(i)} | class)", *cells))
        note = "Each fraction is a count of examples, out of all those in the class."
        if self.smoothing:
            note += f" Smoothing has added {self.smoothing:g} to the count of each value."
        elif not self.counts[features].all():
            note += " A count of 0 rules its class out, unless hypothesis.smoothing is above 0."
        if len(features) > MOST_ROWS or len(classes) < len(self.outputs):
            note += f" At most {MOST_ROWS} values and {MOST_CLASSES} classes are shown."
        return Table(title, ("", *(self.outputs[k] for k in classes)), rows + ends, note, headline=True)


class CountValues(LearningElement):
    """Adds 1 to the count of an example's class, and of each of its values in that class."""

    error_meaning = "the probability that was given to the wrong classes"
    change_meaning = "the number of examples that it counted. It counts each item only once"

    def setup(self, task: Task) -> None:
        self.counted: set[Any] = set()
        self.is_stream = task.size is None  # as in `agent.learn`, where no example is a repeat

    def state(self) -> State:
        return {"counted": np.array(sorted(self.counted))}

    def restore(self, state: State) -> None:
        self.counted = set(state["counted"].tolist())

    def learn(self, feedback: Feedback, hypothesis: NaiveBayes) -> Lesson:
        right = np.exp(hypothesis.predict(feedback.rows)[feedback.row, feedback.output])
        new = feedback if self.is_stream else self._without_repeats(feedback)
        rows = new.rows.take(new.row)
        np.add.at(hypothesis.class_counts, new.output, 1)
        np.add.at(hypothesis.counts, (rows.indices, new.output.repeat(np.diff(rows.starts))), 1)
        return Lesson.of(feedback, 1 - right, change=len(new))

    def _without_repeats(self, feedback: Feedback) -> Feedback:
        places = {item: n for n, item in enumerate(feedback.item.tolist()) if item not in self.counted}
        self.counted.update(places)
        return feedback.take(np.fromiter(places.values(), np.int64))

    def explain(self, feedback: Feedback, example: int, hypothesis: NaiveBayes) -> Iterator[Exhibit]:
        """How the new counts classify one example."""
        self.learn(feedback, hypothesis)
        title = (
            f"This example, of the class {hypothesis.outputs[feedback.output[example]]}, by the new counts"
        )
        yield hypothesis.working(feedback.rows.take([feedback.row[example]]), title)
