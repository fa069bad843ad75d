"""An opened agent goes on learning, and is saved."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fourfold as ff

RNG = np.random.default_rng(0)
TOPIC = RNG.integers(2, size=160)
TEXTS = [" ".join(f"w{word}" for word in RNG.integers(30, size=6) + 15 * topic) for topic in TOPIC]
NOTES = pd.DataFrame({"text": TEXTS, "label": np.array(["a", "b"])[TOPIC]})
POINTS = pd.DataFrame(RNG.normal(size=(1400, 2)), columns=["x", "z"])
POINTS["y"] = np.where(POINTS["x"] > 0, "right", "left")
BAYES = {"hypothesis": {"use": "sklearn", "estimator": "MultinomialNB", "features": "bag-of-words"}}
BAYES |= {"agent.learning_element": "refit"}
TREE = {"task.train": POINTS, "hypothesis.estimator": "DecisionTreeClassifier"}


def values(agent):
    hypothesis = agent.hypothesis
    return hypothesis.predict(hypothesis.features.rows(np.array(TEXTS, object)))


def fitted_to(agent):
    return agent.hypothesis.fitted.tree_.n_node_samples[0]


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "changes", [{}, {"hypothesis": {"use": "averaged-linear", "features": "bag-of-words"}}, BAYES]
)
def test_learning_on_equals_a_longer_run_however_it_is_split_and_saved(changes):
    changes = changes | {"task.train": NOTES, "agent.problem_generator": "in-order", "experience.batch": 16}
    whole = ff.run("classify-text", set=changes | {"experience.episodes": 120})
    ff.run("classify-text", set=changes | {"experience.episodes": 41}, out="run")  # its last batch is short
    items, labels = whole.task.items, [whole.task.spell(label) for label in whole.task.labels]
    agent = ff.open_agent("run")
    for n in range(41, 70):
        agent.learn([items[n]], [labels[n]])
        if n % 10 == 0:
            agent.predict([items[n]])
    agent.save("more")
    agent = ff.open_agent("more")
    agent.learn(pd.Series(items[70:]), np.array(labels[70:]))
    agent.save("more")
    reopened = ff.open_agent("more", with_data=True)
    assert values(reopened) == pytest.approx(values(whole))
    assert reopened.evaluate()["accuracy"].value == whole.scores["accuracy"].value


@pytest.mark.parametrize("hashing", [True, 4096, False])
def test_with_hashing_new_words_count(hashing):
    agent = ff.run("classify-text", set={"task.train": NOTES, "hypothesis.features.hashing": hashing})
    for _ in range(300):
        agent.learn(["zebra", "жираф"], ["a", "B"])
    agent.save("more")
    assert (ff.open_agent("more").predict(["zebra", "жираф"]) == ["a", "b"]) == bool(hashing)


def test_what_it_has_learned_is_not_scored():
    run = ff.run("classify-text", set={"task.train": NOTES}, out="run")
    for agent in (ff.open_agent("run"), loaded := ff.open_agent("run", with_data=True)):
        agent.learn(run.task.test_items[:10], ["a"] * 10)
        agent.save("more")
        assert ff.open_agent("more", with_data=True).evaluate()["accuracy"].n == 30
    assert loaded.evaluate()["accuracy"].n == 30


def test_a_refitted_estimator_keeps_its_examples():
    ff.run("classify-table", set=TREE, out="run")
    agent = ff.open_agent("run")
    agent.learn({"x": 5, "z": 9}, "left")
    agent.save("more")
    agent = ff.open_agent("more")
    agent.learn([(-5, 9)], ["right"])
    assert agent.predict([(5, 9), (-5, 9), (1, 0)]) == ["left", "right", "right"]
    assert fitted_to(agent) == 1052


@pytest.mark.parametrize("scenario", ["play-tennis", "play-tennis-bayes"])
def test_trees_and_counts_keep_every_old_and_new_example(scenario):
    ff.run(scenario, out="run")
    day = ("Overcast", "Cool", "High", "Weak")
    for source, copy in [("run", "more"), ("more", "most")]:
        agent = ff.open_agent(source)
        agent.learn([day] * 3, ["No"] * 3)
        agent.save(copy)
    learned = ff.open_agent("most").hypothesis
    assert list(learned.class_counts if "bayes" in scenario else learned.root.counts) == [5 + 6, 9]


def test_rules_are_not_replaced_by_those_for_a_few_new_examples():
    ff.run(
        "caesarian-rules", set={"task": {"use": "classify-table", "train": POINTS}, "measures": {}}, out="run"
    )
    agent = ff.open_agent("run")
    with pytest.raises(ff.InputError, match="would replace its rules"):
        agent.learn([(5, 9)], ["left"])
    assert agent.predict([(2, 0), (-2, 0)]) == ["right", "left"]


@pytest.mark.parametrize("learner", [("linear", "lms"), ("mlp", "backpropagation")])
def test_numbers_are_learned_on(learner):
    frame = POINTS[:200].assign(y=100 + 10 * POINTS["x"][:200])
    changes = {"task.train": frame, "hypothesis": {"use": learner[0], "features": "columns"}}
    changes |= {"agent.learning_element": {"use": learner[1], "rate": 0.01}, "experience.passes": 20}
    ff.run("regress-table", set=changes, out="run")
    agent = ff.open_agent("run")
    agent.learn(POINTS[["x", "z"]], 105 + 10 * POINTS["x"])
    assert float(agent.predict([(0, 0)])[0]) == pytest.approx(105, abs=1)


def test_mistakes_are_refused_at_once_and_lose_nothing():
    before = values(ff.run("classify-text", set={"task.train": NOTES}, out="run"))
    agent = ff.open_agent("run")
    for labels, message in ((["a", "c"], "no class 'c'"), (["a"], "2 items and 1 labels")):
        with pytest.raises(ff.InputError, match=message):
            agent.learn(TEXTS[:2], labels)
    assert np.array_equal(values(agent), before)
    Path("mine").mkdir()
    Path("mine/scenario.yaml").write_text("mine")
    for folder in ("run", "mine"):
        with pytest.raises(ff.InputError, match="holds other files"):
            agent.save(folder)
    with pytest.raises(ff.InputError, match="takes no labelled items"):
        ff.Run(ff.Scenario.load("vacuum-reflex")).learn([1], [1])


def test_a_run_that_stops_partway_fits_every_example_and_extends_as_if_unbroken():
    changes = TREE | {"experience.batch": 20, "experience.episodes": 640, "measures.accuracy.points": 0}
    assert (
        fitted_to(ff.run("classify-table", set=changes, out="run")) == fitted_to(ff.open_agent("run")) == 640
    )
    longer = ff.resume("run", set={"experience.episodes": 720})
    unbroken = ff.run("classify-table", set=changes | {"experience.episodes": 720})
    assert fitted_to(longer) == 720
    assert longer.lesson.change == unbroken.lesson.change


def test_start_from_keeps_the_earlier_examples_once_or_says_that_it_cannot(capsys):
    ff.run("classify-table", set=TREE | {"task.train": POINTS[:400]}, out="first")
    changes = TREE | {"task.train": POINTS[400:800], "start_from": "first"}
    assert fitted_to(ff.run("classify-table", set=changes, out="second")) == 600
    assert fitted_to(ff.run("classify-table", set=changes | {"start_from": "second"})) == 600
    assert "not kept" not in capsys.readouterr().err
    Path("first/checkpoint.npz").unlink()
    assert fitted_to(ff.run("classify-table", set=changes)) == 300
    assert "examples were not kept" in capsys.readouterr().err
