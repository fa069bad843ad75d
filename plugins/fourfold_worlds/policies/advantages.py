"""An action's advantage: how much more followed it than its state was expected to bring."""

from collections.abc import Iterator

import numpy as np

from fourfold import (
    Bools,
    Critic,
    Critique,
    Exhibit,
    Floats,
    Hypothesis,
    Ints,
    Items,
    Probability,
    Rows,
    Table,
)
from fourfold_worlds.critics.returns import LambdaReturn, show_return, show_step
from fourfold_worlds.environment import Environment
from fourfold_worlds.policies.hypothesis import PolicyAndValue
from fourfold_worlds.trace import SCORE_MEANING, Steps


class Advantages(Critique):
    """For each step: the action that was taken, and how much better than expected it turned out."""

    rows: Rows
    row: Ints  # which of `rows` has the state's features
    action: Items
    allowed: Bools | None  # which actions could be taken, unless all could
    earned: Floats  # the return from this step on, G
    advantage: Floats  # G - V(s)

    def show(self, example: int, hypothesis: Hypothesis) -> Iterator[Table]:
        earned, advantage = float(self.earned[example]), float(self.advantage[example])
        lines = [("the return, G", earned), ("V(s)", earned - advantage), ("advantage = G - V(s)", advantage)]
        yield Table("The action's advantage", ("", "value"), lines)
        yield hypothesis.features.show_row(*self.rows[self.row[example]])


class Advantage(Critic):
    """Compares the λ-return that followed each action with the value of its state."""

    lam: Probability = 0.95
    """λ: 1 counts all the later rewards, as REINFORCE does. Lower values trust V(s') more, and vary less."""

    score_meaning = SCORE_MEANING

    def setup(self, task: Environment) -> None:
        from fourfold.kernels import lambda_returns

        self._lambda_returns, self.discount = lambda_returns, task.discount

    # --8<-- [start:rule]
    def assess(self, trace: Steps, hypothesis: PolicyAndValue) -> Advantages:
        V = hypothesis.value.predict(trace.rows)[:, 0]
        future = np.where(trace.ended, 0.0, V[trace.next_row])
        G = self._lambda_returns(trace.reward, future, trace.last, self.discount, self.lam)
        advantage = G - V[trace.row]
        # --8<-- [end:rule]
        return Advantages(
            item=trace.percepts[trace.row],
            rows=trace.rows,
            row=trace.row,
            action=trace.action,
            allowed=None if trace.allowed is None else trace.allowed[trace.row],
            earned=G,
            advantage=advantage,
            score=trace.score,
        )

    def explain(
        self, trace: Steps, feedback: Advantages, t: int, hypothesis: PolicyAndValue
    ) -> Iterator[Exhibit]:
        """The step, and the sum that gives its return."""
        task, future = self.context.task, hypothesis.value.predict(trace.rows)[trace.next_row, 0]
        yield from show_step(task, feedback.item[t], trace.action[t], trace.percepts[trace.next_row[t]])
        method = LambdaReturn(future, "V(s')", self.lam, trace.last)
        yield show_return(
            "V(s)", method, t, trace.reward[t], task.discount, trace.ended[t], feedback.earned[t:]
        )
