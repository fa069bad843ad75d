import numpy as np
import pytest

import fourfold as ff
from fourfold_learners import AveragedLinear, Linear, Logistic, PassiveAggressive, Perceptron

RULES = [Perceptron, PassiveAggressive, Logistic]
MODELS = [Linear, AveragedLinear]


def sample(seed, count):
    """Sparse rows, in which two features tend to give the class away."""
    rng = np.random.default_rng(seed)
    right, table = rng.integers(4, size=count), (rng.random((count, 30)) < 0.1).astype(float)
    table[np.arange(count), right] += 1
    table[np.arange(count), 4 + right] += 1
    return table, right


@pytest.mark.parametrize(
    ("learner", "steps", "error"),
    [
        (Perceptron(average=False), [-1, 1, 0], 1),
        (PassiveAggressive(average=False), [-0.1, 0.1, 0], 1),
        (PassiveAggressive(average=False, c=0.01), [-0.01, 0.01, 0], 1),
        (Logistic(average=False, rate=0.3), [-0.1, 0.2, -0.1], 2 / 3),
    ],
)
def test_a_step_by_hand(wire, labelled, learner, steps, error):
    model, learner = wire(Linear, learner, 2, 3, classes=True)
    lesson = learner.learn(labelled([[1, 2]], 1, 3), model)
    assert model.weights == pytest.approx(np.outer([1, 2], steps))
    assert lesson.error == pytest.approx([error])
    assert lesson.change == pytest.approx(np.linalg.norm(model.weights))


@pytest.mark.parametrize(("margin", "updates"), [(0, 1), (5, 3)])
def test_the_perceptron_stops_once_it_leads_by_its_margin(wire, labelled, margin, updates):
    model, learner = wire(Linear, Perceptron(margin=margin, average=False), 1, 2, classes=True)
    assert learner.learn(labelled([[1]] * 10, 1, 2), model).error.tolist() == [1] + [0] * 9
    assert model.weights.tolist() == [[-updates, updates]]


@pytest.mark.parametrize("rule", RULES)
def test_illegal_rivals_and_weightless_examples_change_nothing(wire, labelled, rule):
    model, learner = wire(Linear, rule(), 3, 3, classes=True)
    allowed = [[0, 1, 1], [0, 1, 0], [1, 1, 1]]
    learner.learn(labelled(np.eye(3), 1, 3, allowed=allowed, weight=[1, 1, 0]), model)
    assert np.sign(model.weights).tolist() == [[0, 1, -1], [0, 0, 0], [0, 0, 0]]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rule", RULES)
def test_each_rule_learns(wire, labelled, rule, seed):
    model, learner = wire(Linear, rule(), 30, 4, classes=True)
    learner.learn(labelled(*sample(seed, 500), 4), model)
    table, right = sample(99, 500)
    assert (model.predict(ff.Rows.from_dense(table)).argmax(1) == right).mean() > 0.97


@pytest.mark.parametrize("kind", MODELS)
@pytest.mark.parametrize("rule", RULES)
def test_the_hypothesis_is_the_mean_of_the_weights_after_every_example(wire, labelled, rule, kind):
    (table, right), history = sample(0, 60), []
    plain, stepper = wire(Linear, rule(average=False), 30, 4, classes=True, initial=0.5)
    for row, answer in zip(table, right, strict=True):
        stepper.learn(labelled([row], answer, 4), plain)
        history.append(plain.weights.copy())
    model, learner = wire(kind, rule(), 30, 4, classes=True, initial=0.5)
    for end in (20, 40, 60):
        learner.learn(labelled(table[end - 20 : end], right[end - 20 : end], 4), model)
        assert model.read_only().weights == pytest.approx(np.mean(history[:end], axis=0))


