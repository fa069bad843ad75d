"""N-tuple features: a lookup table for each small group of squares."""

import math
from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import InputError
from fourfold_games.boards.game import BoardGame
from fourfold_games.boards.picture import square_name
from fourfold_games.features import GameFeatures

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # across, down, and the two diagonals
MOST_FEATURES = 50_000_000


class NTuples(GameFeatures):
    """One feature for each way to fill each straight line of squares, on any `BoardGame`'s board.

    Each player to move has features of their own, so the game need not be the same for both.
    """

    length: Annotated[int, Field(ge=1, le=12)] = 4
    """How many squares are in a line, or as many as the board has room for."""

    def setup(self, task: BoardGame) -> None:
        if not task.pieces:
            raise InputError(f"{task} has no `pieces` to look up", "Write `BoardFeatures` for it.")
        rows, self._columns = np.atleast_2d(task.start().board).shape
        steps = range(min(self.length, max(rows, self._columns)))
        lines = (
            [(row + step * down, column + step * across) for step in steps]
            for down, across in DIRECTIONS
            for row, column in np.ndindex(rows, self._columns)
        )
        on_board = (line for line in lines if line[-1][0] < rows and 0 <= line[-1][1] < self._columns)
        self._tuples = tuple(
            dict.fromkeys(tuple(r * self._columns + c for r, c in line) for line in on_board)
        )
        self._lowest, self._kinds = min(task.pieces), max(task.pieces) - min(task.pieces) + 1
        self._shape = (2, len(self._tuples), *[self._kinds] * len(steps))  # player, line, and its contents
        if self.width > MOST_FEATURES:
            raise InputError(f"this makes {self.width:,} features", "Use shorter lines.", key="length")

    @property
    def width(self) -> int:
        return math.prod(self._shape)

    @property
    def most(self) -> int:
        return len(self._tuples)

    @property
    def note(self) -> str:
        return (
            "A feature is 1 if a line of squares holds just these pieces. Values are to the player to move."
        )

    def name_of(self, feature: int) -> str:
        game = self.context.task
        turn, number, *digits = map(int, np.unravel_index(feature, self._shape))
        first, last = (square_name(*divmod(self._tuples[number][end], self._columns)) for end in (0, -1))
        contents = "".join(game.pieces.get(digit + self._lowest, "?") for digit in digits)
        return f"{first}-{last} {contents}, {game.players[turn]} to move"

    def kernel(self) -> Callable[..., Any]:
        from fourfold_games.boards.kernels import compile_n_tuples

        return compile_n_tuples(self.context.task.items([]).dtype, self._tuples, self._lowest, self._kinds)
