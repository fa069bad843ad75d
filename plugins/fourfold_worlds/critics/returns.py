"""Reinforcement learning as critics. Each target is a λ-return; they differ in what stands for the future."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace

from fourfold import Bools, Critic, Exhibit, Feedback, Floats, Hypothesis, InputError, Probability, Table
from fourfold_worlds.environment import Environment
from fourfold_worlds.trace import Steps

ALL = slice(None)


class ReturnCritic(Critic, base=True):
    """A critic whose targets are λ-returns. A real ending is worth 0; a cut-off is worth its value."""

    def setup(self, task: Environment) -> None:
        from fourfold.kernels import lambda_returns

        self._lambda_returns = lambda_returns
        self.discount, self.of_states = task.discount, task.values == "states"

    def on_policy(self, trace: Steps, hypothesis: Hypothesis, lam: float) -> Floats:
        """Returns for the policy that was followed, exploration and all."""
        values = hypothesis.predict(trace.rows)
        next_value = values[trace.next_row, 0 if self.of_states else trace.next_action]
        return self._returns(trace, next_value, trace.last, lam)

    def off_policy(self, trace: Steps, hypothesis: Hypothesis, lam: float) -> Floats:
        """Returns for the greedy policy. What follows an exploratory action says nothing about that."""
        best = hypothesis.predict(trace.rows).max(axis=1)
        cut = trace.last.copy()
        cut[:-1] |= trace.explored[1:]
        return self._returns(trace, best[trace.next_row], cut, lam)

    def _returns(self, trace: Steps, next_value: Floats, cut: Bools, lam: float) -> Floats:
        next_value[trace.ended] = 0.0
        return self._lambda_returns(trace.reward, next_value, cut, self.discount, lam)

    def feedback(self, trace: Steps, target: Floats, kept: Bools | slice = ALL) -> Feedback:
        """An example for each step that is kept."""
        row = trace.row[kept]
        return Feedback(
            rows=trace.rows,
            row=row,
            output=0 if self.of_states else trace.action[kept],
            target=target[kept],
            item=trace.percepts[row],
            score=trace.score,
        )


class ActionCritic(ReturnCritic, base=True):
    """A critic that teaches the values of actions."""

    lam: Probability = 0.0
    """λ: 0 trusts the next action's value alone, and 1 the rewards alone."""

    def setup(self, task: Environment) -> None:
        if task.values == "states":
            remedy = "Set task.values to 'actions', or use the critic 'td' or 'monte-carlo'."
            raise InputError(f"{self} teaches the values of actions", remedy, key=("task", "values"))
        super().setup(task)

    @abstractmethod
    def future(self, next_values: Floats, next_action: int) -> tuple[str, float]:
        """For `explain`: the name and the value of what stands for the future."""

    def explain(
        self, trace: Steps, feedback: Feedback, example: int, hypothesis: Hypothesis
    ) -> Iterable[Exhibit]:
        task, row, after = self.context.task, trace.row[example], trace.next_row[example]
        action = int(trace.action[example])
        yield replace(task.draw(trace.percepts[row]), title="The state, s")
        title = f"The next state, s', after {task.outputs[action]}"
        yield replace(task.draw(trace.percepts[after]), title=title)
        now, later = hypothesis.predict(trace.rows.take([row, after]))
        name, future = self.future(later, trace.next_action[example])
        rule = "the λ-return, with later rewards" if self.lam else f"r + {self.discount:g} × {name}"
        if trace.ended[example]:
            name, future = f"{name}, which is 0 at the end", 0.0
        rows = {
            "Q(s, a), by the present weights": now[action],
            "the reward, r": trace.reward[example],
            name: future,
            f"target = {rule}": feedback.target[example],
        }
        yield Table("The training value", ("", "value"), [(text, float(rows[text])) for text in rows])


class MonteCarlo(ReturnCritic):
    """Monte Carlo: every step's target is the discounted sum of the rewards that followed it."""

    def assess(self, trace: Steps, hypothesis: Hypothesis) -> Feedback:
        return self.feedback(trace, self.on_policy(trace, hypothesis, lam=1.0))


class TD(ReturnCritic):
    """TD(λ): a state's target is the reward plus the value of the next state, blended with later ones.

    An exploratory action says nothing about a state's value, so it is skipped. If the hypothesis values
    actions, a state is worth its best action, which makes this Watkins's Q(λ).
    """

    lam: Probability = 0.7
    """λ: 0 trusts the next state's value alone, and 1 the rewards alone."""

    def assess(self, trace: Steps, hypothesis: Hypothesis) -> Feedback:
        target = self.off_policy(trace, hypothesis, self.lam)
        return self.feedback(trace, target, ~trace.explored if self.of_states else ALL)


class Sarsa(ActionCritic):
    """SARSA(λ): an action's target is the reward plus the value of the action that was taken next."""

    def assess(self, trace: Steps, hypothesis: Hypothesis) -> Feedback:
        return self.feedback(trace, self.on_policy(trace, hypothesis, self.lam))

    def future(self, next_values: Floats, next_action: int) -> tuple[str, float]:
        return "Q(s', a')", next_values[next_action]


class QLearning(ActionCritic):
    """Q-learning: an action's target is the reward plus the value of the best action that could come next."""

    lam: Probability = 0.0
    """λ: above 0, later rewards count too, up to the next exploratory action (Watkins)."""

    def assess(self, trace: Steps, hypothesis: Hypothesis) -> Feedback:
        return self.feedback(trace, self.off_policy(trace, hypothesis, self.lam))

    def future(self, next_values: Floats, next_action: int) -> tuple[str, float]:
        return "max Q(s', a')", next_values.max()
