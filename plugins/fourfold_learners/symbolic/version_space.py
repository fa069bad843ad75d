"""The version space: every conjunction that fits the examples, held as its two boundaries."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from fourfold import Classification, Exhibit, Floats, Hypothesis, Rows, State, Table, counted
from fourfold_learners.symbolic.attributes import AttributeModel, as_sets
from fourfold_learners.symbolic.find_s import POSITIVE, LiteralSet, check_two_classes, covers

MOST_COUNTED = 18  # literals in S. Counting the hypotheses goes through each subset of them
MOST_SHOWN = 12  # members of G
EMPTY = (
    "No conjunction fits all the examples: a label is wrong, or the concept is not a conjunction. "
    "S alone now answers, as in Find-S. A decision tree (play-tennis) can learn such data."
)


class VersionSpace(AttributeModel):
    """All the conjunctions that fit the examples: S is the most specific, and G holds the most general.

    They vote on an item, and a class's value is its share of the votes. A tie goes to the negative class.
    """

    def setup(self, task: Classification) -> None:
        check_two_classes(task)
        self.outputs = task.outputs
        self.S: LiteralSet = frozenset(range(self.features.width))
        self.G: tuple[LiteralSet, ...] = (frozenset(),)

    def state(self) -> State:
        return {"S": sorted(self.S), "G": [sorted(g) for g in self.G]}

    def restore(self, state: State) -> None:
        self.S, self.G = frozenset(state["S"]), tuple(map(frozenset, state["G"]))

    @property
    def covers_nothing(self) -> bool:
        """Whether S is still ⟨∅, ∅, …⟩, as no example has been positive."""
        return len(self.S) == self.features.width

    def size(self) -> int | None:
        """How many hypotheses there are, or None if they are too many to count."""
        if self.covers_nothing or len(self.S) > MOST_COUNTED:
            return None
        return _vote_counter(self.S, self.G)(self.S)

    def predict(self, rows: Rows) -> Floats:
        instances = as_sets(rows)
        if size := self.size():
            share = np.array(list(map(_vote_counter(self.S, self.G), instances))) / size
        else:  # only the boundaries vote, with half the votes each
            voters = self.G or (self.S,)
            by_g = [sum(covers(g, x) for g in voters) / len(voters) for x in instances]
            share = np.add(by_g, [covers(self.S, x) for x in instances]) / 2
        return np.column_stack([1 - share, share])

    def listed(self, members: Sequence[LiteralSet]) -> list[str]:
        """A line for each of the first few conjunctions, and one that counts the rest."""
        lines = list(map(self.features.notation, members[:MOST_SHOWN]))
        return lines + [f"and {len(members) - MOST_SHOWN:,} more"] * (len(members) > MOST_SHOWN)

    def exhibits(self, performer: Any, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        rows = [("S", self.features.notation(self.S)), *(("G", line) for line in self.listed(self.G))]
        note, size = self.features.legend(), self.size()
        if not self.G:
            rows, note = [*rows, ("G", "empty")], f"{note} {EMPTY}"
        elif size:
            note += f" The version space holds {counted(size, 'conjunction')}, from S to G."
        yield Table(f"The version space for '{self.outputs[POSITIVE]}'", ("", ""), rows, note, headline=True)


@lru_cache(maxsize=1)
def _vote_counter(s: LiteralSet, general: Sequence[LiteralSet]) -> Callable[[LiteralSet], int]:
    """A function that counts the hypotheses that cover an instance. Each is a subset of S, held as bits."""
    bits = {literal: 1 << place for place, literal in enumerate(s)}

    def place_of(literals: LiteralSet) -> int:
        return sum(bits[literal] for literal in literals & s)

    def sum_over_subsets(numbers: Any) -> Any:
        cube = numbers.reshape([2] * len(s))
        for axis in range(len(s)):
            cube = cube.cumsum(axis)
        return cube.ravel()

    in_g = np.bincount([place_of(g) for g in general], minlength=2 ** len(s))
    is_member = sum_over_subsets(in_g) > 0  # it requires all that some member of G does
    votes = sum_over_subsets(is_member)
    return lambda x: int(votes[place_of(x)])