@pytest.mark.parametrize("rule", RULES)
def test_looking_resuming_and_the_choice_of_model_change_no_bit(wire, labelled, reopen, rule):
    unbroken, broken = (wire(kind, rule(), 30, 4, classes=True) for kind in (AveragedLinear, Linear))
    rows = ff.Rows.from_dense(sample(9, 20)[0])
    for seed in range(4):
        for model, learner in unbroken, broken:
            learner.learn(labelled(*sample(seed, 10), 4), model)
        broken = [reopen(reopen(part)) for part in broken]
        assert np.array_equal(unbroken[0].read_only().predict(rows), broken[0].predict(rows))
        function, weights, settings, room = unbroken[0].read_only().kernel()
        indices, values = (part.copy() for part in rows[0])
        function(weights, settings, indices, values, len(values), out := np.empty(room))
        assert np.array_equal(out, broken[0].predict(rows)[0])
    assert np.array_equal(unbroken[0].weights, broken[0].weights)


def test_many_classes_learn_as_a_plain_table_of_weights_does(wire, labelled):
    """Each feature meets its classes in any order, so its band widens both ways and the cells fill up."""
    rng, plain = np.random.default_rng(0), np.zeros((200, 30))
    table, right = (rng.random((400, 200)) < 0.02).astype(float), rng.integers(30, size=400)
    for row, answer in zip(table, right, strict=True):
        scores = row @ plain
        rival = np.where(np.arange(30) == answer, -np.inf, scores).argmax()
        if scores[answer] - scores[rival] <= 1:
            plain[:, [answer, rival]] += np.outer(row, [1, -1])
    model, learner = wire(Linear, Perceptron(), 200, 30, classes=True)
    learner.learn(labelled(table, right, 30), model)
    assert np.array_equal(learner.working_parameters(model), plain.ravel())


@pytest.mark.parametrize(("cell", "value"), [(0, -1), (1, 5), (2, 10**6), (2, 0)])
def test_damaged_working_weights_are_refused(wire, labelled, cell, value):
    model, learner = wire(Linear, Perceptron(), 30, 4, classes=True)
    learner.learn(feedback := labelled(*sample(0, 10), 4), model)
    state = learner.state()
    state["cells"][cell] = value
    learner.restore(state)
    with pytest.raises(ff.InputError, match="do not fit"):
        learner.learn(feedback, model)


def test_feedback_without_choices_is_explained(wire):
    model, learner = wire(Linear, Perceptron(), 1, 2, classes=True)
    with pytest.raises(ff.RunError, match="choices=2"):
        learner.learn(ff.Feedback(rows=ff.Rows.from_dense([[1]]), target=1), model)


@pytest.mark.parametrize("average", [False, True])
@pytest.mark.parametrize("kind", MODELS)
def test_what_is_written_to_the_weights_is_used_and_saved(wire, labelled, reopen, kind, average):
    model, learner = wire(kind, PassiveAggressive(average=average), 30, 4, classes=True)
    learner.learn(labelled(*sample(0, 10), 4), model)
    with pytest.raises(ValueError, match="read-only"):
        model.read_only().weights[:] = 1
    model.weights[:] = 2
    rows = ff.Rows.from_dense(np.eye(30))
    for copy in model, model.read_only(), reopen(model):
        assert (copy.predict(rows) == 2).all()
    learner.learn(labelled(*sample(1, 10), 4), model)
    assert np.array_equal(model.predict(rows), reopen(model).predict(rows))


@pytest.mark.parametrize("average", [False, True])
@pytest.mark.parametrize("kind", MODELS)
def test_a_model_that_grows_learns_as_one_that_began_wide(wire, labelled, reopen, kind, average):
    (first, right), second = sample(0, 20), labelled(*sample(1, 20), 4)
    first[:, 20:] = 0
    wide, steady = wire(kind, Perceptron(average=average), 30, 4, classes=True)
    steady.learn(labelled(first, right, 4), wide)
    steady.learn(second, wide)

    model, learner = wire(kind, Perceptron(average=average), 20, 4, classes=True)
    learner.learn(labelled(first[:, :20], right, 4), model)
    model.features.count = 30
    with pytest.raises(ValueError, match="30 features"):
        model.kernel()
    model.grow()
    for copy, its_learner in (reopen(model), reopen(learner)), (model, learner):
        its_learner.learn(second, copy)
        assert np.array_equal(copy.weights, wide.weights)
