"""Clustering a dataset's items. Nothing here is particular to language."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import Critic, Exhibit, Feedback, Hypothesis, Items, Measure, Score, Table
from fourfold_data import AnsweredDataset, Answerer, Answers, Classify

RESAMPLES = 200
FEATURES_SHOWN = 6  # features shown for each cluster


class ClusteringDataset(AnsweredDataset, base=True):
    """Its items are to be sorted into clusters. Only the measures look at their classes."""

    clusters: Annotated[int, Field(ge=2, le=1000)] = 6
    """How many clusters to make."""

    def setup(self, task: Any) -> None:
        self.outputs = [f"cluster {number + 1}" for number in range(self.clusters)]

    def load(self) -> None:
        super().load()
        del self.labels

    def spell(self, answer: Any) -> str:
        return self.outputs[int(answer)]


class NearestCluster(Classify):
    """Answers with the cluster that has the highest value: of centres, the nearest."""

    needs = (ClusteringDataset,)  # type: ignore[assignment]


class Assignments(Feedback):
    """The cluster that each item was put in. No cluster is right or wrong, so there is no target to show."""

    def __init__(self, trace: Answers) -> None:
        super().__init__(
            rows=trace.rows,
            choices=trace.values.shape[1],
            output=trace.answers,
            target=1.0,
            item=trace.items,
            score=trace.values.max(axis=1).mean(),
        )

    def show(self, example: int, hypothesis: Hypothesis) -> Iterator[Table]:
        cluster = hypothesis.context.task.outputs[self.output[example]]
        note = "Clustering has no labels, so the critic only passes on the agent's own choice."
        yield Table("The training example", ("", ""), [("it was put in", cluster)], note)
        yield hypothesis.features.show_row(*self.rows[self.row[example]])


class OwnCluster(Critic):
    """Has no labels, so it gives each item the cluster that it was put in. The score is the closeness."""

    needs = (ClusteringDataset,)
    score_meaning = "how close the items were to their clusters: for centres, minus the mean squared distance"

    def assess(self, trace: Answers, hypothesis: Hypothesis) -> Feedback:
        return Assignments(trace)


class AdjustedRand(Measure):
    """How well the test items' clusters agree with their classes: 0 by chance, and 1 at best."""

    def setup(self, task: ClusteringDataset) -> None:
        self.task = task
        self.classes, self.labels = np.unique(task.test_labels.astype(str), return_inverse=True)

    def counts(self, performer: Answerer, hypothesis: Hypothesis) -> Items:
        """How many test items each class has in each cluster."""
        clusters = performer.answers(self.task.test_rows(hypothesis.features), hypothesis)
        table = np.zeros((len(self.classes), self.task.clusters), np.int64)
        np.add.at(table, (self.labels, clusters), 1)
        return table

    def measure(self, performer: Answerer, hypothesis: Hypothesis) -> Score:
        table, n = self.counts(performer, hypothesis), len(self.labels)
        resampled = (
            self.rng.multinomial(n, table.ravel() / n).reshape(table.shape) for _ in range(RESAMPLES)
        )
        low, high = np.quantile(list(map(adjusted_rand, resampled)), [0.025, 0.975]).tolist()
        value = adjusted_rand(table)
        return Score(value, min(low, value), max(high, value), n, {"baseline": 0.0})

    def exhibits(self, performer: Answerer, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        table, outputs = self.counts(performer, hypothesis), self.task.outputs
        rows = [[str(name), *counts] for name, counts in zip(self.classes, table.tolist(), strict=True)]
        yield Table("Classes against clusters", ["", *outputs], rows, headline=True, shaded=True)
        features = hypothesis.features
        training = self.task.rows(features)
        clusters, matrix = performer.answers(training, hypothesis), training.to_scipy()
        telling = []
        for cluster, size in sorted(Counter(clusters.tolist()).items()):
            lift = np.ravel(matrix[clusters == cluster].mean(axis=0) - matrix.mean(axis=0))
            names = map(features.name_of, np.argsort(-lift, kind="stable")[:FEATURES_SHOWN])
            telling.append((outputs[cluster], size, ";  ".join(names)))
        yield Table("What sets each cluster apart", ("", "training items", "features"), telling)


def adjusted_rand(table: Items) -> float:
    """How much more often than by chance two partitions agree on a pair, from their table of counts."""
    both, rows, columns, pairs = (
        float(np.sum(n * (n - 1) / 2)) for n in (table, table.sum(axis=1), table.sum(axis=0), table.sum())
    )
    expected = rows * columns / max(pairs, 1)
    best = (rows + columns) / 2
    return (both - expected) / (best - expected) if best > expected else 1.0
