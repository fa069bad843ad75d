"""Online rules that teach a linear model to give the right class the highest value."""

import math
from abc import abstractmethod

import numpy as np

from fourfold import (
    Classification,
    Feedback,
    Floats,
    LearningElement,
    Lesson,
    NonNegative,
    Positive,
    ScheduledRate,
    State,
)
from fourfold_learners.bounds import checked_allowed
from fourfold_learners.linear import Linear
from fourfold_learners.working import WorkingWeights

PERCEPTRON, PASSIVE_AGGRESSIVE, LOGISTIC = range(3)


class LinearClassifier(LearningElement, base=True):
    """Scores each example with the working weights as they are then, and corrects them by its rule."""

    average: bool = True
    """Whether the hypothesis is the average of the weights after every example, which generalises better."""

    @abstractmethod
    def rule(self) -> tuple[int, float]:
        """Which rule to apply, and its setting."""

    def setup(self, task: Classification) -> None:
        from fourfold_learners.classifier_kernels import learn

        self._learn = learn
        self._saved: State = {}
        self._working: WorkingWeights | None = None  # made in the first cycle, when the model's size is known

    def learn(self, feedback: Feedback, hypothesis: Linear) -> Lesson:
        if not len(feedback):
            return Lesson()
        rows, (errors, changes) = feedback.rows, np.zeros((2, len(feedback)))
        allowed = checked_allowed(feedback, len(hypothesis.outputs))
        hypothesis.check_width(rows)
        if not 0 <= feedback.output.min() <= feedback.output.max() < feedback.choices:
            raise IndexError("an example names an output that the task does not have")
        working, done = self._working_for(hypothesis), 0
        while True:
            done, working.free = self._learn(
                *self.rule(), len(hypothesis.outputs), working.cells, working.free, working.seen,
                rows.starts, rows.indices, rows.values,
                done, feedback.row, feedback.output, feedback.weight, allowed, errors, changes,
            )  # fmt: skip
            if done == len(feedback):
                break
            working.make_room(len(rows[feedback.row[done]][0]))
        working.seen += len(feedback)
        return Lesson(item=feedback.item, error=errors, change=math.sqrt(changes.sum()))

    def working_parameters(self, hypothesis: Linear) -> Floats:
        return self._working_for(hypothesis).table().ravel()

    def _working_for(self, hypothesis: Linear) -> WorkingWeights:
        self._working = self._working or WorkingWeights(hypothesis.weights, self._saved, self.average)
        self._saved = {}
        hypothesis.follow(self._working)
        return self._working

    def state(self) -> State:
        return self._working.state() if self._working else self._saved

    def restore(self, state: State) -> None:
        self._saved, self._working = state, None


class Perceptron(LinearClassifier):
    """Unless the right class wins by a margin, add the row to its weights and take it from its best rival's.

    An example's error is 1 if the right class did not win, or else 0.
    """

    margin: NonNegative = 1.0
    """The lead that the right class must exceed. With 0, only mistakes teach."""

    def rule(self) -> tuple[int, float]:
        return PERCEPTRON, self.margin


class PassiveAggressive(LinearClassifier):
    """Make the smallest change that lets the right class beat its best rival by 1 (multiclass PA-I).

    An example's error is its hinge loss: how far the lead fell short of 1.
    """

    c: Positive = 1.0
    """The longest step for one example. Lower it if many labels are wrong."""

    def rule(self) -> tuple[int, float]:
        return PASSIVE_AGGRESSIVE, self.c


class Logistic(LinearClassifier):
    """Softmax regression: for each class, w_i += rate × t_i × ((1 if right, else 0) - its probability).

    An example's error is the probability that was given to the wrong classes.
    """

    rate: ScheduledRate = 0.5
    """The size of each step: a number or a schedule."""

    def rule(self) -> tuple[int, float]:
        return LOGISTIC, self.clock.read(self.rate)
