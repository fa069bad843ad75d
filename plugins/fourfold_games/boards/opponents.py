"""A fixed opponent for any board game."""

import numpy as np

from fourfold import InputError
from fourfold_games.boards.game import BoardGame
from fourfold_games.matches.opponents import SearchingOpponent
from fourfold_games.search.player import Evaluation


class PieceCount(SearchingOpponent):
    """Adds up the numbers on a `BoardGame`'s board, and searches as the agent does."""

    squares: list[list[float]] | None = None
    """What a piece is worth on each square, row by row. By default, 1 everywhere."""

    def setup(self, task: BoardGame) -> None:
        from fourfold_games.boards.kernels import compile_piece_count

        rows, columns = np.atleast_2d(task.start().board).shape
        squares = self.squares or [[1.0] * columns] * rows
        if list(map(len, squares)) != [columns] * rows:
            raise InputError("this does not fit the board", f"Give {rows} rows of {columns}.", key="squares")
        worth = tuple(np.ravel(squares).tolist())
        self.evaluation = Evaluation.by_one_number(compile_piece_count(task.items([]).dtype, worth))
