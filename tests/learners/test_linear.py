import numpy as np
import pytest

import fourfold as ff
from fourfold_learners import LMS, Linear

ROW = ff.Rows.from_dense([[1, 2, 0]])


def test_an_lms_step_by_hand(wire):
    model, learner = wire(Linear, LMS(rate=0.1), 3, initial=1)
    lesson = learner.learn(ff.Feedback(rows=ROW, target=5), model)
    assert lesson.error.tolist() == [2]
    assert model.weights[:, 0] == pytest.approx([1.2, 1.4, 1])
    assert lesson.change == pytest.approx(np.hypot(0.2, 0.4))


def test_each_error_is_under_the_weights_as_they_are_then(wire):
    model, learner = wire(Linear, LMS(rate=0.1), 3)
    assert learner.learn(ff.Feedback(rows=ROW, row=[0, 0, 0], target=8), model).error == pytest.approx(
        [8, 4, 2]
    )


def test_lms_steps_down_the_gradient_of_the_squared_error(wire):
    model, learner = wire(Linear, LMS(rate=0.01), 3, 2, initial=0.3)

    def loss(nudge):
        model.weights = before + nudge.reshape(3, 2)
        return 3 * (4 - model.predict(ROW)[0, 1]) ** 2 / 2

    before = model.weights.copy()
    gradient = [(loss(nudge) - loss(-nudge)) / 2e-6 for nudge in 1e-6 * np.eye(6)]
    model.weights = before.copy()
    learner.learn(ff.Feedback(rows=ROW, target=4, output=1, weight=3), model)
    assert (before - model.weights).ravel() / 0.01 == pytest.approx(gradient, abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_lms_reaches_the_least_squares_weights(wire, seed):
    rng = np.random.default_rng(seed)
    table, (model, learner) = rng.normal(size=(3000, 4)), wire(Linear, LMS(rate=0.005), 4)
    target = table @ rng.normal(size=4) + rng.normal(0, 0.1, 3000)
    learner.learn(ff.Feedback(rows=ff.Rows.from_dense(table), target=target), model)
    assert model.weights[:, 0] == pytest.approx(np.linalg.lstsq(table, target, rcond=None)[0], abs=0.03)


def test_lms_diverges_just_above_its_bound_and_says_so(wire):
    feedback = ff.Feedback(rows=ROW, row=[0] * 200, target=1)
    model, learner = wire(Linear, LMS(rate=0.39), 3)
    assert abs(learner.learn(feedback, model).error[-1]) < 1e-3
    model, learner = wire(Linear, LMS(rate=0.41), 3)
    with pytest.raises(ff.Diverged, match=r"stable only below 0\.4\. .*rate=0\.1"):
        learner.learn(feedback, model)


def test_targets_that_grow_with_the_weights_are_blamed(wire):
    model, learner = wire(Linear, LMS(rate=0.1), 3)
    with pytest.raises(ff.Diverged, match="targets grow"):
        for _ in range(100):
            learner.learn(ff.Feedback(rows=ROW, target=1 + 3 * model.predict(ROW)[0]), model)


@pytest.mark.parametrize(("shape", "halfway"), [("linear", 0.0505), ("geometric", 0.01)])
def test_the_rate_follows_its_schedule(wire, shape, halfway):
    model, learner = wire(Linear, LMS(rate=ff.Schedule(start=0.1, end=0.001, episodes=10, shape=shape)), 3)
    for rate in (0.1, halfway, 0.001, 0.001):
        model.weights[:] = 0
        learner.learn(ff.Feedback(rows=ROW, target=1), model)
        assert model.weights[0, 0] == pytest.approx(rate)
        learner.clock.tick(5, 5)


@pytest.mark.parametrize("outputs", [1, 3])
def test_kernel_predict_and_the_formula_agree(wire, outputs):
    model, _ = wire(Linear, LMS(), 3, outputs, limit=2)
    model.weights[:] = np.random.default_rng(0).normal(size=(3, outputs))
    assert model.predict(ROW) == pytest.approx(2 * np.tanh(ROW.to_dense() @ model.weights / 2))
    function, weights, settings, room = model.read_only().kernel()
    function(weights, settings, ROW.indices.copy(), ROW.values.copy(), 2, out := np.full(room, np.nan))
    assert out.tolist() == model.predict(ROW)[0].tolist()


def test_rows_and_outputs_out_of_bounds_are_refused(wire):
    with pytest.raises(ValueError, match="3 features"):
        wire(Linear, LMS(), 2)[0].predict(ROW)
    model, learner = wire(Linear, LMS(), 3)
    with pytest.raises(IndexError):
        learner.learn(ff.Feedback(rows=ROW, target=1, output=1), model)


@pytest.mark.parametrize("weights", [np.zeros((2, 1)), np.zeros(3), np.zeros((3, 1), int), [[0.0]] * 3, None])
def test_weights_of_another_shape_or_type_are_refused(wire, weights):
    model, learner = wire(Linear, LMS(), 3)
    model.weights, feedback = weights, ff.Feedback(rows=ROW, target=1)
    for use in model.kernel, lambda: model.predict(ROW), lambda: learner.learn(feedback, model):
        with pytest.raises(ValueError, match=r"float64 with shape \(3, 1\)"):
            use()
