"""The default model for tables, on awkward columns and targets."""

import numpy as np
import pandas as pd
import pytest

import fourfold as ff
from fourfold_learners.scikit import automatic, trees

RNG = np.random.default_rng(0)
X, NOISE = RNG.normal(size=(2, 400))
SIDE = np.where(X > 0.2, "yes", "no")
SMALL = {"hypothesis.params.n_estimators": 20}


def train(columns, scenario="classify-table", out=None, **changes):
    return ff.run(scenario, set={"task.train": pd.DataFrame(columns)} | (changes or SMALL), out=out)


def score(run):
    return next(iter(run.scores.values())).value


def notes(run):
    return " ".join(one.note for one in run.exhibits() if isinstance(one, ff.Table))


@pytest.mark.parametrize(
    "column",
    [np.where(np.arange(400) % 50, X, 1e13), np.exp(30 * (X - 2)), 1e-10 * X, 1.7e9 + X, 1e60 * X],
    ids=["outliers", "heavy tail", "tiny", "offset", "huge"],
)
def test_only_the_order_of_numbers_matters(column):
    assert score(train({"x": column, "noise": NOISE, "y": SIDE})) > 0.95


@pytest.mark.parametrize(("shift", "scale"), [(5e-9, 1e-10), (1.7e9, 1)])
def test_tiny_and_offset_targets_are_learned_and_saved(shift, scale, tmp_path):
    run = train({"x": X, "y": shift + scale * X}, "regress-table", tmp_path / "run")
    assert score(run) < 0.15 * scale
    assert ff.open_agent(tmp_path / "run", with_data=True).evaluate()["rmse"].value == score(run)


@pytest.mark.parametrize("classes", [2, 5, 30])
def test_hundreds_of_codes_are_learned_and_saved(classes, tmp_path):
    rng = np.random.default_rng(1)
    shop, kind = rng.integers(300, size=2400), rng.integers(classes, size=300)
    run = train({"shop": [f"{n:05}" for n in shop], "y": kind[shop]}, out=tmp_path / "run")
    assert score(run) > 0.95
    assert ff.open_agent(tmp_path / "run", with_data=True).evaluate()["accuracy"].value == score(run)


def test_a_rows_own_label_is_not_among_its_features():
    codes = [f"s{n}" for n in np.random.default_rng(1).integers(600, size=400)]
    assert score(train({"shop": codes, "x": X, "y": SIDE})) > 0.95


@pytest.mark.parametrize("changes", [SMALL, {"hypothesis.estimator": "LogisticRegression"}])
def test_free_text_counts_beside_the_other_columns(changes):
    said = [f"order {n} was {'fine' if good else 'broken'} on arrival" for n, good in enumerate(NOISE > 0)]
    columns = {"comment": said, "x": X, "y": np.where((NOISE > 0) & (X > -0.5), "kept", "returned")}
    assert score(train(columns, **changes)) > 0.93


def test_a_named_linear_estimator_gets_scaled_numbers():
    run = train({"x": 1000 * X + 5000, "y": SIDE}, **{"hypothesis.estimator": "LogisticRegression"})
    numbers = run.task.rows(run.hypothesis.features).to_dense()[:, 1]
    assert (numbers.mean(), numbers.std()) == pytest.approx((0, 1))
    assert type(run.hypothesis.fitted).__name__ == "LogisticRegression"


def test_class_weight_takes_the_names_of_classes():
    changes = {"hypothesis.estimator": "LogisticRegression", "hypothesis.params.class_weight.yes": 50}
    assert set(train({"x": NOISE, "y": SIDE}, **changes).predict("x\n-1\n0\n1")) == {"yes"}
    with pytest.raises(ff.InputError, match="no class 'yse'"):
        train({"x": NOISE, "y": SIDE}, **{"hypothesis.params.class_weight.yse": 5})


def test_a_large_table_is_boosted_though_a_class_occurs_once(monkeypatch, tmp_path):
    monkeypatch.setattr(automatic, "LARGE", 200)
    columns = {"noise": NOISE, "x": X, "y": ["rare", *SIDE[1:]]}
    run = train(columns, out=tmp_path / "run", **{"hypothesis.params.max_depth": 2})
    assert "HistGradientBoostingClassifier" in notes(run)
    assert trees.importances(run.hypothesis.fitted).argmax() == list(run.hypothesis.features.names).index("x")
    assert ff.open_agent(tmp_path / "run", with_data=True).evaluate()["accuracy"].value == score(run) > 0.95
    assert len(train(columns).hypothesis.fitted.estimators_) == 20  # only a forest has `n_estimators`


@pytest.mark.parametrize(("rows", "classes"), [(15_000, 200), (10**6, 50), (3000, 100)])
def test_a_forest_for_many_classes_stays_small(rows, classes):
    _, settings = automatic.choose(ff.Rows.empty(rows, 5), classes, True, ())
    assert settings["max_leaf_nodes"] >= 4 * classes
    assert 2 * settings["max_leaf_nodes"] * settings["n_estimators"] * classes <= 10**7


@pytest.mark.parametrize(("scenario", "y"), [("classify-table", SIDE), ("regress-table", X)])
def test_a_run_says_when_it_does_no_better_than_the_baseline(scenario, y):
    assert "no better than the trivial baseline" in notes(train({"x": NOISE, "y": y}, scenario))
    assert "no better" not in notes(train({"x": X, "y": y}, scenario))


@pytest.mark.parametrize("wrong", [0, 10**6])
@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("AdaBoostClassifier", "left_child"),
        ("DecisionTreeClassifier", "feature"),
        ("HistGradientBoostingClassifier", "right"),
    ],
)
def test_a_doctored_tree_is_refused(name, field, wrong):
    params = {"max_iter": 2} if field == "right" else {}
    model = train(
        {"x": X, "y": SIDE}, **{"hypothesis.estimator": name, "hypothesis.params": params}
    ).hypothesis
    tree = next(trees.trees_in(model.fitted))
    nodes = tree.nodes if field == "right" else tree.__getstate__()["nodes"]
    nodes[field][0] = wrong - (field == "feature")
    with pytest.raises(ff.InputError, match="damaged tree"):
        model.restore(model.state())
