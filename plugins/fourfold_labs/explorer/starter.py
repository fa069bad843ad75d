"""Lab: a problem generator. Improve `propose`."""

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
        return Problems(
            seeds=self.seeds(count),
            starts=None,  # the usual start; or an array of `count` squares
            explore=Exploration(epsilon=0.0),  # the chance that an action is random
            why="the usual start, and no risks",
        )
