"""How well an agent does in an environment."""

from typing import Annotated

import numpy as np
from pydantic import Field

from fourfold import Critique, Hypothesis, Lesson, Measure, Problems, Score, TrainingMeasure
from fourfold_worlds.acting.greedy import Greedy
from fourfold_worlds.acting.program import AgentProgram
from fourfold_worlds.dynamics import KnownEnvironment, greedy_policy
from fourfold_worlds.environment import Environment
from fourfold_worlds.trace import Steps

STEPS_AT_ONCE = 2**15  # keeps the traces small


class Return(Measure):
    """The mean of an episode's rewards, summed with no discount, over fresh episodes."""

    needs = (Environment,)

    episodes: Annotated[int, Field(ge=1, le=10**7)] = 100
    """How many episodes to play."""

    def measure(self, performer: AgentProgram, hypothesis: Hypothesis) -> Score:
        seeds, returns, steps = self.seeds(self.episodes), list[float](), 0
        while len(returns) < self.episodes:
            left = seeds[len(returns) : len(returns) + STEPS_AT_ONCE]
            trace = performer.perform(Problems(seeds=left, steps=STEPS_AT_ONCE), hypothesis)
            returns += trace.returns.tolist()
            steps += trace.steps
        return Score.of_mean(returns, length=steps / self.episodes)


class PolicyValue(Measure):
    """The greedy policy's exact expected return from the start, discounted, beside the optimum."""

    def setup(self, task: KnownEnvironment) -> None:
        self.task, self.first = task, task.dynamics.first
        self.optimum = float(task.optimal_values()[self.first].mean())

    def measure(self, performer: Greedy, hypothesis: Hypothesis) -> Score:
        action_values = self.task.learned_action_values(hypothesis)
        value = float(np.mean(self.task.policy_values(greedy_policy(action_values))[self.first]))
        return Score(value, value, value, 1, {"optimum": self.optimum})


class Regret(TrainingMeasure):
    """What training has lost so far: at each step, the best action's true value less the taken one's."""

    lower_is_better = True
    saves = ("total",)

    def setup(self, task: KnownEnvironment) -> None:
        Q = task.look_ahead(task.optimal_values())
        self.loss, self.total = Q.max(axis=1, keepdims=True) - Q, 0.0

    def observe(self, trace: Steps, feedback: Critique, lesson: Lesson) -> None:
        self.total += float(self.loss[trace.percepts[trace.row], trace.action].sum())

    def measure(self, performer: AgentProgram, hypothesis: Hypothesis) -> Score:
        return Score(self.total, self.total, self.total, self.clock.steps)
