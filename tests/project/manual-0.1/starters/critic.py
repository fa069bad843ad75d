"""A critic says what the values should have been. The type of `trace` says which tasks it fits."""

from fourfold import Critic, Feedback, Hypothesis, Probability
from fourfold_worlds import Steps


class Starter(Critic):
    """An action should be worth its reward, plus the value of the best action after it."""

    name = "starter"

    discount: Probability = 0.99
    """What a reward is worth if it comes one step later."""

    def assess(self, trace: Steps, hypothesis: Hypothesis) -> Feedback:
        best = hypothesis.predict(trace.rows).max(axis=1)
        target = trace.reward + self.discount * best[trace.next_row] * ~trace.ended
        return Feedback(rows=trace.rows, row=trace.row, output=trace.action, target=target, score=trace.score)
