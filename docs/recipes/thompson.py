"""A rule of exploration of its own: Thompson sampling, which acts on a random guess at the true values."""

import numpy as np

import fourfold as ff
from fourfold_worlds import Environment


class Guess(ff.Exploration):
    """Draw each action's value from a bell curve that narrows as the action is tried, and take the best."""

    tries: ff.Floats  # for each state and action

    def choose(self, values: ff.Floats, percept: int, rng: np.random.Generator) -> int:
        return int(rng.normal(values, 1 / np.sqrt(1 + self.tries[percept])).argmax())

    def tried(self, percept: int, action: int) -> None:
        self.tries[percept, action] += 1


class GuessValues(ff.ProblemGenerator):
    """Thompson sampling: explores most where the values are least certain."""

    saves = ("tries",)

    def setup(self, task: Environment) -> None:
        if task.states is None:
            raise ff.InputError(f"{self} needs an environment with numbered states")
        self.tries = np.zeros((task.states, len(task.actions)))

    def propose(self, count: int, hypothesis: ff.Hypothesis, lesson: ff.Lesson) -> ff.Problems:
        return ff.Problems(seeds=self.seeds(count), explore=Guess(tries=self.tries), why="guess the values")
