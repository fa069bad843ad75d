"""Problem generators for datasets: which items to look at next."""

import numpy as np

from fourfold import Hypothesis, Lesson, ProblemGenerator, Problems
from fourfold_data.dataset import Dataset


class Shuffled(ProblemGenerator):
    """Goes through all the training items, in a new random order on each pass."""

    saves = ("waiting",)

    def setup(self, task: Dataset) -> None:
        self.size, self.waiting = len(task.items), np.zeros(0, np.int64)

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        if (short := count - len(self.waiting)) > 0:
            passes = (self.rng.permutation(self.size) for _ in range(0, short, self.size))
            self.waiting = np.concatenate([self.waiting, *passes])
        items, self.waiting = self.waiting[:count], self.waiting[count:]
        why = f"the next items of shuffled pass {self.clock.episodes // self.size + 1}"
        return Problems(seeds=self.seeds(count), starts=items, why=why)
