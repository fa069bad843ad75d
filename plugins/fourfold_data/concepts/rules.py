"""IF-THEN rules, and measures of the groups that they find."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from fourfold import (
    Bools,
    Classification,
    Exhibit,
    Floats,
    Hypothesis,
    Rows,
    Score,
    Table,
)
from fourfold_data.measures import Accuracy
from fourfold_data.performers import Answerer
from fourfold_data.supervised import ClassificationDataset
from fourfold_data.tables.tasks import Tabular
from fourfold_data.text.counting import row_of_each

Rule = tuple[int, ...]  # the features that must all be non-zero
SMALL_GROUPS = "Rules that cover few records hardly move the accuracy, so judge each by its own rate."


def truths(rows: Rows) -> Bools:
    """For each feature, which rows have it."""
    holds = np.zeros((rows.width, len(rows)), bool)
    holds[rows.indices, row_of_each(rows)] = rows.values != 0
    return holds


def covered(rule: Iterable[int], holds: Bools) -> Any:
    """Which rows meet all of a rule's conditions."""
    return holds[list(rule)].all(axis=0)


class Rules(Hypothesis):
    """A list of IF-THEN rules. The first that applies answers, and the last always applies."""

    saves = ("conditions", "shares")

    def setup(self, task: Classification) -> None:
        self.conditions: list[Rule] = [()]
        self.shares: list[list[float]] = [[0.0] * len(task.outputs)]  # of each class, under each rule

    def first_to_apply(self, holds: Bools) -> Any:
        """For each row, the number of the rule that answers."""
        return np.argmax([covered(rule, holds) for rule in self.conditions], axis=0)

    def predict(self, rows: Rows) -> Floats:
        values: Floats = np.array(self.shares)[self.first_to_apply(truths(rows))]
        return values


class RuleCounts(Accuracy):
    """Accuracy, and each rule with its count over the training and the test data."""

    needs = (Rules,)

    def exhibits(self, performer: Answerer, hypothesis: Any) -> Iterable[Exhibit]:
        task, features = self.task, hypothesis.features
        sets = [(task.rows(features), task.labels), (task.test_rows(features), task.test_labels)]
        answering = [(hypothesis.first_to_apply(truths(rows)), labels) for rows, labels in sets]
        lines = []
        for number, (rule, shares) in enumerate(zip(hypothesis.conditions, hypothesis.shares, strict=True)):
            label, start = int(np.argmax(shares)), _premise(list(map(features.name_of, rule)), number == 0)
            counts = (_rate(labels[first == number] == label) for first, labels in answering)
            lines.append((f"{start} {_outcome(task, label)}", *counts))
        note = "Each count is the records that a rule answers rightly, out of all that it answers, "
        note += "with the 95% interval of that rate."
        yield Table("Rules", ("rule", "training", "test"), lines, note, headline=True)
        for exhibit in super().exhibits(performer, hypothesis):
            if isinstance(exhibit, Table) and exhibit.headline and exhibit.note and len(lines) > 1:
                exhibit = replace(exhibit, note=SMALL_GROUPS)  # in place of a warning that it learned nothing
            yield exhibit


class Risk(Accuracy):
    """How common the rarest class is among the test items that the agent puts in it, or among all if none.

    The baseline is how common it is among all. A small group at high risk hardly moves the accuracy.
    """

    def _groups(self, performer: Answerer, hypothesis: Hypothesis) -> tuple[int, Bools, Bools]:
        """The rarest class in training, which test items have it, and which the agent says have it."""
        task = self.task
        counts = np.bincount(
            task.labels[task.has_label] if task.has_label.any() else task.test_labels.clip(0)
        )
        rarest = int(np.where(counts > 0, counts, np.inf).argmin())
        answers = performer.answers(task.test_rows(hypothesis.features), hypothesis)
        return rarest, task.test_labels == rarest, answers == rarest

    def measure(self, performer: Answerer, hypothesis: Hypothesis) -> Score:
        _, has_it, picked = self._groups(performer, hypothesis)
        group = has_it[picked] if picked.any() else has_it
        return Score.of_fraction(group.mean(), len(group), baseline=float(has_it.mean()))

    def exhibits(self, performer: Answerer, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        rarest, has_it, picked = self._groups(performer, hypothesis)
        inside, outside = has_it[picked], has_it[~picked]
        if len(inside) and len(outside):
            is_clear = (
                Score.wilson(inside.mean(), len(inside))[0] > Score.wilson(outside.mean(), len(outside))[1]
            )
            note = f"The group is {picked.mean():.1%} of the test items. "
            note += (
                "Its risk is higher: the intervals are apart."
                if is_clear
                else "It is not clearly at higher risk."
            )
            rows = [("the group that the agent picks out", _rate(inside)), ("all the others", _rate(outside))]
            title = f"The risk that {_outcome(self.task, rarest)}, in the test data"
            yield Table(title, ("", "rate, with its 95% interval"), rows, note, headline=True)


def _outcome(task: ClassificationDataset, label: int) -> str:
    return f"{task.schema.label if isinstance(task, Tabular) else 'class'} = {task.spell(label)}"


def _premise(conditions: list[str], is_first: bool) -> str:
    if not conditions:
        return "ALWAYS" if is_first else "ELSE"
    return f"{'IF' if is_first else 'ELSE IF'} {' AND '.join(conditions)} THEN"


def _rate(hits: Bools) -> str:
    return f"{hits.sum()}/{len(hits)}" + (
        f" = {Score.of_fraction(hits.mean(), len(hits))}" if len(hits) else ""
    )
