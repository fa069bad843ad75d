"""Sequential covering (Mitchell, Machine Learning, section 10.2): IF-THEN rules, learned one at a time."""

from collections.abc import Iterator
from statistics import NormalDist
from typing import Any

import numpy as np

from fourfold import (
    Bools,
    Classification,
    Count,
    Exhibit,
    Feedback,
    InputError,
    Ints,
    LearningElement,
    Lesson,
    Score,
    Table,
)
from fourfold_data.concepts.rules import Rule, Rules, covered, truths
from fourfold_data.dataset import Dataset, Fraction

RULES_EXPLAINED = 3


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

    error_meaning = "1 if the rules' answer was wrong, or else 0"
    change_meaning = "the number of rules that there are now, the default included"

    def setup(self, task: Classification) -> None:
        self.size, self.classes = task.size, len(task.outputs)
        if isinstance(task, Dataset) and task.size is None:  # as in `agent.learn`
            cause = f"{self} keeps no examples, so it would replace its rules with some for these alone"
            raise InputError(cause, "Add the examples to the training file, and run again.")

    def learn(self, feedback: Feedback, hypothesis: Rules) -> Lesson:
        if self.size and self.clock.cycles and len(feedback) < self.size:
            raise InputError("rules are learned from all the examples at once", "Set experience.batch=all.")
        rows, labels = feedback.rows.take(feedback.row), feedback.output
        errors = hypothesis.predict(rows).argmax(axis=1) != labels
        found = list(self._cover(truths(rows), labels))
        hypothesis.conditions = [rule for rule, _ in found]
        hypothesis.shares = [shares for _, shares in found]
        return Lesson(item=feedback.item, error=errors, change=len(hypothesis.conditions))

    def explain(self, feedback: Feedback, example: int, hypothesis: Rules) -> Iterator[Exhibit]:
        """How each condition of the first rules narrows the examples, and which rule answers this one."""
        self.learn(feedback, hypothesis)
        holds, labels = truths(feedback.rows.take(feedback.row)), feedback.output
        answering, names = hypothesis.first_to_apply(holds), self.context.task.outputs
        for number, rule in enumerate(hypothesis.conditions[:-1][:RULES_EXPLAINED]):
            label, inside = int(np.argmax(hypothesis.shares[number])), answering >= number
            steps = {"all that are left": labels[inside] == label}
            for feature in sorted(rule, key=lambda one: -np.mean(labels[inside & holds[one]] == label)):
                inside = inside & holds[feature]
                steps[f"and {hypothesis.features.name_of(feature)}"] = labels[inside] == label
            rows = [(which, len(hits), f"{hits.mean():.2f}") for which, hits in steps.items()]
            note = "The search adds a condition only if it raises the share by more than chance would. "
            note += "The examples that the rule covers are then set aside."
            yield Table(f"Rule {number + 1}", ("examples", "count", f"share of '{names[label]}'"), rows, note)
        number = int(answering[example])
        rule_name = (
            f"rule {number + 1}" if hypothesis.conditions[number] else "the default, as no rule covers it"
        )
        row = (rule_name, names[int(np.argmax(hypothesis.shares[number]))], names[labels[example]])
        note = "The search ended when it found no further rule that chance could not explain."
        yield Table("This example", ("answered by", "answer", "label"), [row], note)

    # --8<-- [start:rule]
    def _cover(self, holds: Bools, labels: Ints) -> Iterator[tuple[Rule, list[float]]]:
        """Each rule, with each class's share of the examples that it covers. The rarest class goes first."""
        for label in np.argsort(np.bincount(labels), kind="stable")[:-1]:
            for _ in range(self.rules):
                if not (rule := self._learn_one_rule(holds, labels == label)):
                    break
                taken = covered(rule, holds)
                yield rule, self._shares(labels[taken])
                holds, labels = holds[:, ~taken], labels[~taken]
        yield (), self._shares(labels)
        # --8<-- [end:rule]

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
