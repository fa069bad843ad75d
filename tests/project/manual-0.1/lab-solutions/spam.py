"""The reference solution of the lab `spam`."""

import numpy as np
from numpy.typing import ArrayLike

from fourfold import Floats, Hypothesis, Lesson, ProblemGenerator, Problems
from fourfold_data import Documents


class MyQuestions(ProblemGenerator):
    """Chooses which messages the user is asked to label."""

    def setup(self, task: Documents) -> None:
        self.task, self.asked = task, []

    def choose(self, count: int, ham: Floats, spam: Floats) -> ArrayLike:
        """The numbers of `count` messages to ask about.

        `ham[i]` and `spam[i]` are the filter's present scores for message i. It answers with the higher.
        """
        gaps = np.abs(spam - ham)
        gaps[self.asked] = np.inf
        chosen = np.argsort(gaps)[:count]
        self.asked += chosen.tolist()
        return chosen

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        ham, spam = hypothesis.predict(self.task.rows(hypothesis.features)).T
        chosen = np.array(self.choose(count, ham, spam))
        return Problems(seeds=self.seeds(count), starts=chosen, why="the messages that I most want labelled")
