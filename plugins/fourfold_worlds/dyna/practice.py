"""Problem generators that choose which steps to imagine."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from fourfold import Ints, Lesson, NonNegative, counted
from fourfold_worlds.dyna.dyna_q import DynaUpdate
from fourfold_worlds.dyna.model import LastOutcome, ValuesAndModel
from fourfold_worlds.dyna.planner import Planner, Practice
from fourfold_worlds.environment import Environment, StepLimit
from fourfold_worlds.generators.explorers import EpsilonGreedy


class Practiser(EpsilonGreedy, base=True):
    """Explores the world as `epsilon-greedy` does, and chooses steps to practise in the model."""

    needs = (Environment, Planner, DynaUpdate)
    how: ClassVar[str]  # it chooses, in words

    steps: StepLimit | None = 1
    """Stop to learn after this many real steps, and then go on with the same episode."""
    planning: Annotated[int, Field(ge=0, le=10**6)] = 5
    """The most steps to imagine in each cycle."""

    @abstractmethod
    def choose(self, model: LastOutcome, lesson: Lesson) -> Ints:
        """The pairs of a state and an action to practise, as places in the model's flattened tables."""

    def propose(self, count: int, hypothesis: ValuesAndModel, lesson: Lesson) -> Practice:  # type: ignore[override]
        real = super().propose(count, hypothesis, lesson)
        states, actions = np.divmod(self.choose(hypothesis.model, lesson), hypothesis.model.reward.shape[1])
        why = f"{real.why}; imagine {counted(len(states), 'step')}, {self.how}"
        return Practice(**vars(replace(real, why=why)), states=states, actions=actions)


class UniformPractice(Practiser):
    """Practises steps drawn at random from all that the agent has ever tried."""

    how = "drawn at random from those that were tried"

    def choose(self, model: LastOutcome, lesson: Lesson) -> Ints:
        known = np.flatnonzero(model.known)
        return known[self.rng.integers(len(known), size=self.planning)] if len(known) else known


class PrioritisedSweeping(Practiser):
    """Reads the lesson, and practises where its errors are largest.

    When a state's value was wrong, so are the values of the actions that lead there.
    """

    smallest: NonNegative = 1e-4
    """An error no larger than this is not worth practising."""

    how = "where the errors are largest"
    saves = ("priority",)

    def setup(self, task: Environment) -> None:
        self.priority, self.discount = np.zeros((task.states or 0, len(task.actions))), task.discount

    # --8<-- [start:rule]
    def choose(self, model: LastOutcome, lesson: Lesson) -> Ints:
        surprise = np.zeros(len(self.priority))  # each state's largest error in the lesson
        for (state, action), error in zip(lesson.item, np.abs(lesson.error), strict=True):
            surprise[state] = max(surprise[state], error)
            self.priority[state, action] = error  # one update may not have been enough
        leading_there = self.discount * surprise[model.next_state] * (model.known & ~model.ended)
        self.priority = np.maximum(self.priority, leading_there)
        waiting = np.flatnonzero(self.priority > self.smallest)
        return waiting[np.argsort(-self.priority.flat[waiting], kind="stable")[: self.planning]]
        # --8<-- [end:rule]
