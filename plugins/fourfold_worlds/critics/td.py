"""Temporal differences (Sutton and Barto, sections 6.1 and 12.1): V(s) moves towards r + γ V(s')."""

from fourfold import Bools, Floats, Probability
from fourfold_worlds.critics.returns import LambdaReturn, ReturnCritic
from fourfold_worlds.trace import Steps


# --8<-- [start:rule]
class TD(ReturnCritic):
    """TD(λ): a state's target is the reward plus the value of the next state, blended with later ones.

    An exploratory action says nothing about a state's value, so it is skipped. If the hypothesis values
    actions, a state is worth its best action, which makes this Watkins's Q(λ).
    """

    lam: Probability = 0.7
    """λ: 0 trusts the next state's value alone, and 1 the rewards alone."""

    def target(self, trace: Steps, values: Floats) -> LambdaReturn:
        """r + γ V(s'), for every step at once."""
        V = values[:, 0] if self.of_states else trace.masked(values).max(axis=1)
        return LambdaReturn(V[trace.next_row], "V(s')", self.lam, stop=trace.last | trace.explores_next)

    def taught(self, trace: Steps) -> Bools | slice:
        return ~trace.explored if self.of_states else slice(None)
        # --8<-- [end:rule]
