"""What REINFORCE and PPO share: they teach V(s) the returns, and move the policy up a gradient."""

from abc import abstractmethod
from collections.abc import Iterator

import numpy as np

from fourfold import Exhibit, Feedback, Floats, Lesson, NonNegative, Table
from fourfold_learners import AdamLearner, one_thread
from fourfold_worlds.policies.advantages import Advantages
from fourfold_worlds.policies.hypothesis import PolicyAndValue
from fourfold_worlds.policies.likelihood import ActionsTaken, Likelihood
from fourfold_worlds.policies.sampling import SamplePolicy


def standardised(advantage: Floats) -> Floats:
    """With mean 0 and deviation 1, so that one rate suits rewards of any size."""
    centred: Floats = advantage - advantage.mean()
    return centred / max(float(centred.std()), 1e-12)


class PolicyGradient(AdamLearner, base=True):
    """Makes actions likelier if they had an advantage, and less likely if not."""

    needs = (SamplePolicy,)  # the gradient is right only for actions that were drawn from the policy

    entropy: NonNegative = 0.0
    """A bonus for a policy that stays uncertain, and so goes on exploring."""

    error_meaning = "its advantage: the return that followed, less the value of its state"
    change_meaning = "the distance that the weights of both networks moved"

    @abstractmethod
    def improve(self, actions: ActionsTaken, advantage: Floats) -> None:
        """The method itself."""

    @abstractmethod
    def rule(self) -> str:
        """The method in words, for `fourfold explain`."""

    def learn(self, feedback: Advantages, hypothesis: PolicyAndValue) -> Lesson:
        self._hypothesis, before = hypothesis, hypothesis.parameters()
        self._units = self.units(hypothesis.policy, hypothesis.reach if hypothesis.is_continuous else 1.0)
        returns = Feedback(rows=feedback.rows, row=feedback.row, target=feedback.earned)
        with one_thread():
            self.improve(ActionsTaken(feedback, hypothesis), standardised(feedback.advantage))
            self.fit_targets("value", hypothesis.value, returns)
            change = float(np.linalg.norm(hypothesis.parameters() - before))
        return Lesson.of(feedback, feedback.advantage, change)

    def step(self, likelihood: Likelihood, credit: Floats) -> None:
        """One of Adam's steps along the mean of credit × ∇ log π(a|s)."""
        of_weights, of_log_sigma = likelihood.gradient(credit, self.entropy)
        self.climb("policy", self._hypothesis.policy.weights, of_weights, self._units)
        if self._hypothesis.is_continuous:
            self.climb("log_sigma", self._hypothesis.log_sigma, of_log_sigma)

    def explain(self, feedback: Advantages, example: int, hypothesis: PolicyAndValue) -> Iterator[Exhibit]:
        """What the cycle did to the chance of this action, and to the value of its state."""
        one = feedback.take(slice(example, example + 1))
        action, row = ActionsTaken(one, hypothesis), one.rows.take(one.row)

        def figures() -> tuple[float, float]:
            return float(np.exp(action.likelihood().log_pi[0])), float(hypothesis.value.predict(row)[0, 0])

        before, advantage = figures(), standardised(feedback.advantage)[example]
        self.learn(feedback, hypothesis)
        names = (f"π(a|s), the action's {'density' if hypothesis.is_continuous else 'probability'}", "V(s)")
        note = (
            f"Standardised over the cycle, this action's advantage is A = {advantage:.3g}. {self.rule()} "
            f"V(s) is moved towards the return, {one.earned[0]:.4g}. "
            "The other examples move the same weights, and may outweigh this one."
        )
        lines = list(zip(names, before, figures(), strict=True))
        yield Table(
            f"The update, at rate {self.clock.read(self.rate):.3g}", ("", "before", "after"), lines, note
        )
