"""ID3 (Mitchell, Machine Learning, table 3.1), with section 3.7's thresholds for numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import Exhibit, Feedback, Ints, LearningElement, Lesson, Table, Task, counted, remark
from fourfold_learners.explaining import MOST_LINES
from fourfold_learners.symbolic.attributes import UNKNOWN, Attribute
from fourfold_learners.symbolic.decision_tree import DecisionTree, Node, Split

SPLITS_SHOWN = 3
DIGITS = 12  # of a gain, so that rounding errors do not break ties: the first attribute wins them


@dataclass(frozen=True)
class Examples:
    """A row of attribute values for each example, and its class."""

    table: Ints
    labels: Ints
    attributes: Sequence[Attribute]
    classes: int

    def __getitem__(self, chosen: Any) -> "Examples":
        return replace(self, table=self.table[chosen], labels=self.labels[chosen])

    def counts(self) -> list[int]:
        """How many there are of each class."""
        return [int(count) for count in np.bincount(self.labels, minlength=self.classes)]

    def counts_by_value(self, attribute: int) -> Ints:
        """A row for each of an attribute's values, and a column for each class."""
        rows = len(self.attributes[attribute].values) + 1
        cells = (self.table[:, attribute] - UNKNOWN) * self.classes + self.labels
        return np.bincount(cells, minlength=rows * self.classes).reshape(rows, -1)[1:]

    def divided(self, split: Split) -> Iterator[tuple[int, "Examples"]]:
        """Each branch that some examples take, with those examples."""
        branches = split.branches(self.table[:, split.attribute])
        return ((branch, self[branches == branch]) for branch in np.unique(branches).tolist())


# --8<-- [start:rule]
def id3(examples: Examples, depth: int) -> Node:
    """Test the attribute that gains the most information, and grow a tree below each branch."""
    counts = examples.counts()
    if max(counts) == sum(counts) or depth == 0:  # they are all of one class, or the tree is deep enough
        return Node(counts)
    gains = dict(possible_splits(examples))
    if not gains:  # no attribute tells them apart
        return Node(counts)
    best = max(gains, key=gains.__getitem__)
    return Node(counts, best, {branch: id3(some, depth - 1) for branch, some in examples.divided(best)})


def entropy(counts: Any) -> Any:
    """−Σ p log₂ p, in bits, where p is each class's share of the counts."""
    p = counts / counts.sum(axis=-1, keepdims=True)
    return -(p * np.log2(np.where(p > 0, p, 1))).sum(axis=-1)


def gain(counts: Any) -> Any:
    """The entropy before a split, less the mean entropy after it. `counts` has a row for each branch."""
    sizes = counts.sum(axis=-1)
    return entropy(counts.sum(axis=-2)) - (sizes * entropy(counts)).sum(axis=-1) / sizes.sum(axis=-1)
    # --8<-- [end:rule]


def possible_splits(examples: Examples) -> Iterator[tuple[Split, float]]:
    """Each attribute in which the examples differ, with its gain. A number is cut where it gains most.

    As in C4.5, the gain is that on the examples whose value is known, times their share of all.
    """
    for column in np.flatnonzero((examples.table != examples.table[0]).any(axis=0)).tolist():
        counts = examples.counts_by_value(column)
        values = np.flatnonzero(counts.any(axis=1))
        if len(values) < 2:
            continue
        known = counts.sum() / len(examples.labels)
        if examples.attributes[column].cuts:
            low = counts[values[:-1]].cumsum(axis=0)
            sides = np.stack([low, counts.sum(axis=0) - low], axis=1)  # for each cut, a row for each branch
            gains = gain(sides).round(DIGITS)
            best = gains.argmax()
            cut = int(values[best] + values[best + 1] - 1) // 2  # midway between two that occur
            yield Split(column, cut, int(sides[best].sum(axis=1).argmax())), known * gains[best]
        else:
            usual = int(counts.sum(axis=1).argmax())
            yield Split(column, None, usual), known * gain(counts[values]).round(DIGITS)


