"""Learning a conjunction, and how many examples theory says that takes."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from fourfold import (
    Bools,
    Classification,
    Exhibit,
    Features,
    Feedback,
    Floats,
    Hypothesis,
    LearningElement,
    Lesson,
    Measure,
    PerformanceElement,
    Rows,
    Score,
    Table,
    derived,
)
from fourfold_data.concepts.boolean import BooleanConcept, Literals
from fourfold_learners import POSITIVE, AttributeFeatures, as_sets, check_two_classes, covers, find_s


class Conjunction(Hypothesis):
    """True when all its literals are. It starts with every literal, so that nothing satisfies it."""

    features: Features = Literals()
    """The literals: those of a Boolean concept, or a table's `attributes` or `conditions`."""

    literals: Bools = derived()
    saves = ("literals",)

    def setup(self, task: Classification) -> None:
        check_two_classes(task)
        self.literals = np.ones(self.features.width, bool)

    def predict(self, rows: Rows) -> Floats:
        satisfied = (rows.to_dense()[:, self.literals] > 0).all(axis=1)
        return np.column_stack([~satisfied, satisfied]).astype(np.float64)

    def required(self) -> frozenset[int]:
        """The numbers of its literals."""
        return frozenset(np.flatnonzero(self.literals).tolist())

    def formula(self) -> str:
        """The conjunction in words or, over attributes, as Mitchell writes it."""
        if isinstance(self.features, AttributeFeatures):
            return self.features.notation(self.required())
        return " and ".join(map(self.features.name_of, sorted(self.required()))) or "always true"

    def exhibits(self, performer: PerformanceElement, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        note = f"It describes the class '{self.context.task.outputs[POSITIVE]}'."
        note += f" {self.features.legend()}" if isinstance(self.features, AttributeFeatures) else ""
        yield Table("Learned conjunction", [""], [[self.formula()]], note, headline=True)


class FindS(LearningElement):
    """Mitchell's Find-S: drop each literal that a positive example contradicts, and ignore negative ones."""

    error_meaning = "1 if it was positive and not covered, -1 if it was negative and covered, or else 0"
    change_meaning = "the number of literals that were dropped"

    def learn(self, feedback: Feedback, hypothesis: Conjunction) -> Lesson:
        h, before, errors = hypothesis.required(), hypothesis.literals.sum(), []
        for x, label in zip(as_sets(feedback.rows.take(feedback.row)), feedback.output.tolist(), strict=True):
            errors.append((label == POSITIVE) - covers(h, x))
            h = find_s(h, x, label == POSITIVE)
        hypothesis.literals[:] = [literal in h for literal in range(len(hypothesis.literals))]
        return Lesson.of(feedback, errors, change=before - len(h))

    def explain(self, feedback: Feedback, example: int, hypothesis: Conjunction) -> Iterator[Exhibit]:
        """Which literals one example drops."""
        self.learn(feedback.take(slice(example)), hypothesis)
        before, formula = hypothesis.required(), hypothesis.formula()
        self.learn(feedback.take(slice(example, example + 1)), hypothesis)
        dropped = ", ".join(map(hypothesis.features.name_of, sorted(before - hypothesis.required())))
        note = f"It drops the literals that this example lacks: {dropped or 'there are none'}."
        if feedback.output[example] != POSITIVE:
            note = "This example is negative, so Find-S ignores it."
        rows = [("before", formula), ("after", hypothesis.formula())]
        yield Table("What Find-S does with this example", ("", ""), rows, note)


class PacBound(Measure):
    """The accuracy that PAC theory promises any consistent learner of conjunctions, after m examples.

    With probability 1 - δ, the error is at most (ln |H| + ln(1/δ)) / m. Each of n variables is plain,
    negated or left out, and one more hypothesis is always false, so |H| = 3^n + 1.
    """

    delta: Annotated[float, Field(gt=0, lt=1)] = 0.05
    """δ: the chance that the promise is broken."""

    def setup(self, task: BooleanConcept) -> None:
        self.hypotheses, self.examples = 3**task.variables + 1, len(task.items)

    def measure(self, performer: PerformanceElement, hypothesis: Conjunction) -> Score:
        m = min(self.clock.episodes, self.examples)  # a second pass shows nothing new
        error = min(1.0, math.log(self.hypotheses / self.delta) / m) if m else 1.0
        return Score(1 - error, 1 - error, 1 - error, m)
