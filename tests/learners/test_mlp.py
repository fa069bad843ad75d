import numpy as np
import pytest

import fourfold as ff
from fourfold_learners import MLP, Backpropagation

XOR = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])


@pytest.mark.parametrize("classes", [False, True])
@pytest.mark.parametrize("limit", [None, 1.5])
@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_backpropagation_agrees_with_numerical_gradients(
    wire, numerical_gradient, activation, limit, classes
):
    net, learner = wire(MLP, Backpropagation(rate=0.01), 5, 4, hidden=6, activation=activation, limit=limit)
    net.weights[:] = np.random.default_rng(1).normal(0, 0.5, len(net.weights))
    rows = ff.Rows.from_dense([[0.5, 0, -1.2, 0, 2]])
    if classes:
        feedback = ff.Feedback(rows=rows, target=1, output=1, choices=4, weight=2, allowed=[[1, 1, 0, 1]])
    else:
        feedback = ff.Feedback(rows=rows, row=[0, 0], output=[0, 2], target=[1, -0.5], weight=[2, 0.5])

    def loss():
        values = net.predict(rows)[0]
        if classes:
            return 2 * (np.log(np.exp(values[[0, 1, 3]]).sum()) - values[1])
        return (feedback.weight * (feedback.target - values[[0, 2]]) ** 2).sum() / 2

    gradient, before = numerical_gradient(loss, net.weights), net.weights.copy()
    lesson = learner.learn(feedback, net)
    assert np.count_nonzero(gradient) > 10
    assert (before - net.weights) / 0.01 == pytest.approx(gradient, abs=1e-7)
    assert lesson.change == pytest.approx(np.linalg.norm(before - net.weights))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("classes", [False, True])
def test_it_learns_exclusive_or(wire, seed, classes):
    net, learner = wire(MLP, Backpropagation(rate=0.1), 2, 1 + classes, hidden=8, spread=1, seed=seed)
    rows, row, right = ff.Rows.from_dense(XOR), np.tile(range(4), 2000), np.array([0, 1, 1, 0])
    answers = {"target": 1, "output": right[row], "choices": 2} if classes else {"target": right[row]}
    learner.learn(ff.Feedback(rows=rows, row=row, **answers), net)
    values = net.predict(rows)
    assert (values.argmax(1) if classes else values[:, 0]) == pytest.approx(right, abs=0.05)


def test_kernel_predict_and_the_formula_agree(wire):
    net, _ = wire(MLP, Backpropagation(), 3, 2, hidden=5, limit=2, spread=1)
    net.weights += 0.1
    rows, (first, second) = ff.Rows.from_dense([[1.0, 0, -2]]), (net.into_hidden, net.into_outputs)
    hidden = np.tanh([1.0, 0, -2, 1] @ first)
    assert net.predict(rows)[0] == pytest.approx(2 * np.tanh([*hidden, 1] @ second / 2))
    function, weights, settings, room = net.read_only().kernel()
    function(weights, settings, rows.indices.copy(), rows.values.copy(), 2, out := np.full(room, np.nan))
    assert out[:2].tolist() == net.predict(rows)[0].tolist()


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_divergence_suggests_a_lower_rate(wire, activation):
    net, learner = wire(MLP, Backpropagation(rate=1), 4, activation=activation)
    table = np.random.default_rng(0).normal(0, 3, (500, 4))
    with pytest.raises(ff.Diverged, match=r"ran away at rate 1\. .*overshoots.*learning_element.rate=0.1"):
        learner.learn(ff.Feedback(rows=ff.Rows.from_dense(table), target=table[:, 0]), net)


def test_weights_have_names(wire):
    net, _ = wire(MLP, Backpropagation(), 1, 1, hidden=1)
    names = [net.parameter_name(i) for i in range(len(net.parameters()))]
    assert names == ["x0 → unit 1", "bias → unit 1", "unit 1 → y0", "bias → y0"]


def test_a_huge_network_is_refused(wire):
    with pytest.raises(ff.InputError, match="fewer hidden units"):
        wire(MLP, Backpropagation(), 2**20, hidden=1000)


@pytest.mark.parametrize(("mean", "deviation"), [(0, 0.001), (12, 4), (3e5, 1e5)])
def test_one_rate_suits_targets_of_any_size(wire, mean, deviation):
    table = np.random.default_rng(0).normal(size=(500, 3))
    rows, target = ff.Rows.from_dense(table), mean + deviation * (table[:, 0] + np.abs(table[:, 1]))
    net, learner = wire(MLP, Backpropagation(), 3, size=500, spread=0.5)
    for _ in range(30):
        learner.learn(ff.Feedback(rows=rows, target=target), net)
    assert (net.predict(rows)[:, 0] - target).std() < 0.2 * deviation


def test_weights_of_another_size_are_refused(wire):
    net, learner = wire(MLP, Backpropagation(), 2)
    net.weights, feedback = np.zeros(3), ff.Feedback(rows=ff.Rows.from_dense(XOR), target=1)
    for use in net.kernel, lambda: net.predict(feedback.rows), lambda: learner.learn(feedback, net):
        with pytest.raises(ValueError, match="must be an array"):
            use()
