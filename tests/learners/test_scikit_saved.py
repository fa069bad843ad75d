"""A saved estimator opens, under another version of scikit-learn too."""

import shutil

import numpy as np
import pytest

import fourfold as ff
from fourfold_learners import Sklearn
from fourfold_learners.scikit import estimators

QUESTIONS, ANSWERS = "colour,size\nred,1\nblue,2\n", ["warm", "cold"]


@pytest.fixture
def train(tmp_path):
    rows = [f"{('red', 'blue')[i % 2]},{i % 7}.{i},{ANSWERS[i % 2]}\n" for i in range(120)]
    (tmp_path / "train.csv").write_text("colour,size,feel\n" + "".join(rows))

    def call(estimator, params=None):
        changes = {"task.train": str(tmp_path / "train.csv"), "hypothesis.estimator": estimator}
        changes |= {"hypothesis.params": params or {}}
        ff.run("classify-table", set=changes, out=tmp_path / "run")
        return tmp_path / "run"

    return call


def test_boosting_with_categorical_features_gives_answers(train):
    run = train("HistGradientBoostingClassifier", {"categorical_features": [0], "max_iter": 5})
    assert ff.open_agent(run).predict(QUESTIONS) == ANSWERS


def test_an_estimator_that_could_not_be_opened_is_not_saved(train, tmp_path, monkeypatch):
    monkeypatch.setattr(estimators, "ALSO_TRUSTED", set())
    with pytest.raises(ff.RunError, match=r"could not be opened again.*no part of a model"):
        train("HistGradientBoostingClassifier", {"categorical_features": [0], "max_iter": 1})
    assert not (tmp_path / "run/result.json").exists()


def unloadable(estimator):
    estimator.loss = shutil.Error


def unusable(estimator):
    del estimator.coef_


@pytest.mark.parametrize("change", [unloadable, unusable, None])
def test_an_estimator_from_another_version(train, monkeypatch, capsys, change):
    def old_dump(estimator, dump=estimators.dump):
        estimator = estimators.load(dump(estimator))
        if change:
            change(estimator)
        with monkeypatch.context() as patch:
            patch.setattr("sklearn.base.__version__", "1.0.2")
            return dump(estimator)

    with monkeypatch.context() as patch:
        patch.setattr(estimators, "dump", old_dump)
        patch.setattr(Sklearn, "restore", lambda *_: None)
        run = train("RidgeClassifier")
    capsys.readouterr()
    assert ff.open_agent(run).predict(QUESTIONS) == ANSWERS
    assert ("fitted again to the 90 examples" in capsys.readouterr().err) == bool(change)
    assert ff.open_agent(run, with_data=True).evaluate()["accuracy"].value == 1
    assert np.isfinite(ff.resume(run).hypothesis.fitted.coef_).all()
    (run / "checkpoint.npz").unlink()
    if change:
        with pytest.raises(
            ff.InputError, match=r"scikit-learn \d.*with 1\.0\.2.*pip install scikit-learn==1\.0\.2"
        ):
            ff.open_agent(run)
