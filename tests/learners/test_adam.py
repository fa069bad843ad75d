import numpy as np
import pytest

import fourfold as ff
from fourfold_learners import MLP, Adam, Backpropagation, ForwardPass, as_inputs


@pytest.mark.parametrize("width", [5, 500])  # dense, and sparse
@pytest.mark.parametrize("layers", [1, 3])
@pytest.mark.parametrize(("activation", "limit"), [("tanh", None), ("relu", 1.5)])
def test_a_batch_agrees_with_predict_and_with_numerical_gradients(
    wire, numerical_gradient, width, layers, activation, limit
):
    net, _ = wire(MLP, Adam(), width, 2, hidden=3, layers=layers, activation=activation, limit=limit)
    rng = np.random.default_rng(0)
    net.weights[:] = rng.normal(0.1, 0.5, len(net.weights))
    rows, delta = ff.Rows.from_dense(rng.normal(size=(6, 4))), rng.normal(size=(6, 2))
    forward = ForwardPass(net, as_inputs(rows, net))
    assert forward.outputs == pytest.approx(net.predict(rows))
    expected = numerical_gradient(lambda: (delta * net.predict(rows)).sum(), net.weights)
    assert np.count_nonzero(expected) > 10
    assert forward.gradient(delta) == pytest.approx(expected, abs=1e-7)


def test_with_a_steady_gradient_each_weight_moves_by_the_rate_in_its_own_unit(wire):
    _, learner = wire(MLP, Adam(rate=0.01, longest=100), 1)
    weights = np.zeros(3)
    for _ in range(5):
        learner.climb("w", weights, np.array([3, -0.1, 1]), np.array([1, 1, 10]))
    assert weights == pytest.approx([0.05, -0.05, 0.5], rel=1e-3)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("size", [1, 1e6])
def test_it_learns_a_product_of_any_size(wire, seed, size):
    net, learner = wire(MLP, Adam(rate=0.005, epochs=40), 2, layers=2, spread=1, seed=seed)
    x = np.random.default_rng(seed).uniform(-1, 1, (700, 2))
    y = size * x.prod(axis=1)
    learner.learn(ff.Feedback(rows=ff.Rows.from_dense(x[:500]), target=y[:500]), net)
    assert (net.predict(ff.Rows.from_dense(x[500:]))[:, 0] - y[500:]).std() < 0.15 * y.std()


@pytest.mark.parametrize("seed", range(3))
def test_it_learns_classes_and_explains_an_error_that_shrinks(wire, labelled, seed):
    net, learner = wire(MLP, Adam(rate=0.02, epochs=60), 2, 3, classes=True, layers=2, spread=1, seed=seed)
    feedback = labelled([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], 3, allowed=[[1, 1, 0]] * 4)
    (table,) = learner.explain(feedback, 1, net)
    assert net.predict(feedback.rows)[:, :2].argmax(axis=1).tolist() == [0, 1, 1, 0]
    assert table.rows[0][1] > 0.2 > table.rows[0][2] > 0
    assert net.into_outputs[-1, 2] == 0  # the class that was never allowed


def test_each_weight_of_a_deep_network_has_a_name(wire):
    net, _ = wire(MLP, Adam(), 1, hidden=1, layers=2)
    first, second = "unit 1 of layer 1", "unit 1 of layer 2"
    names = [f"x0 → {first}", f"bias → {first}", f"{first} → {second}", f"bias → {second}"]
    assert list(map(net.parameter_name, range(6))) == [*names, f"{second} → y0", "bias → y0"]


def test_backpropagation_refuses_a_deep_network(wire):
    net, learner = wire(MLP, Backpropagation(), 1, layers=2)
    with pytest.raises(ff.InputError, match="adam"):
        learner.learn(ff.Feedback(rows=ff.Rows.from_dense([[1]]), target=1), net)


def test_a_network_that_it_has_taught_classes_gives_probabilities():
    changes = {"hypothesis": {"use": "mlp", "features": "columns"}, "agent.learning_element": "adam"}
    assert ff.run("classify-table", set=changes).gives_probabilities
