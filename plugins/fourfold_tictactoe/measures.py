"""An exact measure, which only a solved game can have."""

from typing import Any

from fourfold import Hypothesis, Measure, Score
from fourfold_tictactoe.game import TicTacToe
from fourfold_tictactoe.truth import learned_values, solve


class SoundMoves(Measure):
    """The fraction of all tic-tac-toe positions in which the hypothesis prefers only perfect moves.

    It looks one ply ahead. At 1, no sequence of opposing moves can beat the agent.
    """

    def setup(self, task: TicTacToe) -> None:
        self.game, self.truths = task, solve(task)
        self.children = {
            position: [task.play(position, move) for move in task.moves(position)]
            for position, truth in self.truths.items()
            if truth.distance
        }

    def measure(self, performer: Any, hypothesis: Hypothesis) -> Score:
        learned, sound = learned_values(self.game, hypothesis), 0
        for position, children in self.children.items():
            least = min(learned[child] for child in children)
            chosen = (child for child in children if learned[child] == least)
            sound += all(self.truths[child].value == -self.truths[position].value for child in chosen)
        fraction = sound / len(self.children)
        return Score(fraction, fraction, fraction, len(self.children))  # exact: nothing is sampled
