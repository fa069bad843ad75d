"""What the methods share. Each target is a λ-return: they differ in what stands for the future."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from fourfold import Bools, Critic, Exhibit, Feedback, Floats, Hypothesis, InputError, Model, Table
from fourfold_worlds.environment import Environment
from fourfold_worlds.trace import SCORE_MEANING, Steps


class LambdaReturn(NamedTuple):
    """A target for each step: reward + discount × future. With λ above 0, later rewards are blended in."""

    future: Floats  # the value of what comes next
    symbol: str  # the book's name for that
    lam: float
    stop: Bools  # where later rewards must not count


class ReturnCritic(Critic, base=True):
    """A critic whose targets are λ-returns. A real ending is worth 0, and a cut-off is worth its value."""

    needs = (Model,)
    score_meaning = SCORE_MEANING

    def setup(self, task: Environment) -> None:
        from fourfold.kernels import lambda_returns

        if task.is_continuous and task.values == "actions":
            cause = f"{self} gives a value to each action, but {task} has continuous actions"
            raise InputError(
                cause, "Learn a policy: start from the scenario 'gymnasium'.", key=self.context.key
            )
        self._lambda_returns = lambda_returns
        self.discount, self.of_states = task.discount, task.values == "states"

    @abstractmethod
    def target(self, trace: Steps, values: Floats, /) -> LambdaReturn:
        """The method itself. `values` has the hypothesis's outputs for each of the trace's percepts."""

    def taught(self, trace: Steps) -> Bools | slice:
        """The steps that become training examples."""
        return slice(None)

    # --8<-- [start:assess]
    def assess(self, trace: Steps, hypothesis: Hypothesis) -> Feedback:
        future, _, lam, stop = self.target(trace, hypothesis.predict(trace.rows))
        future[trace.ended] = 0.0
        target = self._lambda_returns(trace.reward, future, stop, self.discount, lam)
        # --8<-- [end:assess]
        taught = self.taught(trace)
        row, output = trace.row[taught], 0 if self.of_states else trace.action[taught]
        item, score = trace.percepts[row], trace.score
        return Feedback(
            rows=trace.rows, row=row, output=output, target=target[taught], item=item, score=score
        )

    def explain(
        self, trace: Steps, feedback: Feedback, example: int, hypothesis: Hypothesis
    ) -> Iterator[Exhibit]:
        """The step, and the sum that gives its target."""
        task, t = self.context.task, np.arange(len(trace.row))[self.taught(trace)][example]
        yield from show_step(task, feedback.item[example], trace.action[t], trace.percepts[trace.next_row[t]])
        values, of = hypothesis.predict(trace.rows), "V(s)" if self.of_states else "Q(s, a)"
        present = float(values[feedback.row[example], feedback.output[example]])
        method, targets = self.target(trace, values), feedback.target[example:]
        table = show_return(of, method, t, trace.reward[t], self.discount, trace.ended[t], targets)
        yield replace(table, rows=[(f"{of}, by the present weights", present), *table.rows])


class ActionCritic(ReturnCritic, base=True):
    """A critic that can teach only the values of actions."""

    def setup(self, task: Environment) -> None:
        if task.values == "states":
            remedy = "Set task.values to 'actions', or use the critic 'td' or 'monte-carlo'."
            raise InputError(f"{self} teaches the values of actions", remedy, key=("task", "values"))
        super().setup(task)


def show_step(task: Environment, percept: Any, action: Any, next_percept: Any) -> Iterator[Exhibit]:
    """The states before and after an action."""
    yield replace(task.draw(percept), title="The state, s")
    title = f"The next state, s', after the action a = {task.describe_action(action)}"
    yield replace(task.draw(next_percept), title=title)


def show_return(
    of: str, method: LambdaReturn, t: int, reward: float, discount: float, ended: bool, targets: Floats
) -> Table:
    """The sum that gives step t's target. `targets` begins with that step's."""
    future, later, lam, stop = method
    rows = {"the reward, r": reward, "the discount, γ": discount}
    if ended:
        rule, note = "r", "The episode has ended, so nothing more can be earned."
    elif stop[t] or not lam:
        rows[f"{later}, by the present weights"], rule = future[t], f"r + γ × {later}"
        note = "Later rewards do not count here, since the trace stops or the next action explores."
        note = note if lam else ""
    else:
        rows["the next step's target, G'"], rule = targets[1], "r + γ × G'"
        note = "So the target is the discounted sum of the rewards from here on."
        if lam < 1:
            rows |= {f"{later}, by the present weights": future[t], "λ": lam}
            rule, note = f"r + γ × ((1 - λ) × {later} + λ × G')", "G' brings in the later rewards."
    rows[f"target = {rule}"] = targets[0]
    lines = [(name, float(value)) for name, value in rows.items()]
    return Table(f"The target for {of}", ("", "value"), lines, note)
