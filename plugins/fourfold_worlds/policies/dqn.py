"""Deep Q-learning (Mnih and others, 2015): Q-learning from steps that are drawn from a replay memory.

A cycle's targets are fixed before it learns, so no separate target network is needed.
"""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import Critic, Exhibit, Feedback, Floats, Hypothesis, InputError, Model, Probability, State
from fourfold_worlds.critics.returns import LambdaReturn, show_return, show_step
from fourfold_worlds.environment import Environment
from fourfold_worlds.policies.replay import PastSteps, ReplayMemory
from fourfold_worlds.trace import SCORE_MEANING, Steps


class Replayed(Feedback):
    """Targets for Q(s, a), with the remembered steps that they came from."""

    past: PastSteps

    def __init__(self, *, past: PastSteps, **examples: Any) -> None:
        super().__init__(item=past.percept, output=past.action, **examples)
        vars(self)["past"] = past


class DQN(Critic):
    """Q-learning with experience replay: it remembers the latest steps, and teaches a random sample."""

    capacity: Annotated[int, Field(ge=1, le=10**7)] = 50_000
    """How many steps it remembers."""
    runs: Annotated[int, Field(ge=1, le=10_000)] = 128
    """How many runs of consecutive steps it replays in each cycle."""
    length: Annotated[int, Field(ge=1, le=1000)] = 16
    """The steps in each run."""
    lam: Probability = 0.0
    """λ: above 0, the later rewards in a run count too (Peng)."""

    needs = (Model,)
    score_meaning = SCORE_MEANING

    def setup(self, task: Environment) -> None:
        from fourfold.kernels import lambda_returns

        if task.is_continuous or task.values == "states":
            remedy = (
                "It needs discrete actions, with task.values set to 'actions'. See the scenario 'gymnasium'."
            )
            raise InputError(f"{self} gives a value to each action", remedy, key=self.context.key)
        self._lambda_returns, self.discount = lambda_returns, task.discount
        self.memory = ReplayMemory(task, self.capacity)

    # --8<-- [start:rule]
    def assess(self, trace: Steps, hypothesis: Hypothesis) -> Replayed:
        self.memory.add(trace)
        past = self.memory.sample(self.runs, self.length, self.rng)
        best = self.best_next(past, hypothesis)
        target = self._lambda_returns(past.reward, best, past.last, self.discount, self.lam)
        rows = hypothesis.features.checked_rows(past.percept)
        return Replayed(past=past, rows=rows, target=target, score=trace.score)

    def best_next(self, past: PastSteps, hypothesis: Hypothesis) -> Floats:
        """max Q(s', a') over the actions that are allowed, or 0 after a real ending."""
        Q = hypothesis.predict(hypothesis.features.checked_rows(past.next_percept))
        return np.where(past.ended, 0.0, Q.max(axis=1, where=past.next_allowed, initial=-np.inf))
        # --8<-- [end:rule]

    def explain(self, trace: Steps, feedback: Replayed, t: int, hypothesis: Hypothesis) -> Iterator[Exhibit]:
        """The remembered step, and the sum that gives its target."""
        task, past = self.context.task, feedback.past
        yield from show_step(task, past.percept[t], past.action[t], past.next_percept[t])
        method = LambdaReturn(self.best_next(past, hypothesis), "max Q(s', a')", self.lam, past.last)
        of = "Q(s, a), for this step from the replay memory"
        yield show_return(of, method, t, past.reward[t], task.discount, past.ended[t], feedback.target[t:])

    def state(self) -> State:
        return self.memory.state()

    def restore(self, state: State) -> None:
        self.memory.restore(state)
