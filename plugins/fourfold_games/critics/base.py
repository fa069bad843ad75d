"""What the critics for games share: board values, training examples, and ways to show them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from fourfold import Critic, Feedback, Floats, Hypothesis, Ints, Model, Picture, Table
from fourfold_games.features import GameFeatures, features_of
from fourfold_games.game import Game
from fourfold_games.trace import BOTH, GameTrace


def board_values(trace: GameTrace, hypothesis: Hypothesis) -> Floats:
    """Each position's value to the player to move: the hypothesis's, or the true one on a final board."""
    estimates = hypothesis.predict(trace.rows)[:, 0] * features_of(hypothesis).signs(trace.turns)
    return np.where(trace.final, trace.values, estimates)


def feedback_on(trace: GameTrace, hypothesis: Hypothesis, boards: Ints, targets: Floats) -> Feedback:
    """Training examples for some of a trace's positions. Each target is to the player to move."""
    targets = targets * features_of(hypothesis).signs(trace.turns[boards])
    return Feedback(
        rows=trace.rows, row=boards, target=targets, item=trace.positions.take(boards), score=trace.score
    )


class GameCritic(Critic, base=True):
    """A critic that gives training values to boards."""

    needs: ClassVar[tuple[type, ...]] = (GameFeatures, Model)
    score_meaning = (
        "the agent's wins plus half the draws, as a fraction of the games. "
        "When it plays both sides, the wins are the first player's"
    )

    def picture(self, item: Any, title: str) -> Picture:
        """A board with a title that says who is to move, or how the game ended."""
        game: Game = self.context.task
        position = game.position(item)
        state = game.result(position) or f"To move: {game.players[game.turn(position)]}"
        return replace(game.picture(position), title=f"{title}. {state}")

    def move_at(self, trace: GameTrace, board: int) -> str:
        """The move that was made on one of a trace's boards, as players write it."""
        game = self.context.task
        return str(game.write_move(game.moves(game.position(trace.positions[board]))[trace.moves[board]]))

    def viewpoint(self, feedback: Feedback, example: int, hypothesis: Hypothesis) -> int:
        """The player to whom an example's value and target belong."""
        game = self.context.task
        return 0 if features_of(hypothesis).fixed_view else game.turn(game.position(feedback.item[example]))

    def target_table(
        self,
        trace: GameTrace,
        feedback: Feedback,
        example: int,
        hypothesis: Hypothesis,
        source: str,
        terms: Sequence[tuple[str, float]] = (),
    ) -> Table:
        """An example's present value beside its target, which is `source` and the sum of any `terms`."""
        players = self.context.task.players
        whose = players[self.viewpoint(feedback, example, hypothesis)]
        value = float(hypothesis.predict(feedback.rows.take([feedback.row[example]]))[0, 0])
        target = (f"V_train(b) = {source}", float(feedback.target[example]))
        scorer = players[0] if (trace.sides == BOTH).all() else "the agent"
        games = "this game" if trace.episodes == 1 else f"these {trace.episodes:,} games"
        note = (
            "V is the hypothesis, as it was before this batch. A win is worth 100, a draw 0 and a loss -100."
        )
        if trace.steps > trace.episodes:  # they are games, and not single moves
            note += f" In {games}, {scorer} scored {feedback.score:.0%}."
        return Table("The training value", ("", f"value to {whose}"), [("V(b)", value), *terms, target], note)
