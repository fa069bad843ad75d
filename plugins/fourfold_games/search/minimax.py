"""Minimax as in the textbook. It is slow, but alpha-beta must find the same values.

Every value is to the player to move, so one function is both MAX-VALUE and MIN-VALUE (negamax).
With `extend`, the search goes on past its depth while moves are forced.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from fourfold import Floats, Hypothesis, Indices, InputError
from fourfold_games.game import Game, Position
from fourfold_games.search.element import LookAhead
from fourfold_games.search.player import Evaluation, Player
from fourfold_games.trace import WIN


# --8<-- [start:rule]
def minimax(
    game: Game, position: Position, depth: int, V: Callable[[Position], float], extend: bool
) -> float:
    """A position's value to the player to move, looking `depth` plies ahead and then trusting V."""
    outcome = game.outcome(position)
    if outcome is not None:
        return WIN * outcome
    chances = game.chances(position)  # None, unless dice make the next move
    if depth <= 0 and not (extend and (chances is not None or game.is_forced(position))):
        return V(position)
    depth_left = depth - 1 if chances is None else depth  # a roll of the dice is not a ply
    values = []
    for move in game.moves(position):
        child = game.play(position, move)
        value = minimax(game, child, depth_left, V, extend)
        values.append(value if game.turn(child) == game.turn(position) else -value)  # their gain is our loss
    return max(values) if chances is None else float(np.dot(chances, values))
    # --8<-- [end:rule]


class Minimax(LookAhead):
    """Plays the move that plain minimax finds best. It is there to be read: `search` is far faster."""

    def player(self, hypothesis: Hypothesis) -> Player:
        return MinimaxPlayer.of(hypothesis, depth=self.depth, extend=self.extend)


class MinimaxPlayer(Player):
    """The engine tries each move, and `minimax` gives the value of the position that follows."""

    def for_engine(self, game: Game) -> Player:
        if self.seconds:
            raise InputError("minimax cannot search against the clock", "Give a depth, or use `search`.")

        def V(position: Position) -> float:
            return self.evaluation.value(game, position)

        def value(store: Any, slot: int, indices: Indices, values: Floats) -> int:
            values[0] = minimax(game, game.position(store[slot]), self.depth - 1, V, self.extend)
            return 1

        return Player(Evaluation.by_one_number(value), depth=min(self.depth, 1))
