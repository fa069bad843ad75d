import fourfold as ff
from fourfold.checks import check
from fourfold_worlds import Environment, Transition


class Doors(Environment):
    """A light usually shows which of two doors hides the prize."""

    actions = ("left", "right")
    states = 2

    def reset(self) -> int:
        self.prize = int(self.rng.integers(2))
        return self.prize if self.rng.random() < 0.9 else 1 - self.prize

    def step(self, action: int) -> Transition:
        return Transition(percept=0, reward=float(action == self.prize), ended=True)


check(Doors)
run = ff.run("grid-4x3", set={"task": Doors, "measures.value": None, "experience.episodes": 1000})
assert run.scores["return"].value > 0.85


import numpy as np

from fourfold_learners import LMS, Linear


class Doubling(ff.Task):
    """Double a number."""


class Itself(ff.Features):
    """The number."""

    names = ("x",)

    def extract(self, item: float) -> list[float]:
        return [item]


class Asked(ff.Trace):
    numbers: ff.Floats
    rows: ff.Rows


class Ask(ff.PerformanceElement):
    """Looks at a random number."""

    needs = (Doubling,)

    def perform(self, problems: ff.Problems, hypothesis: ff.Hypothesis) -> Asked:
        numbers = np.array([np.random.default_rng(seed).random() for seed in problems.seeds])
        rows = hypothesis.features.rows(numbers)
        return Asked(episodes=len(numbers), steps=len(numbers), numbers=numbers, rows=rows)


class Twice(ff.Critic):
    """Knows the answer."""

    def assess(self, trace: Asked, hypothesis: ff.Hypothesis) -> ff.Feedback:
        return ff.Feedback(rows=trace.rows, target=2 * trace.numbers)


scenario = ff.Scenario(
    task=Doubling(),
    experience=ff.Experience(episodes=500),
    hypothesis=Linear(features=Itself()),
    agent=ff.Agent(performance_element=Ask(), critic=Twice(), learning_element=LMS(rate=0.5)),
)
assert abs(ff.run(scenario).hypothesis.parameters()[0] - 2) < 1e-6
