"""A game and its features, in plain Python. Put your own rules in place of these."""

from typing import NamedTuple

from fourfold import Count
from fourfold_games import Game, GameFeatures


class Position(NamedTuple):
    """Any immutable value will do."""

    left: int
    turn: int


class Starter(Game):
    """The players take 1, 2 or 3 counters in turn. Whoever takes the last one wins."""

    name = "starter"

    counters: Count = 21
    """How many there are at the start."""

    def start(self) -> Position:
        return Position(self.counters, 0)

    def turn(self, position: Position) -> int:
        return position.turn

    def moves(self, position: Position) -> list[int]:
        return [take for take in (1, 2, 3) if take <= position.left]

    def play(self, position: Position, move: int) -> Position:
        return Position(position.left - move, 1 - position.turn)

    def outcome(self, position: Position) -> int | None:
        """For the player to move: 1 for a win, 0 for a draw, -1 for a loss, or None if play goes on."""
        return None if position.left else -1


class StarterFeatures(GameFeatures):
    """What remains when the counters are put in fours. A small game can use `one-hot-positions`."""

    name = "starter-features"
    needs = (Starter,)
    names = ("remainder 0", "remainder 1", "remainder 2", "remainder 3")

    def extract(self, position: Position) -> list[float]:
        """The position as the player to move sees it."""
        return [position.left % 4 == remainder for remainder in range(4)]
