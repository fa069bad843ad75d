"""The reference solution of the lab `critic`."""

import numpy as np

from fourfold import Critic, Feedback, Hypothesis
from fourfold_games import GameTrace, board_values, feedback_on


class MyCritic(Critic):
    """A board should be worth what the board after the move and the reply is worth now."""

    def training_values(self, values: list[float], explored: list[bool]) -> dict[int, float]:
        """For one game: a training value for each board that should have one, by the board's number.

        values[i]    what board i is worth to the player who is to move there. The last board is final:
                     its value is the true one, 100, -100 or 0. The others are the hypothesis's estimates.
        explored[i]  whether the move from board i to board i + 1 was made at random.
        """
        last = len(values) - 1
        return {
            i: values[i + 2] if i + 2 <= last else -values[last]
            for i in range(last)
            if not explored[i] and not explored[i + 1]
        }

    def assess(self, trace: GameTrace, hypothesis: Hypothesis) -> Feedback:
        values, explored = board_values(trace, hypothesis).tolist(), trace.explored.tolist()
        boards, targets = [], []
        for start, stop in zip(trace.first, trace.first[1:], strict=False):
            for board, target in self.training_values(values[start:stop], explored[start:stop]).items():
                boards.append(range(start, stop)[board])
                targets.append(target)
        return feedback_on(trace, hypothesis, np.array(boards, np.int64), np.array(targets, np.float64))
