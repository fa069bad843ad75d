"""Rows with an identity and a time: splits, history features, and the AUC."""

import numpy as np
import pandas as pd
import pytest

import fourfold as ff
from fourfold_data.auc import auc_score, log_odds
from fourfold_data.tables.over_time import history

QUICK = {"hypothesis.estimator": "DecisionTreeClassifier", "measures.accuracy.points": 0}
BOTH = {"group": "who", "time": "when"}


def visits(seed=0, people=40, each=6):
    """Rows in no order. The label says whether x has risen since the person's last visit."""
    rng = np.random.default_rng(seed)
    who, day = np.divmod(np.arange(people * each), each)
    x = (10 * rng.normal(size=people)[who] + rng.normal(size=len(who))).round(3)
    when = pd.Timestamp("2024-01-01") + pd.to_timedelta(30 * day + who % 20, "D")
    rose = np.where((np.diff(x, prepend=0) > 0) & (day > 0), "yes", "no")
    table = pd.DataFrame({"who": [f"P{n}" for n in who], "when": when, "x": x, "rose": rose})
    return table.sample(frac=1, random_state=seed)


def run(table, tmp_path, seed=0, out=None, **options):
    table.to_csv(tmp_path / "visits.csv", index=False)
    options = {f"task.{key}": value for key, value in {"train": tmp_path / "visits.csv", **options}.items()}
    return ff.run("classify-table", seed=seed, set=QUICK | options, out=out)


@pytest.mark.parametrize("more", [{}, {"validation": 0.3}, {"folds": 3, "fold": 1}, {"group_copies": False}])
def test_every_split_keeps_a_group_whole(tmp_path, more):
    table = visits()
    table.loc[::2, "who"] = table["who"].str.lower()
    task = run(table, tmp_path, **BOTH, **more).task
    trained, tested = ({name.lower() for name in items["who"]} for items in (task.items, task.test_items))
    assert tested and not trained & tested and len(task.test_items) == 6 * len(tested)
    assert task.test_sampling == "resplit" and "who" not in task.schema.inputs


@pytest.mark.parametrize("more", [{}, {"validation": 0.3}, {"folds": 3, "fold": 0}, {"folds": 3, "fold": 2}])
def test_with_no_group_the_test_comes_after_the_training(tmp_path, more):
    whole, task = (run(visits(), tmp_path, time="when", **options).task for options in ({}, more))
    assert task.items["when"].max() < task.test_items["when"].min() and task.test_sampling == "fixed"
    assert not more or task.test_items["when"].max() < whole.test_items["when"].min()


@pytest.mark.parametrize("seed", range(5))
def test_the_history_is_what_a_plain_loop_gives(seed):
    rng = np.random.default_rng(seed)
    groups, times = rng.integers(5, size=60), rng.integers(9, size=60).astype(float)
    values = np.where(rng.random(60) < 0.3, np.nan, rng.normal(size=60))
    for row, found in enumerate(np.column_stack(history(values, groups, times))):
        earlier = (groups == groups[row]) & (times < times[row]) & ~np.isnan(values)
        last = values[earlier & (times == times[earlier].max())].mean() if earlier.any() else np.nan
        mean = values[earlier].mean() if earlier.any() else np.nan
        assert np.allclose(found, [last, values[row] - last, mean], equal_nan=True)


def test_the_history_is_learned_from(tmp_path):
    for seed in range(3):
        scores = [run(visits(seed), tmp_path, **BOTH, history=on).scores["accuracy"] for on in (True, False)]
        assert scores[0].value > 0.9 > 0.75 > scores[1].value


@pytest.mark.parametrize("options", [BOTH, {"time": "when", "ignore": "who"}])
def test_a_later_row_never_changes_an_earlier_rows_features_or_answer(tmp_path, options):
    table = visits()
    early = (table["when"] < "2024-03-10").to_numpy()
    changed = table.assign(x=table["x"].where(early, -3 * table["x"]))
    first, second = (run(one, tmp_path, **options) for one in (table, changed))
    cut = (pd.Timestamp("2024-03-10") - pd.Timestamp(0)).days
    for part in ("items", "test_items"):
        one, other = (pd.DataFrame(getattr(each.task, part)) for each in (first, second))
        assert one[one["when"] < cut].equals(other[other["when"] < cut]) and not one.equals(other)
    answers = [np.array(first.predict(one.to_csv(index=False))) for one in (table, changed, table[early])]
    assert list(answers[0][early]) == list(answers[1][early]) == list(answers[2])
    assert list(answers[0]) != list(answers[1]) and list(answers[0]) == first.predict(table)


