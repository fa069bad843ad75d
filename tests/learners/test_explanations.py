"""Each learning element explains its own step, and every sum that it shows is true."""

import re

import numpy as np
import pytest

import fourfold as ff
from fourfold_learners import (
    LMS,
    MLP,
    AveragedLinear,
    Backpropagation,
    Centres,
    KMeans,
    Linear,
    Logistic,
    PassiveAggressive,
    Perceptron,
    Refit,
    Sklearn,
    add,
)

TABLE = np.random.default_rng(0).integers(-2, 3, (12, 3)).astype(float)
RIGHT = np.arange(12) % 3


def text_of(tables):
    return " ".join(f"{table.title} {table.columns} {table.rows} {table.note}" for table in tables)


def checked_sums(table):
    """Each line's result by its weight's name, once its arithmetic has been done again."""
    results = {}
    for name, line in table.rows:
        before, *factors, after = map(float, re.findall(r"-?\d[\d.]*(?:e-?\d+)?", line))
        assert before + np.prod(factors) == pytest.approx(after, abs=1e-4)
        results[name] = after
    return results


@pytest.mark.parametrize(
    ("kind", "learner"),
    [
        (Linear, LMS(rate=0.05)),
        (Linear, Perceptron(average=False, margin=50)),
        (Linear, PassiveAggressive(average=False)),
        (Linear, Logistic(average=False)),
        (MLP, Backpropagation(rate=0.1)),
    ],
)
@pytest.mark.parametrize("example", [0, 7])
def test_the_sums_end_at_the_weights_after_that_example(wire, labelled, kind, learner, example):
    (model, learner), (real, twin) = (wire(kind, learner.replace(), 3, 3, classes=True) for _ in range(2))
    tables = list(learner.explain(labelled(TABLE, RIGHT, 3, weight=0.5), example, model))
    twin.learn(labelled(TABLE[: example + 1], RIGHT[: example + 1], 3, weight=0.5), real)
    weights = {real.parameter_name(i): value for i, value in enumerate(real.parameters())}
    shown = checked_sums(tables[-1])
    assert shown and shown == pytest.approx({name: weights[name] for name in shown}, abs=1e-5)
    assert ("7 examples before this one" in text_of(tables)) == (example == 7)
    assert learner.error_meaning and learner.change_meaning


def test_lms_by_hand(wire):
    model, learner = wire(Linear, LMS(rate=0.1), 2, initial=1)
    error, sums = learner.explain(ff.Feedback(rows=ff.Rows.from_dense([[1, 2]]), target=5), 0, model)
    assert error.rows == [("y0", "5 - 3 = 2")]
    assert sums.rows == [("x0", "1 + 0.1 × 1 × 2 = 1.2"), ("x1", "1 + 0.1 × 2 × 2 = 1.4")]


def test_a_network_explains_the_examples_of_one_row_together(wire):
    (net, learner), (real, twin) = (wire(MLP, Backpropagation(), 3, 2, size=4) for _ in range(2))
    feedback = ff.Feedback(
        rows=ff.Rows.from_dense(TABLE), row=[0, 0, 1, 1], output=[0, 1] * 2, target=[1, 9, 4, 2]
    )
    outputs, _, sums = learner.explain(feedback, 2, net)
    twin.learn(feedback, real)
    assert len(outputs.rows) == 2 and checked_sums(sums)
    assert np.array_equal(net.weights, real.weights)


@pytest.mark.parametrize("kind", [Linear, AveragedLinear])
def test_it_says_why_another_class_than_the_answer_is_punished(wire, labelled, kind):
    model, learner = wire(kind, Perceptron(), 1, 3, classes=True)
    text = text_of(learner.explain(labelled([[1], [1]], [1, 2], 3), 1, model))
    assert "best rival, y1" in text and "y0, which the hypothesis answered" in text


def test_a_subclass_that_changes_the_rule_is_not_given_its_parents_formula(wire, labelled):
    def only_rewards(w, t, scores, right, weight, margin):
        add(w, right, 3.0, t)
        return 0.0

    def resets(w, t, target, rate, limit):
        w[0] = 7.0
        return 0.0

    class Rewarding(Perceptron):
        def rule(self):
            return only_rewards, 0.0

    class Resetting(LMS):
        def rule(self):
            return resets, 0.0

    class Halving(LMS):
        def learn(self, feedback: ff.Feedback, hypothesis: Linear) -> ff.Lesson:
            lesson = super().learn(feedback, hypothesis)
            hypothesis.weights /= 2
            return lesson

    def explained(learner):
        model, learner = wire(Linear, learner, 1, 2, classes=True)
        return list(learner.explain(labelled([[2]], 1, 2), 0, model))

    scores, sums = explained(Rewarding())
    assert "margin" not in text_of([scores]) and sums.rows == [("x0: y1", "0 + 3 × 2 = 6")]
    assert explained(Resetting())[0].rows == [("x0: y0", 0, 2, 7), ("x0: y1", 0, 2, 7)]
    assert explained(Halving()) == []


@pytest.mark.parametrize("update", ["batch", "online"])
def test_k_means_shows_a_centre_moving_and_no_right_answer(wire, labelled, update):
    model, learner = wire(Centres, KMeans(update=update), 1, 2)
    first = list(learner.explain(labelled([[1], [10]], 0, 2), 0, model))
    near = int(model.centres[0].argmin())
    distances, move = learner.explain(labelled([[10], [3]], [1 - near, near], 2), 1, model)
    assert [distance for _, distance in distances.rows] == [2, 7]
    assert move.rows == [("x0", 1, 3, 2 if update == "online" else 3)]
    assert "k-means++" in text_of(first) and "right" not in text_of([*first, distances, move])


@pytest.mark.parametrize(
    ("estimator", "words"),
    [("MultinomialNB", "P(feature | y1)"), ("DecisionTreeClassifier", "afresh"), ("KMeans", "cluster")],
)
def test_scikit_learn_models_say_what_was_fitted(wire, labelled, estimator, words):
    model, learner = wire(Sklearn, Refit(), 3, 3, classes=True, size=24, estimator=estimator)
    text = text_of(learner.explain(labelled(np.abs(TABLE), RIGHT, 3), 1, model))
    assert words in text and "array" not in text
    assert ("right" in text) == (estimator != "KMeans")
