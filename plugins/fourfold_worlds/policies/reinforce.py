"""REINFORCE with a baseline (Sutton and Barto, section 13.4): θ ← θ + α (G - V(s)) ∇ log π(a|s)."""

from fourfold import Floats
from fourfold_worlds.policies.likelihood import ActionsTaken
from fourfold_worlds.policies.policy_gradient import PolicyGradient


class Reinforce(PolicyGradient):
    """One step a cycle, which makes each action likelier in proportion to its advantage.

    `epochs` and `minibatch` apply to the value function alone.
    """

    # --8<-- [start:rule]
    def improve(self, actions: ActionsTaken, advantage: Floats) -> None:
        """Step along the mean of advantage × ∇ log π(a|s)."""
        self.step(actions.likelihood(), credit=advantage)
        # --8<-- [end:rule]

    def rule(self) -> str:
        return "The policy takes one step along the mean of A × ∇ log π(a|s)."
