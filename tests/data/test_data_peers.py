"""Accuracy with default settings, beside scikit-learn's. `pytest -m slow -s` prints the figures."""

import gzip
from statistics import mean, median

import pytest

import fourfold as ff

pytestmark = pytest.mark.slow


@pytest.fixture
def files(shared):
    def find(name, train, test):
        paths = {"task.train": shared(f"{name}/{train}"), "task.test": shared(f"{name}/{test}")}
        return paths | {"task.score_seen": True}  # the peers are scored on the whole test file

    return find


def score(scenario, changes, seeds=5):
    measure = "rmse" if scenario == "regress-table" else "accuracy"
    changes = changes | {f"measures.{measure}.points": 0}
    runs = (ff.run(scenario, seed=seed, set=changes, threads=1) for seed in range(seeds))
    return mean(run.scores[measure].value for run in runs)


@pytest.mark.parametrize(("name", "suffix"), [("sms-spam", "tsv"), ("reuters-r8", "tsv.gz")])
def test_text_is_within_half_a_point_of_a_support_vector_machine(files, name, suffix):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    def read(path):
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            labels, texts = zip(*(line.split("\t", 1) for line in file), strict=True)
        return texts, labels

    data = files(name, f"train.{suffix}", f"test.{suffix}")
    peer = make_pipeline(TfidfVectorizer(), LinearSVC()).fit(*read(data["task.train"]))
    ours, theirs = score("classify-text", data), peer.score(*read(data["task.test"]))
    print(f"{name}: {ours:.4f}, TF-IDF + LinearSVC {theirs:.4f}")
    assert ours > theirs - 0.005


@pytest.mark.parametrize(
    ("name", "train", "test"),
    [
        ("vote", "train.arff", "test.arff"),
        ("breast-cancer", "train.arff", "test.arff"),
        ("mushroom", "train.arff.gz", "test.arff.gz"),
        ("adult", "adult.data.gz", "adult.test.gz"),
        ("student-performance", "train.csv", "test.csv"),
    ],
)
def test_tables_are_no_worse_than_the_default_tree(files, name, train, test):
    data, seeds, is_number = files(name, train, test), 1 if name == "adult" else 5, name.startswith("student")
    scenario, tree = ("regress-table", "Regressor") if is_number else ("classify-table", "Classifier")
    ours = score(scenario, data, seeds)
    theirs = score(scenario, data | {"hypothesis.estimator": f"DecisionTree{tree}"}, seeds)
    print(f"{name}: {ours:.4f}, tree {theirs:.4f}")
    assert ours <= theirs if is_number else ours >= theirs


def test_uncertainty_sampling_needs_a_third_of_the_labels(files):
    def needed(generator, seed):
        changes = files("sms-spam", "train.tsv", "test.tsv") | {"experience.episodes": 4170}
        changes |= {"agent.problem_generator": generator, "agent.learning_element.growth": 0}
        run = ff.Run(ff.Scenario.load("spam-active", set=changes).replace(seed=seed), threads=1)
        lessons = (message for message in run.messages() if isinstance(message, ff.Lesson))
        return next(run.clock.episodes for _ in lessons if run.measure("accuracy").value >= 0.98)

    chosen, random = (median(needed(way, seed) for seed in range(5)) for way in ("least-certain", "shuffled"))
    print(f"labels for 98%: {chosen} by uncertainty, {random} at random")
    assert 3 * chosen <= random


def test_self_training_gains_on_the_fixed_split(files):
    data = files("sms-spam", "train.tsv", "test.tsv")
    ours, alone = (score("spam-self-training", data | more, 10) for more in ({}, {"task.limit": 100}))
    print(f"self-training {ours:.4f}, its 100 labels alone {alone:.4f}")
    assert ours > alone + 0.02
