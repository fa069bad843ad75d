"""Thompson sampling: act as if a random guess at the true values were right."""

from typing import Any

import numpy as np

from fourfold import Exploration, Floats, Hypothesis, Lesson, Positive, Problems
from fourfold_worlds.generators.ucb import CountingExplorer, Tries


# --8<-- [start:rule]
class PosteriorDraw(Exploration):
    """Draw each action's value from a bell curve that narrows with its tries, and take the best."""

    spread: float
    tries: Tries

    def choose(self, values: Floats, percept: Any, rng: np.random.Generator) -> int:
        uncertainty = self.spread / np.sqrt(1 + self.tries.at(percept))
        return int(np.argmax(values + uncertainty * rng.standard_normal(len(values))))

    def tried(self, percept: Any, action: int) -> None:
        self.tries.add(percept, action)
        # --8<-- [end:rule]


class ThompsonSampling(CountingExplorer):
    """Takes each action about as often as it is likely to be the best."""

    spread: Positive = 0.5
    """The standard deviation of a reward. After n tries, a value is uncertain by spread / √(1 + n)."""

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        self.tries.prepare(hypothesis.features)
        rule = PosteriorDraw(spread=self.spread, tries=self.tries)
        return self.problems(count, rule, "guess each action's true value, and take the best guess")
