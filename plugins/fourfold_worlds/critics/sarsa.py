"""SARSA (Sutton and Barto, section 6.4): Q(s, a) moves towards r + γ Q(s', a')."""

from fourfold import Floats, Probability
from fourfold_worlds.critics.returns import ActionCritic, LambdaReturn
from fourfold_worlds.trace import Steps


# --8<-- [start:rule]
class Sarsa(ActionCritic):
    """SARSA(λ): an action's target is the reward plus the value of the action that was taken next."""

    lam: Probability = 0.0
    """λ: 0 trusts the next action's value alone, and 1 the rewards alone."""

    def target(self, trace: Steps, Q: Floats) -> LambdaReturn:
        """r + γ Q(s', a'), for every step at once."""
        taken = Q[trace.next_row, trace.next_action]
        return LambdaReturn(taken, "Q(s', a')", self.lam, stop=trace.last)
        # --8<-- [end:rule]
