"""Every-visit Monte Carlo (Sutton and Barto, chapter 5): the target is r + γ r' + γ² r'' + ..."""

from fourfold import Floats
from fourfold_worlds.critics.returns import LambdaReturn, ReturnCritic
from fourfold_worlds.trace import Steps


# --8<-- [start:rule]
class MonteCarlo(ReturnCritic):
    """Monte Carlo: every step's target is the discounted sum of the rewards that followed it."""

    def target(self, trace: Steps, values: Floats) -> LambdaReturn:
        """With λ = 1 the rewards alone count. A value is used only where an episode is cut off."""
        rest = values[trace.next_row, 0 if self.of_states else trace.next_action]
        return LambdaReturn(rest, "V(s')" if self.of_states else "Q(s', a')", lam=1.0, stop=trace.last)
        # --8<-- [end:rule]
