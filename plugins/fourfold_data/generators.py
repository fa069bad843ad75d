"""Problem generators for datasets: which items to look at next."""

import numpy as np

from fourfold import Floats, Hypothesis, Ints, Lesson, ProblemGenerator, Problems
from fourfold_data.dataset import Dataset
from fourfold_data.supervised import ClassificationDataset
from fourfold_learners import ShuffledPasses, VersionSpace


class Shuffled(ShuffledPasses):
    """Goes through all the training items, in a new random order on each pass."""

    def setup(self, task: Dataset) -> None:
        self.size = len(task.items)

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        items = self.next_items(count)
        why = f"it takes the training items in a random order, and this is pass {self.this_pass} through them"
        return Problems(seeds=self.seeds(count), starts=items, why=why)


class InOrder(ProblemGenerator):
    """Takes the training items as a stream, one after another."""

    def setup(self, task: Dataset) -> None:
        self.size = len(task.items)

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        items = (self.clock.episodes + np.arange(count)) % self.size
        return Problems(seeds=self.seeds(count), starts=items, why="it takes the items in order")


class PoolGenerator(ProblemGenerator, base=True):
    """Proposes each training item at most once, choosing by how sure the hypothesis is."""

    saves = ("pool",)

    def setup(self, task: ClassificationDataset) -> None:
        self.task, self.pool = task, self.rng.permutation(len(task.items))  # so ties are broken at random

    def opinions(self, hypothesis: Hypothesis) -> tuple[Ints, Floats]:
        """For each item in the pool, the best class, and its lead over the second best."""
        values = hypothesis.predict(self.task.rows(hypothesis.features))[self.pool]
        second, best = np.partition(values, -2, axis=1)[:, -2:].T
        return values.argmax(axis=1), best - second

    def take(self, places: Ints, why: str) -> Problems:
        """The items at these places in the pool, which they leave."""
        items, self.pool = self.pool[places], np.delete(self.pool, places)
        return Problems(seeds=self.seeds(len(items)), starts=items, why=why)


class LeastCertain(PoolGenerator):
    """Uncertainty sampling: asks about the items whose two best classes are closest."""

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        _, lead = self.opinions(hypothesis)
        return self.take(np.argsort(lead, kind="stable")[:count], "the items that it is least sure of")


class HalvingQueries(PoolGenerator):
    """Asks about the item that splits the version space's votes most evenly, until no item splits them."""

    # --8<-- [start:halving]
    def propose(self, count: int, hypothesis: VersionSpace, lesson: Lesson) -> Problems:
        _, lead = self.opinions(hypothesis)  # the majority's share of the votes, less the minority's
        best = [place for place in np.argsort(lead, kind="stable")[:count] if lead[place] < 1]
        why = "S and G disagree most about it"
        if best and (size := hypothesis.size()):
            majority = round(size * (1 + lead[best[0]]) / 2)
            why = f"it splits the {size:,} conjunctions most evenly, {majority:,} against {size - majority:,}"
        return self.take(np.array(best, np.int64), why)
        # --8<-- [end:halving]


class MostCertain(PoolGenerator):
    """For self-training: first the labelled items, and then those that the hypothesis is surest of.

    Each class gets places in proportion to the items that it wins, so the commonest cannot take them all.
    """

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        if len(labelled := np.flatnonzero(self.task.has_label[self.pool])):
            return self.take(labelled[:count], "the items that have labels")
        best, lead = self.opinions(hypothesis)
        rank = np.zeros(len(best))  # within its class, from 0 to 1
        for members in (np.flatnonzero(best == label) for label in np.unique(best)):
            rank[members[np.argsort(-lead[members], kind="stable")]] = np.arange(len(members)) / len(members)
        return self.take(np.argsort(rank, kind="stable")[:count], "the unlabelled items that it is surest of")