def test_a_row_with_no_label_is_still_history(tmp_path):
    table = visits()
    table.loc[table["when"] < "2024-01-25", "rose"] = ""
    assert not np.isnan(run(table, tmp_path, **BOTH).task.items["last x"]).any()


def test_without_a_history_a_question_needs_no_group(tmp_path):
    finished = run(visits(), tmp_path, group="who", ignore="when")
    assert finished.predict("x\n1.5\n") == finished.predict("who,x\nP1,1.5\n") == finished.predict([[1.5]])


def test_evaluate_scores_no_row_of_a_group_that_was_trained_on(cli, tmp_path):
    finished = run(visits(), tmp_path, out=tmp_path / "run", **BOTH)
    visits(seed=1, people=45).to_csv(tmp_path / "later.csv", index=False)
    for gone in (False, True):
        if gone:
            (tmp_path / "visits.csv").unlink()
        status, _, err = cli("evaluate", "run", "--set", "task.test=later.csv")
        assert status == 0 and f"{len(finished.task.items)} of the 270 test items are training items" in err


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("who", "", "this row has no 'who'"),
        ("when", "", "this row has no 'when'"),
        ("when", "soon", "not a date"),
    ],
)
def test_a_row_needs_its_group_and_time(tmp_path, column, cell, cause):
    table = visits().astype(str)
    table.loc[7, column] = cell
    with pytest.raises(ff.InputError, match=cause):
        run(table, tmp_path, **BOTH)


@pytest.mark.parametrize("classes", [2, 4])
def test_the_auc_is_scikit_learns(classes):
    from sklearn.metrics import roc_auc_score

    rng = np.random.default_rng(0)
    is_class = rng.integers(classes, size=200)[:, None] == np.arange(classes)
    scores = (is_class + rng.normal(size=is_class.shape)).round()
    assert auc_score(scores, is_class, np.arange(200)).value == pytest.approx(roc_auc_score(is_class, scores))


def test_the_aucs_interval_allows_for_groups():
    rng, groups, covered = np.random.default_rng(0), np.repeat(np.arange(60), 8), []
    truth = 0.8556  # the chance that N(1.5, 1) exceeds N(0, 1)
    for _ in range(300):
        positive = (rng.random(60) < 0.3)[groups]
        score = 1.5 * positive + 0.8 * rng.normal(size=60)[groups] + 0.6 * rng.normal(size=len(groups))
        columns = np.column_stack([score, -score]), np.column_stack([positive, ~positive])
        scores = [auc_score(*columns, each) for each in (groups, np.arange(len(groups)))]
        covered.append([one.low < truth < one.high for one in scores])
    by_group, by_row = np.mean(covered, axis=0)
    assert 0.93 < by_group < 0.99 and by_row < 0.75


@pytest.mark.slow
def test_patient_records_reach_their_auc(corpora):
    quick = {"measures.auc.points": 0, "measures.accuracy.points": 0}
    runs = [ff.run("patient-records", seed=seed, set=quick) for seed in range(5)]
    assert np.mean([one.scores["auc"].value for one in runs]) > 0.88
    assert not {"id", "futime", "status", "rownames"} & set(runs[0].task.schema.inputs)


def test_the_auc_ranks_items_whose_probabilities_round_to_one():
    from scipy.special import logit, softmax

    assert log_odds(np.array([[0.0, 50], [0, 60], [900, 0]]))[:, 1] == pytest.approx([50, 60, -900])
    values = np.random.default_rng(0).normal(size=(20, 4))
    assert log_odds(values) == pytest.approx(logit(softmax(values, axis=1)))


@pytest.mark.slow
def test_with_shuffled_labels_the_mean_auc_is_at_chance(corpora):
    changes = {"measures.auc.points": 0, "measures.accuracy.points": 0}
    changes |= {"task.label_noise": 1, "task.limit": 1000}
    aucs = [ff.run("patient-records", seed=seed, set=changes).scores["auc"].value for seed in range(8)]
    mean = ff.Score.of_mean(aucs)
    assert mean.low < 0.5 < mean.high and mean.value < 0.6
