"""The learning element for scikit-learn's estimators."""

import copy
import inspect
from collections.abc import Iterator
from typing import Any

import numpy as np

from fourfold import (
    Exhibit,
    Feedback,
    Floats,
    InputError,
    LearningElement,
    Lesson,
    NonNegative,
    State,
    Task,
    remark,
)
from fourfold_learners.bounds import checked_allowed
from fourfold_learners.scikit import explanation
from fourfold_learners.scikit.memory import Examples, Memory
from fourfold_learners.scikit.model import Sklearn, one_thread

FEW = 50  # an estimator that fails on fewer examples may just need more
CHEAP = 500  # up to this many examples, every change is fitted at once


class Refit(LearningElement):
    """Updates a scikit-learn estimator if it is incremental. Otherwise keeps the examples, and refits.

    An item that is shown again is kept once. The lesson's change is the number of examples that were fitted.
    """

    incremental: bool = True
    """Whether to use an estimator's `partial_fit`, when a cycle is less than the whole training set."""
    growth: NonNegative = 0.1
    """Past 500 examples, fit afresh when this share of them is new, or no more are to come. 0 never waits."""
    fit_all: bool = True
    """Whether to fit the examples still waiting when a run ends, and those of the agent in `start_from`."""

    error_meaning = "the target less the estimate or, for classes, 1 if the answer was not the critic's"
    change_meaning = "the number of examples that the estimator was fitted to in this cycle"

    @classmethod
    def earlier_defaults(cls) -> dict[str, Any]:
        return super().earlier_defaults() | {"fit_all": False}

    def setup(self, task: Task) -> None:
        self.size = task.size
        self.endless = task.size is None and type(task).load is Task.load  # data gives a size once loaded
        self.memory, self.waiting = Memory(), 0  # how many kept examples the estimator has not been given
        self.has_fitted = False  # if not, a fitted estimator learned from examples that are not kept here

    def learn(self, feedback: Feedback, hypothesis: Sklearn) -> Lesson:
        if not len(feedback):
            return Lesson()
        if hypothesis.sort == "classifier":
            checked_allowed(feedback, len(hypothesis.outputs))
        answers = {"classifier": feedback.output, "regressor": feedback.target}.get(hypothesis.sort)
        answers = np.zeros(len(feedback)) if answers is None else answers.astype(np.float64)
        examples = Examples(feedback.rows.take(feedback.row), answers, feedback.weight)
        values = hypothesis.predict(examples.rows)
        errors = (
            answers - values[:, 0] if hypothesis.sort == "regressor" else values.argmax(1) != feedback.output
        )
        return Lesson(item=feedback.item, error=errors, change=self._teach(hypothesis, examples, feedback))

    def explain(self, feedback: Feedback, example: int, hypothesis: Sklearn) -> Iterator[Exhibit]:
        """Whether the estimator was fitted in this cycle, and what that did for one example."""
        if type(self).learn is not Refit.learn:  # a subclass's own `learn` may do anything
            return
        model, one, fitted = hypothesis, feedback.take(slice(example, example + 1)), hypothesis.fitted
        counting = model.estimator in explanation.COUNTING
        before, earlier = (
            model.predict(one.rows.take(one.row))[0],
            copy.deepcopy(fitted) if counting else None,
        )
        given = self.learn(feedback, model).change
        name = type(model.fitted).__name__  # for `auto`, the estimator that it chose
        if model.fitted is None:
            note = f"{model.estimator} cannot be fitted yet. {model.obstacle}"
        elif model.fitted is not fitted:
            note = f"{name} was fitted afresh to all the examples so far ({given:,.0f})."
        elif given:
            note = f"{name} was updated with {given:,.0f} of this batch's examples."
        else:
            note = f"{name} was not changed: too few of the examples are new."
        yield explanation.answers(model, one, before, note)
        if counting and model.fitted is not None and one.output[0] in model.fitted.classes_:
            yield explanation.counts(model, one, earlier)

    def relearn(self, hypothesis: Sklearn) -> int:
        """Fit the estimator afresh to the kept examples, unless it learned from others that were not kept."""
        streamed = self.endless and self.incremental and hasattr(hypothesis.unfitted(), "partial_fit")
        if not len(self.memory) or (streamed and hypothesis.sort != "clusterer"):
            return 0
        self._refit(hypothesis, self.memory.examples(), whole=True)
        return 0 if hypothesis.fitted is None else len(self.memory)

    def is_behind(self) -> bool:
        """Whether some kept examples are waiting to be fitted."""
        from_user = self.size is None and not self.endless
        return self.waiting > 0 and (self.fit_all or from_user)

    def catch_up(self, hypothesis: Sklearn) -> None:
        """Fit the estimator to every kept example."""
        self._refit(hypothesis, self.memory.examples(), whole=False)
        self.waiting = 0

    def inherit(self, earlier: State) -> None:
        """Keep the examples of the agent that this run starts from."""
        if self.fit_all and "memory" in earlier:
            self.memory, self.has_fitted = Memory.inheriting(earlier["memory"]), True

    def _teach(self, model: Sklearn, examples: Examples, feedback: Feedback) -> int:
        """Update, refit or wait. Returns how many examples the estimator was given."""
        whole = self.size is not None and len(feedback) >= self.size
        in_steps = self.incremental and not whole and hasattr(model.fitted, "partial_fit")
        in_steps = in_steps and model.sort != "clusterer"  # their first guesses would stay for good
        if in_steps and self.size is None:  # an endless stream need not be kept
            return self._update(model, examples)
        endless = np.arange(len(feedback)) + len(self.memory)  # there, no example is a repeat
        new, revised = self.memory.add(examples, endless if self.size is None else feedback.item)
        counts = hasattr(model.fitted, "class_count_")  # naive Bayes: it must count each example just once
        if in_steps and not (counts and revised + self.waiting):
            return self._update(model, examples.take(new) if counts else examples)
        self.waiting += len(new) + revised
        no_more = not len(new) + revised or (len(new) > 0 and len(self.memory.items) == self.size)
        if self.waiting and (
            no_more or len(self.memory) <= CHEAP or self.waiting >= self.growth * len(self.memory)
        ):
            self._refit(model, self.memory.examples(), whole)
            self.waiting = 0
            return len(self.memory)
        return 0

    def _update(self, model: Sklearn, examples: Examples) -> int:
        if len(examples.rows):
            with model.explaining():
                give(model.fitted.partial_fit, model, examples)
        return len(examples.rows)

    def _refit(self, model: Sklearn, examples: Examples, whole: bool) -> None:
        if model.fitted is not None and not self.has_fitted:
            remark("The saved estimator's examples were not kept, so the next one knows only the new ones.")
        self.has_fitted = True
        model.fitted, model.constant, model.obstacle = None, best_constant(model, examples), ""
        if model.sort == "classifier" and np.count_nonzero(model.constant) < 2:
            model.obstacle = "All the examples so far are of one class."
            return
        estimator = model.prepare(examples.rows, examples.answers)
        first = model.table(examples.rows.take([0]))
        try:
            with model.explaining(), one_thread():
                if model.sort == "clusterer":
                    estimator = cluster(estimator, model.table(examples.rows), len(model.outputs))
                elif self.incremental and not whole and hasattr(estimator, "partial_fit"):
                    give(estimator.partial_fit, model, examples)
                else:
                    give(estimator.fit, model, examples)
                estimator.predict(first)  # some complain only now, such as of too few neighbours
            model.fitted = estimator
        except InputError as error:
            bad_parameter = type(error.__cause__).__name__ == "InvalidParameterError"
            if bad_parameter or len(self.memory) >= min(FEW, self.size or FEW):
                raise
            model.obstacle = error.cause

    def state(self) -> State:
        return {"memory": self.memory.state(), "waiting": self.waiting}

    def restore(self, state: State) -> None:
        self.memory, self.waiting = Memory(state["memory"]), state["waiting"]
        self.has_fitted = len(self.memory) > 0


