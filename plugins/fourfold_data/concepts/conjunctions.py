"""Learning a conjunction, and how many examples theory says that takes."""

import math
from collections.abc import Iterable
from typing import Annotated

import numpy as np
from pydantic import Field

from fourfold import (
    Bools,
    Exhibit,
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

TRUE = 1  # the output


class Conjunction(Hypothesis):
    """True when all its literals are. It starts with every literal, so that nothing satisfies it."""

    features: Literals = Literals()

    literals: Bools = derived()
    saves = ("literals",)

    def setup(self, task: BooleanConcept) -> None:
        self.literals = np.ones(self.features.width, bool)

    def predict(self, rows: Rows) -> Floats:
        satisfied = rows.to_dense()[:, self.literals].all(axis=1)
        return np.column_stack([~satisfied, satisfied]).astype(np.float64)

    def exhibits(self, performer: PerformanceElement, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        formula = " and ".join(self.features.names[i] for i in np.flatnonzero(self.literals).tolist())
        yield Table("Learned conjunction", [""], [[formula or "always true"]], headline=True)


class FindS(LearningElement):
    """Mitchell's Find-S: drop each literal that a positive example contradicts, and ignore negative ones."""

    def learn(self, feedback: Feedback, hypothesis: Conjunction) -> Lesson:
        literals, errors = hypothesis.literals, []
        before = literals.sum()
        for holding, label in zip(feedback.rows.to_dense()[feedback.row] > 0, feedback.output, strict=True):
            errors.append(float(label == TRUE) - holding[literals].all())
            if label == TRUE:
                literals &= holding
        return Lesson(item=feedback.item, error=errors, change=before - literals.sum())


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
