"""A decision tree over attributes."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from fourfold import Classification, Exhibit, Floats, Hypothesis, Ints, Rows, State, counted
from fourfold_learners.symbolic.attributes import UNKNOWN, AttributeModel
from fourfold_learners.symbolic.drawing import Account, class_account, draw_tree

TINY = 1e-12  # added to each count, as 0 has no logarithm


class Split(NamedTuple):
    """A test of one attribute. It has a branch for each value or, for a number, for each side of a cut."""

    attribute: int
    cut: int | None  # the last range on the low side
    usual: int  # the branch that most examples take. An unknown value takes it too

    def branches(self, values: Ints) -> Ints:
        """The branch that each of the attribute's values takes."""
        return np.where(values == UNKNOWN, self.usual, values if self.cut is None else values > self.cut)


class Node(NamedTuple):
    """How many training examples of each class came here and, unless it is a leaf, where they went next."""

    counts: list[int]
    split: Split | None = None
    children: dict[int, "Node"] = {}  # noqa: RUF012 (by branch; it is never changed)

    def visits(self, table: Ints, rows: Ints) -> Iterator[tuple["Node", Ints]]:
        """Each node that some of a table's rows reach, after its parent, with those rows."""
        yield self, rows
        if self.split:
            branches = self.split.branches(table[rows, self.split.attribute])
            for branch in sorted(self.children.keys() & set(branches.tolist())):
                yield from self.children[branch].visits(table, rows[branches == branch])


class DecisionTree(AttributeModel):
    """Each node tests an attribute. A class's value is the log of its share of the examples at the leaf.

    Where no training example had an item's value, the node itself answers, with its commonest class.
    """

    saves = ("root",)

    def setup(self, task: Classification) -> None:
        self.outputs, self.root = task.outputs, Node([0] * len(task.outputs))

    def restore(self, state: State) -> None:
        self.root = _restored(*state["root"])

    @property
    def gives_probabilities(self) -> bool:
        return True

    def predict(self, rows: Rows) -> Floats:
        counts = np.zeros((len(rows), len(self.outputs)))
        for node, reached in self.root.visits(self.features.table_of(rows), np.arange(len(rows))):
            counts[reached] = node.counts
        counts += TINY
        return np.asarray(np.log(counts / counts.sum(axis=1, keepdims=True)))

    def label(self, split: Split, branch: int) -> str:
        """What is written on a branch."""
        _, values, cuts = self.features.attributes[split.attribute]
        return values[branch] if split.cut is None else f"{'>' if branch else '≤'} {cuts[split.cut]}"

    def exhibits(self, performer: Any, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        if any(self.root.counts):
            yield draw_tree(self.root, self._account, "The decision tree")

    def _account(self, node: Node) -> Account:
        if not (split := node.split):
            return class_account(node.counts, self.outputs)
        branches = [(self.label(split, branch), child) for branch, child in node.children.items()]
        name, examples = self.features.attributes[split.attribute].name, sum(node.counts)
        return Account(f"{name}?", counted(examples, "example"), examples, branches)


def _restored(counts: list[int], split: Any, children: dict[int, Any]) -> Node:
    return Node(counts, split and Split(*split), {key: _restored(*child) for key, child in children.items()})