class ID3(LearningElement):
    """Grows a tree from the top down, by information gain. Each cycle grows it afresh from all examples."""

    name = "id3"

    depth: Annotated[int, Field(ge=0, le=50)] = 30
    """The most tests on a path. ID3 does not prune, so a low limit suits noisy data."""

    error_meaning = "1 if the tree's answer was wrong, or else 0"
    change_meaning = "the number of examples that the tree was grown from"
    saves = ("kept",)

    def setup(self, task: Task) -> None:
        self.kept: list[Any] = []  # the items so far, their table and their labels
        self.is_stream = task.size is None  # as in `agent.learn`, where no example is a repeat

    def learn(self, feedback: Feedback, hypothesis: DecisionTree) -> Lesson:
        if not len(feedback):
            return Lesson()
        if any(hypothesis.root.counts) and not self.kept:
            remark("ID3 cannot add to a tree, so it replaces the earlier one with a tree for these examples.")
        rows = feedback.rows.take(feedback.row)
        errors = hypothesis.predict(rows).argmax(axis=1) != feedback.output
        items = self._new_numbers(len(feedback)) if self.is_stream else feedback.item
        self._keep(items, hypothesis.features.table_of(rows), feedback.output)
        hypothesis.root = id3(self._examples(hypothesis), self.depth)
        return Lesson.of(feedback, errors, change=sum(hypothesis.root.counts))

    def _new_numbers(self, count: int) -> Ints:
        return np.arange(count) + (int(self.kept[0].max()) + 1 if self.kept else 0)

    def _keep(self, *batch: Any) -> None:
        """An item that is shown again is kept once, with its latest label."""
        joined = [np.concatenate(pair) for pair in zip(batch, self.kept, strict=False)] or batch
        _, once = np.unique(joined[0], return_index=True)
        self.kept = [array[once] for array in joined]

    def _examples(self, tree: DecisionTree) -> Examples:
        _, table, labels = self.kept
        return Examples(table, labels, tree.features.attributes, len(tree.outputs))

    def explain(self, feedback: Feedback, example: int, hypothesis: DecisionTree) -> Iterator[Exhibit]:
        """The gains at the first splits on one example's way down the new tree."""
        tree, path = hypothesis, list[str]()
        self.learn(feedback, tree)
        examples, row = (
            self._examples(tree),
            tree.features.table_of(feedback.rows.take([feedback.row[example]])),
        )
        for node, _ in islice(tree.root.visits(row, np.arange(1)), SPLITS_SHOWN):
            if split := node.split:
                yield _gains(examples, tree, f"where {' and '.join(path)}" if path else "at the root")
                branch = int(split.branches(row[:, split.attribute])[0])
                path.append(f"{examples.attributes[split.attribute].name} is {tree.label(split, branch)}")
                examples = dict(examples.divided(split))[branch]


def _gains(examples: Examples, tree: DecisionTree, where: str) -> Table:
    def tally(some: Examples) -> str:
        pairs = zip(some.counts(), tree.outputs, strict=True)
        return ", ".join([f"{count:,} {name}" for count, name in pairs if count][:MOST_LINES])

    rows = []
    for split, bits in sorted(possible_splits(examples), key=lambda pair: -pair[1])[:MOST_LINES]:
        branches = [f"{tree.label(split, branch)}: {tally(some)}" for branch, some in examples.divided(split)]
        listed = "; ".join(branches[:MOST_LINES]) + "; …" * (len(branches) > MOST_LINES)
        rows.append((examples.attributes[split.attribute].name, f"{abs(bits):.3f}", listed))
    note = (
        f"There are {counted(len(examples.labels), 'example')} here ({tally(examples)}), with an entropy of "
        f"{entropy(np.array(examples.counts())):.3f} bits. A gain is that entropy, less the mean entropy of "
        f"the branches, each weighted by its examples. {rows[0][0]} gains most, so it is tested here."
    )
    return Table(f"Information gain {where}", ("attribute", "gain", "branches"), rows, note)
