"""Minimax as in the textbook. It is slow, but alpha-beta must find the same values."""

from collections.abc import Callable
from typing import Any

from fourfold import Floats, Hypothesis, Indices, InputError
from fourfold_games.game import Game, Position
from fourfold_games.search.element import LookAhead
from fourfold_games.search.player import Evaluation, Player
from fourfold_games.trace import WIN


def minimax(
    game: Game, position: Position, depth: int, V: Callable[[Position], float], extend: bool
) -> float:
    """A position's value to the player to move, looking `depth` plies ahead and then trusting V."""
    outcome = game.outcome(position)
    if outcome is not None:
        return WIN * outcome
    if depth <= 0 and not (extend and game.is_forced(position)):
        return V(position)
    # What is good for the opponent is just as bad for us, so their value changes sign.
    children = [game.play(position, move) for move in game.moves(position)]
    return max(-minimax(game, child, depth - 1, V, extend) for child in children)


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
