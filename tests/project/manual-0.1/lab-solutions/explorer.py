"""The reference solution of the lab `explorer`."""

import numpy as np

from fourfold import Exploration, Hypothesis, Lesson, ProblemGenerator, Problems
from fourfold_worlds import Grid


class MyExplorer(ProblemGenerator):
    """Chooses where in the maze to practise, and how boldly."""

    def setup(self, task: Grid) -> None:
        self.squares = np.array(task.starts)  # the numbers of the squares on which an episode may begin

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        """The next `count` episodes.

        For each step of the last batch, `lesson.item` has its square, and `lesson.error` how far the
        hypothesis was out there. Both are empty at first. Take all chance from `self.rng`.
        """
        starts = self.rng.choice(self.squares, count)
        worst = np.argsort(-np.abs(lesson.error))[: count // 2]
        starts[: len(worst)] = lesson.item[worst]
        why = "half where the errors were largest, and half anywhere"
        return Problems(seeds=self.seeds(count), starts=starts, explore=Exploration(epsilon=0.2), why=why)
