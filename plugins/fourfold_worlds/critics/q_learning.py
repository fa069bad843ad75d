"""Q-learning (Sutton and Barto, section 6.5): Q(s, a) moves towards r + γ max Q(s', a').

The critic makes that target, and the learning element, usually LMS, makes the move: its rate is α.
This file says what the next state is worth. `ReturnCritic.assess` adds the reward and the discount.
"""

from fourfold import Floats, Probability
from fourfold_worlds.critics.returns import ActionCritic, LambdaReturn
from fourfold_worlds.trace import Steps


# --8<-- [start:rule]
class QLearning(ActionCritic):
    """Q-learning: an action's target is the reward plus the value of the best action that could come next."""

    lam: Probability = 0.0
    """λ: above 0, later rewards count too, up to the next exploratory action (Watkins)."""

    def target(self, trace: Steps, Q: Floats) -> LambdaReturn:
        """r + γ max Q(s', a'), for every step at once. Q has a row for each state."""
        best = trace.masked(Q).max(axis=1)[trace.next_row]  # over the actions that are allowed in s'
        return LambdaReturn(best, "max Q(s', a')", self.lam, stop=trace.last | trace.explores_next)
        # --8<-- [end:rule]
