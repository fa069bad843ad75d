"""Mitchell's rule for training values: V_train(b) = V(Successor(b)).

It is applied to a whole batch at once: `boards` and `successors` are arrays of places in the trace.
"""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from fourfold import Exhibit, Feedback, Hypothesis
from fourfold_games.critics.base import GameCritic, board_values, feedback_on
from fourfold_games.trace import GameTrace


class Successor(GameCritic):
    """Mitchell's rule: a board should be worth what the board after the move and the reply is worth now.

    A final board is worth +100, -100 or 0. A board is skipped if either move was exploratory.
    """

    side: Literal["both", "first", "second"] = "both"
    """Train on the boards where this player is to move. A search judges both players' boards."""

    # --8<-- [start:rule]
    def assess(self, trace: GameTrace, hypothesis: Hypothesis) -> Feedback:
        V = board_values(trace, hypothesis)  # each to the player who is to move on that board
        boards = trace.boards_of(self.side)
        successors = trace.successor(boards)
        # A final board may have the other player to move, and then its value changes sign.
        V_train = V[successors] * trace.sign_between(boards, successors)
        usable = ~trace.explored_between(boards, successors)
        return feedback_on(trace, hypothesis, boards[usable], V_train[usable])
        # --8<-- [end:rule]

    def explain(
        self, trace: GameTrace, feedback: Feedback, example: int, hypothesis: Hypothesis
    ) -> Iterable[Exhibit]:
        board = int(feedback.row[example])
        successor = int(trace.successor(np.array([board]))[0])
        moves = " and ".join(self.move_at(trace, played) for played in range(board, successor))
        yield self.picture(trace.positions[board], "The board b")
        yield self.picture(trace.positions[successor], f"Successor(b), after {moves}")
        source = "the true value of a final board" if trace.final[successor] else "V(Successor(b))"
        yield self.target_table(trace, feedback, example, hypothesis, source)
