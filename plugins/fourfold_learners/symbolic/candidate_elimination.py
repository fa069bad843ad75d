"""Candidate-Elimination (Mitchell, Machine Learning, table 2.5), for conjunctions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from fourfold import Count, Exhibit, Feedback, InputError, LearningElement, Lesson, Table, Task, remark
from fourfold_learners.explaining import catch_up
from fourfold_learners.symbolic.attributes import as_sets
from fourfold_learners.symbolic.find_s import POSITIVE, LiteralSet, covers, find_s
from fourfold_learners.symbolic.version_space import EMPTY, VersionSpace


# --8<-- [start:rule]
def candidate_elimination(
    S: LiteralSet, G: Sequence[LiteralSet], x: LiteralSet, positive: bool, attribute_of: Sequence[int]
) -> tuple[LiteralSet, Iterable[LiteralSet]]:
    """The boundaries after one more example. For conjunctions, S has only one member."""
    if positive:  # generalise S, and remove from G whatever misses x
        return find_s(S, x, positive), [g for g in G if covers(g, x)]
    kept = [g for g in G if not covers(g, x)]
    specialised = (  # add to g one literal that S has and x lacks, where g has a ?
        g | {literal}
        for g in G
        if covers(g, x)
        for literal in sorted(S - x)
        if all(attribute_of[literal] != attribute_of[other] for other in g)
    )
    return S, chain(kept, (h for h in specialised if not any(more_general(g, h) for g in kept)))
    # --8<-- [end:rule]


more_general = covers  # than another conjunction: it requires nothing that the other does not


class CandidateElimination(LearningElement):
    """Positive examples make S more general, as in Find-S. Negative examples make G more specific."""

    largest: Count = 1000
    """The most members that G may have. It can grow exponentially with the negative examples."""

    error_meaning = "1 if S or G had to change, or else 0"
    change_meaning = "the number of examples that changed S or G"
    saves = ("waiting",)

    def setup(self, task: Task) -> None:
        self.waiting: list[list[int]] = []  # negative examples that G has no room for until S narrows it

    def learn(self, feedback: Feedback, hypothesis: VersionSpace) -> Lesson:
        space, changed = hypothesis, []
        for x, label in zip(as_sets(feedback.rows.take(feedback.row)), feedback.output, strict=True):
            before = space.S, space.G
            self._update(space, x, label == POSITIVE)
            changed.append(before != (space.S, space.G))
            if before[1] and not space.G:
                remark(f"The version space is empty. {EMPTY}")
        return Lesson.of(feedback, changed, change=sum(changed))

    def _update(self, space: VersionSpace, x: LiteralSet, positive: bool) -> None:
        if self.waiting and not positive:
            self.waiting.append(sorted(x))
            return
        S, members = candidate_elimination(
            space.S, space.G, x, positive, space.features.attribute_of.tolist()
        )
        G = tuple(islice(members, self.largest + 1))
        if len(G) > self.largest:
            if not space.covers_nothing:
                remedy = "Leave columns out with task.ignore, or use find-s, which needs no G."
                raise InputError(f"G would have more than {self.largest:,} members", remedy, key="largest")
            self.waiting.append(sorted(x))
            return
        space.S, space.G = S, G
        if space.covers_nothing and not G and not covers(S, x):  # only ⟨∅, ∅, …⟩ excludes every instance
            space.G = (S,)
        waiting, self.waiting = self.waiting, []
        for negative in waiting:
            self._update(space, frozenset(negative), positive=False)

    def explain(self, feedback: Feedback, example: int, hypothesis: VersionSpace) -> Iterator[Exhibit]:
        """What one example did to each boundary."""
        space, one, notation = (
            hypothesis,
            feedback.take(slice(example, example + 1)),
            hypothesis.features.notation,
        )
        note = catch_up(self, feedback, example, space, "boundaries")
        S, G, (x,) = space.S, space.G, as_sets(one.rows.take(one.row))
        self.learn(one, space)
        if positive := one.output[0] == POSITIVE:
            note += "Every hypothesis must cover a positive example. S is generalised just enough to do so."
        else:
            note += "No hypothesis may cover a negative example. A member of G that does is replaced by each "
            note += "smallest change that excludes it, and that S and the rest of G allow."
        if self.waiting:
            note += " G has no room for that yet, so the example waits until a positive one has set S."
        rows = [("S", "stays" if S == space.S else "becomes", notation(space.S))]
        for verb, members in (
            ("loses", [g for g in G if g not in space.G]),
            ("keeps", [g for g in G if g in space.G]),
            ("gains", [g for g in space.G if g not in G]),
        ):
            rows += [("G", verb, line) for line in space.listed(members)]
        yield Table(
            f"The {'positive' if positive else 'negative'} example {notation(x)}", ("", "", ""), rows, note
        )
