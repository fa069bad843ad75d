"""Any classification or regression scenario, as a scikit-learn estimator."""

from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from fourfold import Floats, InputError, Items, LearnedAgent, Run, Scenario
from fourfold_data.dataset import Examples
from fourfold_data.supervised import AnsweredDataset, ClassificationDataset, RegressionDataset
from fourfold_data.tables.table import spell
from fourfold_data.tables.tasks import Tabular

LABEL = "(label)"
NO_SPLIT = {"train": None, "test": None, "validation": None, "folds": None, "fold": 0}


class ScenarioEstimator(BaseEstimator):  # type: ignore[misc]
    """`fit` runs the scenario on all of X and y. `set` and `plugins` are those of `fourfold.run`.

    A search can name any key of the scenario as a parameter, as in `agent__learning_element__rate`.
    """

    dataset: ClassVar[type[AnsweredDataset]]
    usual_scenario: ClassVar[str]

    def __init__(
        self,
        scenario: Scenario | str | Path | None = None,
        *,
        set: dict[str, Any] | None = None,
        plugins: Any = (),
        random_state: int | None = None,
    ) -> None:
        self.scenario, self.set, self.plugins, self.random_state = scenario, set, plugins, random_state

    def set_params(self, **params: Any) -> Self:
        own = self.get_params(deep=False)
        super().set_params(**{name: value for name, value in params.items() if name in own})
        if keys := {name.replace("__", "."): value for name, value in params.items() if name not in own}:
            self.set = (self.set or {}) | keys
        return self

    def _scenario(self) -> Any:
        given = self.scenario or self.usual_scenario
        scenario = Scenario.load(given, seed=self.random_state, set=self.set or {}, plugins=self.plugins)
        if not isinstance(scenario.task, self.dataset):
            cause = f"{type(self).__name__} needs a {self.dataset.__name__}, and {scenario.task} is none"
            raise InputError(cause, f"Give a scenario such as {self.usual_scenario}.")
        return scenario.replace(measures={}, task=scenario.task.replace(**NO_SPLIT))

    def _checked(self, X: Any, is_table: bool, reset: bool) -> Any:
        """A table's rows as a data frame with the training columns' names, or any other items as they are."""
        if not is_table:
            return X
        if isinstance(X, pd.DataFrame):
            frame = validate_data(self, X, reset=reset, skip_check_array=True)
        else:
            X = np.array(X, object) if isinstance(X, list) else X  # or numbers beside text would become text
            checks = {"dtype": None, "ensure_all_finite": "allow-nan", "accept_sparse": False}
            frame = pd.DataFrame(validate_data(self, X, reset=reset, **checks)).infer_objects()
        names = vars(self).get("feature_names_in_", [f"x{place}" for place in range(frame.shape[1])])
        return frame.set_axis(names, axis="columns")

    def _train(self, X: Any, labels: Items, outputs: list[str] | None = None) -> Self:
        scenario = self._scenario()
        task, is_table = scenario.task, isinstance(scenario.task, Tabular)
        X = self._checked(X, is_table, reset=True)
        check_consistent_length(X, labels)
        given = _with_examples(type(task), X, labels, outputs)
        run = Run(scenario.replace(task=given(**task.options() | ({"target": LABEL} if is_table else {}))))
        self.agent_: LearnedAgent = run.train()
        return self

    def _values(self, X: Any) -> tuple[Any, Floats, Any]:
        """The performance element, the values for the items that hold a question, and which do."""
        check_is_fitted(self)
        task: Any = self.agent_.task
        items, has_question = task.each_item(self._checked(X, isinstance(task, Tabular), reset=False))
        hypothesis = self.agent_.hypothesis
        values = (
            hypothesis.predict(hypothesis.features.checked_rows(items))
            if len(items)
            else np.zeros((0, len(task.outputs)))
        )
        return self.agent_.spare_performer("predict"), values, has_question

    def __getstate__(self) -> dict[str, Any]:
        """A live agent holds compiled code, so a pickle holds only its state."""
        state = dict(super().__getstate__())
        if agent := state.pop("agent_", None):
            state["saved"] = agent.states("task", "hypothesis")
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        saved = state.pop("saved", None)
        super().__setstate__(state)
        if saved:
            self.agent_ = LearnedAgent(self._scenario(), saved=saved, with_data=False)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags


class Classifier(ClassifierMixin, ScenarioEstimator):  # type: ignore[misc]
    """A classification scenario. An item that holds no question gets the commonest class."""

    dataset, usual_scenario = ClassificationDataset, "classify-table"

    def fit(self, X: Any, y: Any) -> Self:
        check_classification_targets(y := _labels(y))
        self.classes_, numbers, counts = np.unique(y, return_inverse=True, return_counts=True)
        self.class_prior_, names = counts / len(y), [spell(name) for name in self.classes_.tolist()]
        return self._train(X, np.array(names, object)[numbers], names)

    def predict(self, X: Any) -> Items:
        performer, values, has_question = self._values(X)
        answers = np.full(len(has_question), self.class_prior_.argmax())
        answers[has_question] = performer.decide(values)
        return np.asarray(self.classes_[answers])

    @available_if(lambda self: "agent_" not in vars(self) or self.agent_.gives_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> Floats:
        return np.asarray(softmax(self._scores(X), axis=1))

    def decision_function(self, X: Any) -> Floats:
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def _scores(self, X: Any) -> Floats:
        _, values, has_question = self._values(X)
        scores: Floats = np.tile(np.log(self.class_prior_), (len(has_question), 1))
        scores[has_question] = values
        return scores


class Regressor(RegressorMixin, ScenarioEstimator):  # type: ignore[misc]
    """A regression scenario. An item that holds no question gets the mean."""

    dataset, usual_scenario = RegressionDataset, "regress-table"

    def fit(self, X: Any, y: Any) -> Self:
        self.mean_ = (y := _labels(y).astype(np.float64)).mean()
        return self._train(X, y)

    def predict(self, X: Any) -> Floats:
        performer, values, has_question = self._values(X)
        answers = np.full(len(has_question), self.mean_)
        answers[has_question] = performer.decide(values)
        return answers


def _labels(y: Any) -> Items:
    if y is None:
        raise ValueError("this estimator requires y to be passed, but the target y is None")
    return np.asarray(check_array(column_or_1d(y, warn=True), ensure_2d=False, dtype=None, input_name="y"))


def _with_examples(task: Any, X: Any, labels: Items, outputs: list[str] | None) -> Any:
    """A kind of task like this one, whose own data is these examples. It trains on all, and has no test."""

    class Given(task):  # type: ignore[misc]
        name, tests_every_item = task.name, True

        def shipped(self) -> tuple[Examples, Examples]:
            if isinstance(self, Tabular):  # the first table settles the columns
                examples = Examples(self.examples(X.assign(**{LABEL: 0})).items, labels)
            else:
                items, has_question = self.each_item(X)
                examples = Examples(items, labels[has_question])
            return examples, examples[:1]

        def learn_outputs(self, labels: Items) -> None:
            if outputs:
                self.outputs = outputs

    return Given
