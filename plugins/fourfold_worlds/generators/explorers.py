"""The simplest ways to explore: ε-greedy, softmax and exploring starts."""

from dataclasses import replace
from typing import ClassVar

from fourfold import (
    Exploration,
    Hypothesis,
    InputError,
    Lesson,
    ProblemGenerator,
    Problems,
    ScheduledAmount,
    ScheduledProbability,
    counted,
)
from fourfold_worlds.environment import Environment, StepLimit


class Explorer(ProblemGenerator, base=True):
    """A problem generator for environments."""

    needs: ClassVar[tuple[type, ...]] = (Environment,)

    steps: StepLimit | None = None
    """Stop to learn after this many steps, and then go on with the same episode."""

    def problems(self, count: int, explore: Exploration, why: str) -> Problems:
        """Episodes from the usual start, or more of the one that is under way."""
        why = f"stop to learn after {counted(self.steps, 'step')} in all; {why}" if self.steps else why
        return Problems(seeds=self.seeds(count), explore=explore, steps=self.steps, why=why)


class EpsilonGreedy(Explorer):
    """Now and then, a random action."""

    explore: ScheduledProbability = 0.1
    """The chance of a random action: a number or a schedule."""

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        epsilon = self.clock.read(self.explore)
        return self.problems(count, Exploration(epsilon=epsilon), f"act at random {epsilon:.0%} of the time")


class Softmax(Explorer):
    """Actions by chance, each in proportion to exp(value / temperature)."""

    temperature: ScheduledAmount = 0.1
    """In the units of the rewards; 0 always takes the best action. A number or a schedule."""

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        temperature = self.clock.read(self.temperature)
        why = f"draw actions by their values, at temperature {temperature:.3g}"
        return self.problems(count, Exploration(temperature=temperature), why)


class ExploringStarts(Explorer):
    """Each episode begins in a random state with a random action, so that every pair is tried."""

    explore: ScheduledProbability = 0.0
    """The chance of a random action after the first: a number or a schedule."""

    def setup(self, task: Environment) -> None:
        if not len(task.starts):
            cause = f"{task} cannot begin an episode in a chosen state"
            remedy = "Use 'epsilon-greedy', 'softmax' or 'rarely-tried'."
            raise InputError(cause, remedy, key=self.context.key)
        self.starts = task.as_items(task.starts)

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        explore = Exploration(epsilon=self.clock.read(self.explore), random_first=True)
        problems = self.problems(count, explore, "begin in a random state, with a random action")
        return replace(problems, starts=self.rng.choice(self.starts, count))
