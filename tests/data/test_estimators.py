"""Scenarios as scikit-learn estimators."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import fourfold as ff
from fourfold_data.estimators import Classifier, Regressor

RNG = np.random.default_rng(0)
X = RNG.normal(size=(120, 3))
FEW_TREES = {"hypothesis.params.n_estimators": 5}


def test_a_frame_is_cross_validated_and_every_row_is_trained_on():
    frame = pd.DataFrame({"x": X[:, 0], "colour": np.where(X[:, 1] > 0, "red", "blue")})
    y = np.where(X[:, 1] > 0, 10, 9)
    assert cross_val_score(Classifier(set=FEW_TREES), frame, y, cv=3, scoring="roc_auc").min() > 0.95
    model = Classifier(set=FEW_TREES).fit(frame, y)
    assert model.agent_.task.size == 120
    assert model.predict(frame).tolist() == y.tolist()


def test_a_search_sets_keys_inside_a_pipeline():
    pipeline = make_pipeline(PCA(), Regressor("grades-regression"))
    search = GridSearchCV(pipeline, {"regressor__agent__learning_element__rate": [1e-8, 0.01]}, cv=2)
    assert search.fit(X, X @ [1, 2, 3]).best_score_ > 0.99
    assert list(search.best_params_.values()) == [0.01]


def test_documents_are_classified_by_a_pickled_estimator():
    texts = [f"{'good' if x > 0 else 'bad'} day {n}" for n, x in enumerate(X[:, 0])]
    model = pickle.loads(pickle.dumps(Classifier("spam").fit(texts, X[:, 0] > 0)))
    assert model.predict(["good", "", "bad"])[::2].tolist() == [True, False]
    assert not hasattr(model, "predict_proba")


def test_a_scenario_of_another_kind_is_refused():
    with pytest.raises(ff.InputError, match="needs a RegressionDataset"):
        Regressor("classify-table").fit(X, X[:, 0])


@pytest.mark.slow
@pytest.mark.parametrize(
    "model", [Classifier(set=FEW_TREES), Regressor(set=FEW_TREES)], ids=["classes", "numbers"]
)
def test_scikit_learns_own_checks_pass(model):
    results = check_estimator(model, on_fail=None, on_skip=None)
    assert {
        one["check_name"]: str(one["exception"])[:300] for one in results if one["status"] == "failed"
    } == {}
