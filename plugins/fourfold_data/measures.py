"""Measures on a dataset's test items, each with the trivial baseline and the worst mistakes."""

from collections import Counter
from collections.abc import Iterable
from textwrap import shorten

import numpy as np

from fourfold import Exhibit, Floats, Hypothesis, Ints, Items, Measure, Plot, Score, Series, Table
from fourfold_data.performers import Answerer
from fourfold_data.supervised import AnsweredDataset, ClassificationDataset, RegressionDataset

MISTAKES = 10
CLASSES_SHOWN = 15
POINTS_SHOWN = 1000
ITEM_WIDTH = 200


class Accuracy(Measure):
    """The fraction of the test items that are put in the right class."""

    def setup(self, task: ClassificationDataset) -> None:
        self.task, labels = task, task.labels[task.has_label]
        self.commonest = int(np.bincount(labels).argmax() if len(labels) else task.usual_label())
        self.baseline = float(np.mean(task.test_labels == self.commonest))

    def measure(self, performer: Answerer, hypothesis: Hypothesis) -> Score:
        return self._score_of(_test_answers(self.task, performer, hypothesis))

    def _score_of(self, answers: Items) -> Score:
        right = answers == self.task.test_labels
        return Score.of_fraction(
            right.mean(), len(right), independent=self.task.different_tests, baseline=self.baseline
        )

    def exhibits(self, performer: Answerer, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        task = self.task
        values = hypothesis.predict(task.test_rows(hypothesis.features))
        answers, labels = performer.decide(values), task.test_labels
        yield against_baseline("accuracy", self._score_of(answers), f"always '{task.spell(self.commonest)}'")
        pairs = zip(map(self.task.spell, self.task.test_labels), map(self.task.spell, answers), strict=True)
        yield confusion("Confusion matrix", pairs, CLASSES_SHOWN)
        lead = values.max(axis=1) - values[np.arange(len(labels)), labels]
        wrong = np.flatnonzero(answers != labels)
        yield from _mistakes(task, answers, wrong[np.argsort(-lead[wrong], kind="stable")])


def confusion(title: str, pairs: Iterable[tuple[str, str]], most: int) -> Table:
    """How often each of the commonest true classes got each answer."""
    counts = Counter(pairs)
    totals = Counter(name for pair in counts.elements() for name in pair)
    shown = sorted(name for name, _ in totals.most_common(most))
    note = "Each row is a true class, and each column an answer."
    if len(totals) > most:
        note += f" Only the {most} commonest are shown."
    return Table(title, ["", *shown], [[a, *(counts[a, b] for b in shown)] for a in shown], note, shaded=True)


class RMSE(Measure):
    """The root of the mean squared error on the test items."""

    lower_is_better = True

    def setup(self, task: RegressionDataset) -> None:
        self.task, self.mean = task, float(task.labels.mean() if len(task.labels) else task.usual_label())
        self.baseline = _rms(task.test_labels - self.mean)

    def measure(self, performer: Answerer, hypothesis: Hypothesis) -> Score:
        return self._score_of(_test_answers(self.task, performer, hypothesis))

    def _score_of(self, answers: Items) -> Score:
        errors = answers - self.task.test_labels
        square = Score.of_mean(errors**2)
        wider = np.sqrt(len(errors) / (self.task.different_tests or len(errors)))  # copies add no evidence
        reach = (square.high - square.value) * wider
        value, low, high = np.sqrt(
            np.maximum([square.value, square.value - reach, square.value + reach], 0)
        ).tolist()
        return Score(value, low, high, len(errors), {"baseline": self.baseline})

    def exhibits(self, performer: Answerer, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        answers = _test_answers(self.task, performer, hypothesis)
        residuals = self.task.test_labels - answers
        trivial = f"always the mean, {self.mean:.4g}"
        yield against_baseline("RMSE", self._score_of(answers), trivial, lower_is_better=True)
        shown = self.rng.permutation(len(answers))[:POINTS_SHOWN]
        cloud = {"test items": Series(answers[shown].tolist(), residuals[shown].tolist())}
        yield Plot("Residuals", "answer", "label − answer", cloud, "points", levels={"no error": 0.0})
        yield from _mistakes(self.task, answers, np.argsort(-np.abs(residuals), kind="stable"))


def _test_answers(task: AnsweredDataset, performer: Answerer, hypothesis: Hypothesis) -> Items:
    return performer.answers(task.test_rows(hypothesis.features), hypothesis)


def _rms(errors: Floats) -> float:
    return float(np.sqrt(np.mean(errors**2)))


def against_baseline(measure: str, score: Score, trivial: str, lower_is_better: bool = False) -> Table:
    """The score beside that of always giving one answer, and a warning if the agent is no better."""
    baseline, sign = score.details["baseline"], -1 if lower_is_better else 1
    note = ""
    if sign * (score.value - baseline) <= 0:
        note = "This agent does no better than the trivial baseline: it has learned nothing of use."
    elif score.low <= baseline <= score.high:
        note = "This agent does no better than the trivial baseline, as far as these test items can show."
    rows = [("this agent", score.value), (trivial, baseline)]
    return Table("Against the trivial baseline", ("", measure), rows, note, headline=True)


def _mistakes(task: AnsweredDataset, answers: Floats, worst_first: Ints) -> Iterable[Table]:
    cell = float if isinstance(task, RegressionDataset) else task.spell
    rows = [
        (
            cell(task.test_labels[item]),
            cell(answers[item]),
            shorten(task.describe(task.test_items[item])[: 2 * ITEM_WIDTH], ITEM_WIDTH, placeholder=" …"),
        )
        for item in worst_first[:MISTAKES]
    ]
    if rows:
        yield Table("The worst mistakes", ("label", "answer", "test item"), rows)
