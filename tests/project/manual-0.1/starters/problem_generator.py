"""A problem generator chooses what to try next, and how to explore."""

import numpy as np

from fourfold import Exploration, Hypothesis, Lesson, Probability, ProblemGenerator, Problems


class Starter(ProblemGenerator):
    """Explores more when the last lesson's errors were large."""

    name = "starter"

    least: Probability = 0.2
    """The chance of a random action when there were no errors."""

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        surprise = float(np.abs(lesson.error).mean()) if len(lesson.error) else 1.0
        explore = Exploration(epsilon=min(1.0, self.least + surprise))
        return Problems(seeds=self.seeds(count), explore=explore, why=f"the mean error was {surprise:.2g}")
