import numpy as np
import pytest
from sklearn import cluster
from sklearn.metrics import adjusted_rand_score

import fourfold as ff
from fourfold_learners import Centres, KMeans

GROUP = np.random.default_rng(0).integers(4, size=240)
TABLE = 5 * np.eye(4)[GROUP] + np.random.default_rng(1).normal(0, 0.5, (240, 4))
ROWS = ff.Rows.from_dense(TABLE)


def cycle(model, learner, table):
    rows = ff.Rows.from_dense(table)
    nearest = model.predict(rows).argmax(1)
    return learner.learn(ff.Feedback(rows=rows, target=1, output=nearest, choices=len(model.outputs)), model)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("batch", [24, 240])
@pytest.mark.parametrize("distance", ["euclidean", "cosine"])
def test_it_finds_the_groups(wire, reopen, distance, batch, seed):
    model, learner = wire(Centres, KMeans(), 4, 4, size=240, seed=seed, distance=distance)
    for table in [*TABLE.reshape(-1, batch, 4)] * 2:
        cycle(model, learner, table)
    assert adjusted_rand_score(GROUP, reopen(model).read_only().predict(ROWS).argmax(1)) == 1


def test_values_are_minus_the_squared_distances(wire):
    model, learner = wire(Centres, KMeans(), 4, 3)
    assert not model.predict(ROWS).any()
    for table in TABLE.reshape(-1, 24, 4):
        cycle(model, learner, table)
    assert model.predict(ROWS) == pytest.approx(-((TABLE[:, :, None] - model.centres) ** 2).sum(axis=1))


def test_a_batch_step_is_lloyds(wire):
    model, learner = wire(Centres, KMeans(), 4, 5, size=240)
    model.place(ROWS.take(range(5)), np.arange(5), np.ones(5))
    cycle(model, learner, TABLE)
    peer = cluster.KMeans(5, init=TABLE[:5], n_init=1, max_iter=1).fit(TABLE)
    assert pytest.approx(peer.cluster_centers_) == model.centres.T


def test_online_steps_by_hand(wire):
    model, learner = wire(Centres, KMeans(update="online"), 1, 2)
    lessons = [cycle(model, learner, [[x]]) for x in (1, 10, 3, 8)]
    assert model.centres.tolist() == [[2, 9]]
    assert (lessons[-1].error.tolist(), lessons[-1].change) == ([2], 1)


def test_fewer_distinct_rows_than_centres(wire):
    model, learner = wire(Centres, KMeans(), 2, 4, size=6)
    for _ in range(3):
        lesson = cycle(model, learner, [[1, 0], [0, 1]] * 3)
    assert not lesson.error.any()
