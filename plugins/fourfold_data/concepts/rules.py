"""IF-THEN rules, learned by sequential covering."""

from collections.abc import Iterable, Iterator
from statistics import NormalDist
from typing import Any

import numpy as np

from fourfold import (
    Bools,
    Classification,
    Count,
    Exhibit,
    Feedback,
    Floats,
    Hypothesis,
    InputError,
    Ints,
    LearningElement,
    Lesson,
    Rows,
    Score,
    Table,
)
from fourfold_data.dataset import Fraction
from fourfold_data.measures import Accuracy
from fourfold_data.performers import Answerer
from fourfold_data.tables.tasks import Tabular
from fourfold_data.text.counting import row_of_each

Rule = tuple[int, ...]  # the features that must all be non-zero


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


class SequentialCovering(LearningElement):
    """Learn one rule, set aside the examples that it covers, and repeat. It needs `batch: all`.

    Rarer classes go first, and the commonest is the default. Each rule comes from a beam search, general to
    specific, that adds a condition only if it raises the class's share by more than chance would.
    """

    conditions: Count = 4
    """The most conditions in a rule."""
    rules: Count = 50
    """The most rules for one class."""
    beam: Count = 10
    """How many unfinished rules the search keeps."""
    significance: Fraction = 0.05
    """The chance of accepting a useless condition, allowing for the number that were tried."""

    def setup(self, task: Classification) -> None:
        self.size, self.classes = task.size, len(task.outputs)

    def learn(self, feedback: Feedback, hypothesis: Rules) -> Lesson:
        if self.size and self.clock.cycles and len(feedback) < self.size:
            raise InputError("rules are learned from all the examples at once", "Set experience.batch=all.")
        rows, labels = feedback.rows.take(feedback.row), feedback.output
        errors = hypothesis.predict(rows).argmax(axis=1) != labels
        found = list(self._cover(truths(rows), labels))
        hypothesis.conditions = [rule for rule, _ in found]
        hypothesis.shares = [shares for _, shares in found]
        return Lesson(item=feedback.item, error=errors, change=len(hypothesis.conditions))

    def _cover(self, holds: Bools, labels: Ints) -> Iterator[tuple[Rule, list[float]]]:
        for label in np.argsort(np.bincount(labels), kind="stable")[:-1]:
            for _ in range(self.rules):
                if not (rule := self._learn_one_rule(holds, labels == label)):
                    break
                taken = covered(rule, holds)
                yield rule, self._shares(labels[taken])
                holds, labels = holds[:, ~taken], labels[~taken]
        yield (), self._shares(labels)

    def _learn_one_rule(self, holds: Bools, positive: Bools) -> Rule:
        """Of the rules that are right more often than not, the one whose precision is surest to be high."""
        z = -NormalDist().inv_cdf(self.significance / max(len(holds), 1))
        beam: list[Rule] = [()]
        found: dict[Rule, float] = {(): 0.0}
        for _ in range(self.conditions if positive.any() else 0):
            promise: dict[Rule, float] = {}
            for rule in beam:
                inside = covered(rule, holds)
                hits, n = holds[:, inside & positive].sum(axis=1), holds[:, inside].sum(axis=1)
                rise = _rise(hits, n, int(positive[inside].sum()), int(inside.sum()))
                worth = _rise(hits, n, int(positive.sum()), len(positive))
                for feature in np.flatnonzero(rise > z).tolist():
                    longer = tuple(sorted((*rule, feature)))
                    promise[longer] = worth[feature]
                    if 2 * hits[feature] > n[feature]:
                        found[longer] = Score.wilson(hits[feature] / n[feature], n[feature], z)[0]
            beam = sorted(promise, key=promise.__getitem__, reverse=True)[: self.beam]
        return _pruned(max(found, key=found.__getitem__), holds)

    def _shares(self, labels: Ints) -> list[float]:
        return [count / max(len(labels), 1) for count in np.bincount(labels, minlength=self.classes).tolist()]


class RuleCounts(Accuracy):
    """Accuracy, and each rule with its count over the training and the test data."""

    needs = (Rules,)

    def exhibits(self, performer: Answerer, hypothesis: Any) -> Iterable[Exhibit]:
        task, features = self.task, hypothesis.features
        sets = [(task.rows(features), task.labels), (task.test_rows(features), task.test_labels)]
        answering = [(hypothesis.first_to_apply(truths(rows)), labels) for rows, labels in sets]
        target, lines = task.schema.label if isinstance(task, Tabular) else "class", []
        for number, (rule, shares) in enumerate(zip(hypothesis.conditions, hypothesis.shares, strict=True)):
            label, start = int(np.argmax(shares)), _premise(list(map(features.name_of, rule)), number == 0)
            counts = (_count(labels[first == number] == label) for first, labels in answering)
            lines.append((f"{start} {target} = {task.spell(label)}", *counts))
        note = "Each count is the records that a rule answers rightly, out of all that it answers."
        yield Table("Rules", ("rule", "training", "test"), lines, note, headline=True)
        yield from super().exhibits(performer, hypothesis)


def _rise(hits: Any, n: Any, all_hits: int, total: int) -> Any:
    """By how many standard errors `hits` of `n` exceeds a random draw from `all_hits` of `total`."""
    share = all_hits / total
    variance = n * share * (1 - share) * (total - n) / total
    return (hits - 0.5 - n * share) / np.sqrt(np.maximum(variance, 1.0))


def _pruned(rule: Rule, holds: Bools) -> Rule:
    """The rule without conditions that its others imply."""
    for feature in rule:
        rest = tuple(other for other in rule if other != feature)
        rule = rest if (covered(rest, holds) == covered(rule, holds)).all() else rule
    return rule


def _premise(conditions: list[str], is_first: bool) -> str:
    if not conditions:
        return "ALWAYS" if is_first else "ELSE"
    return f"{'IF' if is_first else 'ELSE IF'} {' AND '.join(conditions)} THEN"


def _count(right: Bools) -> str:
    share = f" = {right.mean():.2f}".replace(" 0.", " .") if len(right) else ""
    return f"{right.sum()}/{len(right)}{share}"
