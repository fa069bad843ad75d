import fractions

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.naive_bayes import MultinomialNB

import fourfold as ff
from fourfold_learners import Refit, Sklearn
from fourfold_learners.scikit import estimators

RIGHT = np.arange(120) % 3
TABLE = np.abs(4 * np.eye(3)[RIGHT] + np.random.default_rng(0).normal(0, 0.4, (120, 3)))
ROWS = ff.Rows.from_dense(TABLE)


@pytest.fixture
def show(labelled):
    def call(model, learner, items, right=RIGHT):
        return learner.learn(labelled(TABLE[items], right[items], 3, item=np.array(items)), model)

    return call


@pytest.mark.parametrize("batch", [2, 120])
@pytest.mark.parametrize(
    "name",
    [
        "MultinomialNB",
        "GaussianNB",
        "LinearSVC",
        "SVC",
        "SGDClassifier",
        "DecisionTreeClassifier",
        "KNeighborsClassifier",
    ],
)
def test_classifiers_learn_and_reload(wire, show, reopen, name, batch):
    model, learner = wire(Sklearn, Refit(), 3, 3, classes=True, size=120, estimator=name)
    assert not model.predict(ROWS).any()
    for items in np.arange(120 if batch > 2 else 30).reshape(-1, batch):
        show(model, learner, items)
        assert np.isfinite(model.predict(ROWS)).all()
    assert (model.predict(ROWS).argmax(1) == RIGHT).mean() > 0.95
    assert np.array_equal(reopen(model).predict(ROWS), model.read_only().predict(ROWS))


@pytest.mark.parametrize("name", ["Ridge", "GaussianProcessRegressor", "SGDRegressor"])
def test_regressors_learn(wire, name):
    model, learner = wire(Sklearn, Refit(), 3, size=120, estimator=name)
    lesson = learner.learn(ff.Feedback(rows=ROWS, target=TABLE @ [1, -2, 0]), model)
    assert lesson.error == pytest.approx(TABLE @ [1, -2, 0])
    assert model.predict(ROWS)[:, 0] == pytest.approx(TABLE @ [1, -2, 0], abs=0.3)


@pytest.mark.parametrize("name", ["KMeans", "AgglomerativeClustering", "DBSCAN", "Birch"])
def test_clusterers_find_the_groups_without_labels(wire, show, reopen, name):
    model, learner = wire(Sklearn, Refit(), 3, 3, classes=True, size=120, estimator=name)
    show(model, learner, range(120), right=0 * RIGHT)
    assert adjusted_rand_score(RIGHT, reopen(model).predict(ROWS).argmax(1)) == 1


def test_naive_bayes_counts_each_item_once_with_its_latest_label(wire, show):
    model, learner = wire(Sklearn, Refit(), 3, 3, classes=True, size=120, estimator="MultinomialNB")
    for right in (RIGHT, RIGHT, 2 - RIGHT):
        for items in np.arange(120).reshape(-1, 20):
            show(model, learner, items, right)
        assert model.predict(ROWS) == pytest.approx(
            MultinomialNB().fit(TABLE, right).predict_log_proba(TABLE)
        )


def test_a_large_set_is_refitted_seldom_and_whole_at_the_end(wire, labelled):
    model, learner = wire(Sklearn, Refit(), 3, 3, classes=True, size=6000, estimator="DecisionTreeClassifier")
    cycles = [labelled(TABLE[:50], RIGHT[:50], 3, item=items) for items in np.arange(6000).reshape(-1, 50)]
    assert np.count_nonzero([learner.learn(feedback, model).change for feedback in cycles * 2]) < 40
    assert model.fitted.tree_.n_node_samples[0] == 6000


def test_a_class_that_was_never_met_never_wins(wire, show):
    model, learner = wire(Sklearn, Refit(), 3, 3, classes=True, size=120, estimator="LinearSVC")
    show(model, learner, [2])
    assert set(model.predict(ROWS).argmax(1)) == {2}
    show(model, learner, [0])
    assert set(model.predict(ROWS).argmax(1)) == {0, 2}


@pytest.mark.parametrize("name", ["SGDClassifier", "ExtraTreeClassifier", "MultinomialNB"])
def test_resuming_changes_nothing(wire, show, reopen, name):
    pair = wire(Sklearn, Refit(), 3, 3, classes=True, size=120, estimator=name)
    show(*pair, range(60))
    resumed = [reopen(part) for part in pair]
    for model, learner in pair, resumed:
        show(model, learner, range(40, 120))
    assert np.array_equal(pair[0].predict(ROWS), resumed[0].predict(ROWS))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"estimator": "os.system"}, "has no classifier"),
        ({"estimator": "svc"}, "Did you mean 'SVC'"),
        ({"estimator": "Ridge"}, "Name a classifier"),
        ({"estimator": "VotingClassifier"}, "wraps another"),
        ({"estimator": "SVC", "params": {"kernal": "rbf"}}, "Did you mean 'kernel'"),
        ({"estimator": "SVC", "params": {"C": -1}}, "SVC says: The 'C' parameter"),
        ({"estimator": "AgglomerativeClustering", "params": {"memory": "."}}, "pickles"),
    ],
)
def test_bad_options_are_explained(wire, show, options, message):
    with pytest.raises(ff.InputError, match=message):
        show(*wire(Sklearn, Refit(), 3, 3, classes=True, size=120, **options), range(6))


def test_unsuitable_features_are_explained(wire, labelled):
    pair = wire(Sklearn, Refit(), 3, 3, classes=True, size=120, estimator="MultinomialNB")
    with pytest.raises(ff.InputError, match="Negative values"):
        pair[1].learn(labelled(-TABLE, RIGHT, 3), pair[0])


def test_a_huge_dense_table_is_refused(wire):
    model, learner = wire(Sklearn, Refit(), 2**20, 3, classes=True, size=120, estimator="GaussianNB")
    rows = ff.Rows(ROWS.starts, ROWS.indices, ROWS.values, 2**20)
    with pytest.raises(ff.InputError, match="needs a dense table"):
        learner.learn(ff.Feedback(rows=rows, target=1, output=RIGHT, choices=3), model)


@pytest.mark.parametrize("stranger", [fractions.Fraction, np.load, print])
def test_a_saved_estimator_may_hold_nothing_foreign(stranger):
    estimator = MultinomialNB()
    estimator.extra = stranger
    with pytest.raises(ff.InputError, match="no part of a model"):
        estimators.load(estimators.dump(estimator))


def test_a_damaged_estimator_is_explained():
    with pytest.raises(ff.InputError, match="cannot be read"):
        estimators.load(estimators.dump(MultinomialNB())[:50])


@pytest.mark.slow
def test_every_estimator_reloads_to_the_same_answers_or_says_why_not(wire, show, reopen):
    worked = 0
    for name, (_, sort) in estimators.catalogue().items():
        numbers = sort == "regressor"
        try:
            model, learner = wire(
                Sklearn, Refit(), 3, 1 if numbers else 3, classes=not numbers, size=120, estimator=name
            )
            if numbers:
                learner.learn(ff.Feedback(rows=ROWS, target=1 + TABLE[:, 0]), model)
            else:
                show(model, learner, range(120))
        except ff.InputError as error:
            assert name in str(error)
            continue
        assert np.array_equal(reopen(model).predict(ROWS), model.predict(ROWS)), name
        worked += 1
    assert worked > 80
