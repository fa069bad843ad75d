"""The learners beside scikit-learn's, on the same generated rows. Run by hand; times are CPU seconds."""

import time
import warnings

import numpy as np
from sklearn import cluster, linear_model, neural_network
from threadpoolctl import threadpool_limits

import fourfold as ff
from fourfold_learners import (
    LMS,
    MLP,
    Backpropagation,
    Centres,
    KMeans,
    Linear,
    Logistic,
    PassiveAggressive,
    Perceptron,
)

CLASSES, ENTRIES, BATCH, PASSES = 20, 30, 500, 3


class Classes(ff.Classification):
    """Outputs, and no more."""


class Columns(ff.Features):
    """Rows that the benchmark makes."""

    count: int

    @property
    def width(self):
        return self.count


def documents(count, width):
    """Rows of length 1, with Zipf's frequencies. A third of each row's words are typical of its class."""
    rng = np.random.default_rng(0)
    right, shape = rng.integers(CLASSES, size=count), (count, ENTRIES)
    words = (rng.zipf(1.2, shape) + 97 * right[:, None] * (rng.random(shape) < 1 / 3)) % width
    matrix = ff.Rows(np.arange(count + 1) * ENTRIES, words.ravel(), np.ones(words.size), width).to_scipy()
    matrix.sum_duplicates()
    matrix.data = np.repeat(np.diff(matrix.indptr) ** -0.5, np.diff(matrix.indptr))
    return ff.Rows.from_scipy(matrix), right


def seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def wired(model, learner, rows, outputs=CLASSES, **options):
    task = Classes()
    task.outputs, task.size = list(map(str, range(outputs))), len(rows)
    context = ff.Context(task)
    return model(features=Columns(count=rows.width), **options).wire(context), learner.wire(context)


def train(model, learner, rows, right):
    """The time for `PASSES` passes in cycles of `BATCH` examples."""
    cycles = [
        ff.Feedback(rows=rows, row=row, target=1, output=right[row], choices=CLASSES)
        if len(model.outputs) > 1
        else ff.Feedback(rows=rows, row=row, target=right[row])
        for row in np.arange(len(rows)).reshape(-1, BATCH)
    ]
    return seconds(lambda: [learner.learn(feedback, model) for feedback in cycles * PASSES])


def beside_peers(count, width):
    rows, right = documents(count, width)
    matrix, same = rows.to_scipy(), {"max_iter": PASSES, "tol": None, "average": True, "shuffle": False}
    network = neural_network.MLPClassifier(
        (32,), activation="tanh", solver="sgd", learning_rate_init=0.5, max_iter=PASSES
    )
    for pair, peer in [
        (wired(Linear, Perceptron(), rows), linear_model.SGDClassifier("perceptron", **same)),
        (wired(Linear, PassiveAggressive(), rows), linear_model.SGDClassifier("hinge", **same)),
        (wired(Linear, Logistic(), rows), linear_model.SGDClassifier("log_loss", **same)),
        (wired(Linear, LMS(rate=0.1), rows, 1), linear_model.SGDRegressor(**same | {"average": False})),
        (wired(MLP, Backpropagation(rate=0.1), rows), network),
    ]:
        show(pair[1], rows, train(*pair, rows, right), seconds(lambda peer=peer: peer.fit(matrix, right)))
    model, learner = wired(Centres, KMeans(starts=3), rows)
    peer = cluster.KMeans(CLASSES, n_init=3, max_iter=30, tol=0, random_state=0)
    ours = seconds(lambda: learner.learn(ff.Feedback(rows=rows, target=1, choices=CLASSES), model))
    show(learner, rows, ours, seconds(lambda: peer.fit(matrix)))
    print(f"  squared error: {-model.predict(rows).max(axis=1).sum():,.0f}, peer {peer.inertia_:,.0f}")


def show(learner, rows, ours, peer):
    print(f"{learner.name:20}{len(rows):8,} rows {ours:7.3f} s, peer {peer:7.3f} s: {peer / ours:5.1f} ×")


def cost_of_averaging():
    """A cycle should cost the same however large the model is."""
    rows, right = documents(20_000, 2**14)
    for width in (2**14, 2**20):
        wide = ff.Rows(rows.starts, rows.indices, rows.values, width)
        pair = wired(Linear, Perceptron(), wide)
        train(*pair, wide, right)
        each = train(*pair, wide, right) / (PASSES * len(rows) / BATCH)
        print(f"averaged perceptron, {width * CLASSES:12,} weights: {each * 1e3:.2f} ms a cycle")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        beside_peers(2_000, 2**12)
        beside_peers(20_000, 2**14)
        cost_of_averaging()
