"""Any scikit-learn estimator as the model."""

import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
from pydantic import JsonValue

from fourfold import (
    Classification,
    Exhibit,
    Floats,
    Hypothesis,
    InputError,
    Outdated,
    Rows,
    State,
    Table,
    Task,
    derived,
    remark,
    suggest,
)
from fourfold_learners.scikit import automatic, estimators, trees
from fourfold_learners.scikit.automatic import MOST_CELLS
from fourfold_learners.scikit.drawing import draw_fitted_tree

AUTO = "auto"
FEATURES_SHOWN = 10
ORDINARY = 1e4  # trees lose targets whose spread is this many times below 1, or below their mean
HUGE = 1e15
NARROW = 256  # features; trees fit a dense table of so few several times as fast
CELLS_AT_ONCE = 10**7  # to predict
IMPOSSIBLE = -700.0  # stands for log(0), so that every value is finite


class Sklearn(Hypothesis):
    """A scikit-learn classifier, regressor or clusterer. Until it is fitted, it answers a constant.

    A classifier's values are log probabilities if it has them, or else its decision function.
    """

    estimator: str
    """The class's name, such as MultinomialNB, LinearSVC, DecisionTreeClassifier, Ridge or KMeans.
    `auto` is a random forest or, from 10,000 rows, gradient boosting."""
    params: dict[str, JsonValue] = {}  # noqa: RUF012
    """Its parameters, as scikit-learn names them. `random_state` and `n_clusters` are filled in."""
    standardise: bool = True
    """Whether trees learn targets that are tiny, or far from 0 for their spread, as standard scores."""

    fitted: Any = derived(None)  # the estimator, or None. Its classes are the numbers of the task's outputs
    sort: str = derived()  # classifier, regressor or clusterer
    libraries = ("scikit-learn", "skops")

    @classmethod
    def earlier_defaults(cls) -> dict[str, Any]:
        return super().earlier_defaults() | {"standardise": False}

    @property
    def is_made_of_trees(self) -> bool:
        return self.estimator == AUTO or bool(re.search("Tree|Forest|Boost|Bagging", self.estimator))

    @property
    def gives_probabilities(self) -> bool:
        return self.sort == "classifier" and hasattr(self.fitted, "predict_proba")

    def setup(self, task: Task) -> None:
        from sklearn.utils import get_tags

        if self.estimator == AUTO:
            self.sort = "classifier" if isinstance(task, Classification) else "regressor"
            self._class = automatic.forest(self.sort == "classifier")
        else:
            self._class, self.sort = estimators.look_up(self.estimator)
        self.outputs = task.outputs
        self._check_suits(task)
        self._defaults = {"random_state": int(self.rng.integers(2**32)), "n_clusters": len(task.outputs)}
        self._warned = set[type]()
        with self.explaining():
            self._sparse = get_tags(self.unfitted()).input_tags.sparse
        self.constant, self.obstacle = np.zeros(len(task.outputs)), ""
        self.shift, self.scale = 0.0, 1.0  # a regressor's answer is shift + scale × the estimator's

    def _check_suits(self, task: Task) -> None:
        if self.sort == "regressor" and (isinstance(task, Classification) or len(task.outputs) > 1):
            cause, remedy = f"gives one number, but the task has {len(task.outputs)} outputs", "classifier"
        elif self.sort != "regressor" and not isinstance(task, Classification) and len(task.outputs) == 1:
            cause, remedy = f"is a {self.sort}, but the task asks for a number", "regressor"
        else:
            return
        raise InputError(f"{self.estimator} {cause}", f"Name a {remedy}.", key="estimator")

    def unfitted(self) -> Any:
        """A new estimator. Each has the same seed."""
        return estimators.build(self._class, self._numbered_params(), self._defaults)

    def prepare(self, rows: Rows, answers: Floats) -> Any:
        """A new estimator for these examples. From now on, tables and targets are made to suit it."""
        from sklearn.utils import get_tags

        if self.standardise and self.sort == "regressor" and self.is_made_of_trees:
            mean, spread = float(answers.mean()), float(answers.std())
            is_extreme = 0 < spread < max(1, abs(mean)) / ORDINARY or spread > HUGE
            self.shift, self.scale = (mean, spread) if is_extreme else (0.0, 1.0)
        if self.estimator != AUTO:
            return self.unfitted()
        cls, settings = automatic.choose(rows, len(self.outputs), self.sort == "classifier", self.params)
        estimator = estimators.build(cls, self._numbered_params(), self._defaults | settings)
        self._sparse = get_tags(estimator).input_tags.sparse
        return estimator

    def _numbered_params(self) -> dict[str, Any]:
        """The parameters, with each class in `class_weight` given by its number."""
        if not isinstance(weights := self.params.get("class_weight"), dict):
            return self.params
        names = list(self.outputs)
        known = {name.casefold(): k for k, name in enumerate(names)} | {
            name: k for k, name in enumerate(names)
        }
        numbered: dict[int, Any] = dict.fromkeys(range(len(names)), 1.0)
        for name, weight in weights.items():
            if (number := known.get(name, known.get(name.casefold()))) is None:
                key = ("params", "class_weight", name)
                raise InputError(f"there is no class '{name}'", suggest(name, names), key=key)
            numbered[number] = weight
        return self.params | {"class_weight": numbered}

    def table(self, rows: Rows) -> Any:
        """The rows as the estimator takes them: sparse if it can, unless they are narrow."""
        if self._sparse and rows.width > NARROW:
            matrix = rows.to_scipy()
            matrix.sum_duplicates()
            return matrix
        if not self._sparse and len(rows) * rows.width > MOST_CELLS:
            cause = f"{self.estimator} needs a dense table, and {len(rows):,} × {rows.width:,} is too large"
            raise InputError(
                cause, f"Keep it to {MOST_CELLS:,} cells, or name a model that takes sparse rows."
            )
        return rows.to_dense()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn scikit-learn's complaints into messages. Each kind of warning is given once."""
        with warnings.catch_warnings(record=True) as caught, np.errstate(all="ignore"):
            try:
                yield
            except InputError:
                raise
            except (ValueError, TypeError, AttributeError) as error:
                remedy = "Change hypothesis.params, the features or the estimator."
                raise InputError(f"{self.estimator} says: {str(error).splitlines()[0]}", remedy) from error
        for warning in caught:
            if warning.category not in self._warned:
                self._warned.add(warning.category)
                remark(f"{self.estimator} warns: {str(warning.message).splitlines()[0]}")

    def predict(self, rows: Rows) -> Floats:
        if self.fitted is None or not len(rows):
            return np.tile(self.constant, (len(rows), 1))
        stays_sparse = self._sparse and rows.width > NARROW
        parts = 1 if stays_sparse else min(len(rows), 1 + len(rows) * rows.width // CELLS_AT_ONCE)
        chunks = map(rows.take, np.array_split(np.arange(len(rows)), parts)) if parts > 1 else [rows]
        with one_thread():
            return np.concatenate([self._values(self.table(chunk)) for chunk in chunks])

    def _values(self, table: Any) -> Floats:
        with np.errstate(all="ignore"):
            if self.sort == "regressor":
                return np.asarray(self.shift + self.scale * self.fitted.predict(table), float).reshape(-1, 1)
            if self.sort == "clusterer" or (scores := class_scores(self.fitted, table)) is None:
                winners = self.fitted.predict(table)[:, None]
                return np.asarray(winners == np.arange(len(self.outputs)), np.float64)
        scores = np.nan_to_num(scores, nan=IMPOSSIBLE, neginf=IMPOSSIBLE, posinf=-IMPOSSIBLE)
        values = np.repeat(scores.min(axis=1, keepdims=True) + IMPOSSIBLE, len(self.outputs), axis=1)
        values[:, self.fitted.classes_] = scores  # it may not have met every class
        return np.asarray(values, np.float64)

    def state(self) -> State:
        fitted = None if self.fitted is None else estimators.dump(self.fitted)
        scaling = [self.shift, self.scale]
        return {"fitted": fitted, "constant": self.constant, "obstacle": self.obstacle, "scaling": scaling}

    def restore(self, state: State) -> None:
        from sklearn import __version__ as installed

        self.fitted, self.constant, self.obstacle = None, state["constant"], state["obstacle"]
        self.shift, self.scale = state.get("scaling", (0.0, 1.0))
        if state["fitted"] is None:
            return
        saved_with = estimators.version_of(state["fitted"])
        if saved_with in (installed, None):
            self._load(state["fitted"])
            return
        try:
            with warnings.catch_warnings(action="ignore"):  # scikit-learn warns of any other version
                self._load(state["fitted"])
                self.predict(Rows.from_dense(np.zeros((1, self.fitted.n_features_in_))))  # it may only load
        except Exception as error:
            raise Outdated(
                f"scikit-learn {installed} cannot use this {self.estimator}, saved with {saved_with}",
                f"Train it again, or install the old version: pip install scikit-learn=={saved_with}",
            ) from error

    def _load(self, saved: Any) -> None:
        from sklearn.utils import get_tags

        fitted = estimators.load(saved)
        if not all(trees.is_sound(tree, self.features.width) for tree in trees.trees_in(fitted)):
            raise InputError("the saved estimator holds a damaged tree", "Run the scenario again.")
        self.fitted = fitted
        if self.estimator == AUTO:
            self._sparse = get_tags(fitted).input_tags.sparse

    def exhibits(self, performer: Any, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        if self.obstacle:
            yield Table("The estimator is not fitted yet", ("why",), [(self.obstacle,)], headline=True)
        elif (importance := trees.importances(self.fitted)) is not None:
            best = np.argsort(-importance, kind="stable")[:FEATURES_SHOWN].tolist()
            rows = [(self.features.name_of(feature), float(importance[feature])) for feature in best]
            note = f"The estimator is {type(self.fitted).__name__}." if self.estimator == AUTO else ""
            yield Table("The most telling features", ("feature", "importance"), rows, note, headline=True)
        if hasattr(self.fitted, "tree_"):
            yield draw_fitted_tree(self.fitted, self.features, self.outputs, self.shift, self.scale)


def one_thread() -> Any:
    """Inside this, scikit-learn's sums do not depend on the number of cores, nor stall on a busy machine."""
    return _openmp().limit(limits=1)


@cache
def _openmp() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="openmp")


def class_scores(classifier: Any, table: Any) -> Any:
    """A column for each class that a classifier knows, or None if it only names the winner."""
    if hasattr(classifier, "predict_joint_log_proba"):  # naive Bayes, whose probabilities underflow
        return classifier.predict_log_proba(table)
    if hasattr(classifier, "predict_proba"):
        return np.log(classifier.predict_proba(table))
    if (
        hasattr(classifier, "decision_function")
        and getattr(classifier, "decision_function_shape", "") != "ovo"
    ):
        scores = classifier.decision_function(table)
        return np.column_stack([-scores / 2, scores / 2]) if scores.ndim == 1 else scores
    return None
