"""Answers for a program's own objects, and answers written beside their rows."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fourfold as ff

GOOD, BAD = "great and tasty", "cold and awful"
REVIEWS = pd.DataFrame(
    {"text": [f"{(GOOD, BAD)[n % 2]} day{n}" for n in range(40)], "label": ["pos", "neg"] * 20}
)
FRUIT = pd.DataFrame({"size": np.linspace(0, 10, 60), "colour": ["red", "green"] * 30})
FRUIT["kind"] = np.where(FRUIT["size"] > 5, "melon", "plum")


def train(scenario, frame, out=None, **changes):
    return ff.run(scenario, set={"task.train": frame} | changes, out=out)


@pytest.mark.parametrize(
    "form", [list, tuple, iter, np.array, pd.Series, lambda texts: pd.DataFrame({"text": texts})]
)
def test_each_document_gets_one_answer(form):
    texts = ["text", f"{GOOD}\n{GOOD}", "", f'"{BAD},\t', " "]
    assert train("classify-text", REVIEWS).predict(form(texts))[1:] == ["pos", "", "neg", ""]


def test_a_missing_document_and_no_documents():
    agent = train("classify-text", REVIEWS)
    assert agent.predict([None, GOOD, np.nan]) == ["", "pos", ""]
    assert agent.predict([]) == []
    assert agent.predict(["id,text", f"1,{BAD}"]) == ["neg"]


def test_each_row_gets_one_answer():
    agent = train("classify-table", FRUIT, **{"hypothesis.params.n_estimators": 10})
    rows = [(9, "red"), (None, None), (1, "green"), (None, None)]
    frame = pd.DataFrame(rows, columns=["size", "colour"], index=[7, 7, 3, 1])
    for form in (
        rows,
        np.array(rows),
        pd.DataFrame(rows),
        frame,
        frame[["colour", "size"]],
        frame.to_dict("records"),
    ):
        assert agent.predict(form) == ["melon", "", "plum", ""]
    assert agent.predict(frame.iloc[0]) == agent.predict({"size": 9, "colour": "red"}) == ["melon"]
    assert (
        agent.predict(["colour,size", "red,9", "red,1"])
        == agent.predict(["9,red", "1,red"])
        == ["melon", "plum"]
    )
    assert agent.predict([]) == agent.predict(frame[:0]) == []
    with pytest.raises(ff.InputError, match="needs 2"):
        agent.predict([9, 1])


@pytest.mark.parametrize("form", [list, np.array, pd.Series])
def test_one_input_needs_no_rows(form):
    agent = train("classify-table", FRUIT[["size", "kind"]], **{"hypothesis.estimator": "GaussianNB"})
    assert agent.predict(form([9.5, np.nan, 0.1])) == ["melon", "", "plum"]


def written(path="out.csv"):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("copies", [1, 3000])
def test_csv_has_each_row_with_its_answer_and_probability(cli, copies):
    run = train("classify-table", FRUIT, "run", **{"hypothesis.estimator": "LogisticRegression"})
    ids = [str(10**18 + n) for n in range(copies)]
    rows = "".join(f"{n},=1+1,9,red\n{n}1,x,,\n{n}2,007,-1,green\n" for n in ids)
    Path("new.csv").write_text(f"id,note,size,colour\n{rows}")
    assert cli("predict", "run", "new.csv", "--csv", "out.csv").status == 0
    header, first, gap, last = written()[:4]
    assert header == ["id", "note", "size", "colour", "fourfold_answer", "fourfold_probability"]
    assert (first[:5], gap[1:]) == ([ids[0], "'=1+1", "9", "red", "melon"], ["x", "", "", "", ""])
    assert last[:5] == [f"{ids[0]}2", "007", "-1", "green", "plum"]
    table = run.hypothesis.features.rows(run.task.items_of([(9, "red")])[0]).to_dense()
    assert float(first[5]) == pytest.approx(run.hypothesis.fitted.predict_proba(table).max(), abs=1e-6)


@pytest.mark.parametrize(("learner", "columns"), [("passive-aggressive", 2), ("logistic", 3)])
def test_csv_has_a_probability_only_if_the_model_has_one(cli, learner, columns):
    train("classify-text", REVIEWS, "run", **{"agent.learning_element": learner})
    Path("new.txt").write_text(f"{GOOD}\n\n{BAD}\n")
    cli("predict", "run", "new.txt", "--csv", "out.csv")
    assert [row[:2] for row in written()[1:]] == [[GOOD, "pos"], ["", ""], [BAD, "neg"]]
    assert len(written()[0]) == columns


def test_csv_replaces_only_its_own_files_and_never_the_input(cli):
    train("classify-text", REVIEWS, "run")
    for name in ("new.csv", "mine.csv"):
        Path(name).write_text(f"text\n{GOOD}\n")
        assert cli("predict", "run", "new.csv", "--csv", name).status == 2
        assert written(name) == [["text"], [GOOD]]
    assert [cli("predict", "run", "new.csv", "--csv", "out.csv").status for _ in range(2)] == [0, 0]
    assert cli("predict", "run", "out.csv", "--csv", "run/../out.csv").status == 2


@pytest.mark.parametrize("weighting", ["boolean", "counts", "tf-idf"])
@pytest.mark.parametrize("options", [{}, {"hashing": 3, "pairs": True}, {"bias": False, "keep": 3}])
def test_a_document_has_the_same_features_alone_and_among_others(weighting, options):
    run = train("classify-text", REVIEWS, **{"hypothesis.features": options | {"weighting": weighting}})
    texts, features = [f"{GOOD} great new words", "unheard", "?", BAD], run.hypothesis.features
    alone = ff.Rows.join([features.rows([text]) for text in texts])
    assert alone.to_dense() == pytest.approx(features.rows(texts).to_dense())