def give(fit: Any, model: Sklearn, examples: Examples) -> None:
    """Call an estimator's `fit` or `partial_fit`, with what it takes."""
    takes, more = inspect.signature(fit).parameters, dict[str, Any]()
    if "classes" in takes:
        more["classes"] = np.arange(len(model.outputs))
    if (examples.weights != 1).any():
        if "sample_weight" not in takes:
            raise InputError(f"{model.estimator} cannot weigh its examples", "Name another estimator.")
        more["sample_weight"] = np.array(examples.weights)
    answers = (examples.answers - model.shift) / model.scale
    answers = answers.astype(np.int64) if model.sort == "classifier" else answers
    fit(model.table(examples.rows), answers, **more)


def best_constant(model: Sklearn, examples: Examples) -> Floats:
    """The mean answer, or each class's share."""
    if model.sort == "regressor":
        return np.array([examples.answers.mean()])
    return np.bincount(examples.answers.astype(np.int64), minlength=len(model.outputs)) / len(examples.rows)


def cluster(clusterer: Any, table: Any, most: int) -> Any:
    """Fit a clusterer, and return something that puts any row in one of `most` clusters.

    Some cannot place a new row, or find too many clusters, and Birch cannot be saved. For those, a row joins
    its nearest neighbour among the largest clusters.
    """
    from sklearn.neighbors import KNeighborsClassifier

    labels = clusterer.fit_predict(table)
    if hasattr(clusterer, "predict") and labels.max() < most and type(clusterer).__name__ != "Birch":
        return clusterer
    if labels.max() < 0:
        raise ValueError("every row is noise, in no cluster")
    largest = np.argsort(-np.bincount(labels[labels >= 0]), kind="stable")[:most]
    member, rank = np.nonzero(labels[:, None] == largest)
    return KNeighborsClassifier(1, algorithm="brute").fit(table[member], rank)
