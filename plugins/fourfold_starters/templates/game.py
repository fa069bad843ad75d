"""A board game. Put your own rules in place of these: they are compiled for you."""

import numpy as np

from fourfold import Count
from fourfold_games import BoardGame, Cells

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # across, down, and the two diagonals


def begins_line(board: Cells, player: int, row: int, column: int, down: int, across: int) -> bool:
    """Whether a player has four in a row from this square on. The rules may call any plain function."""
    for step in range(4):
        r, c = row + step * down, column + step * across
        if not (0 <= r < len(board) and 0 <= c < len(board) and board[r, c] == player):
            return False
    return True


class Starter(BoardGame):
    """The players take turns to mark an empty square. Four in a row wins."""

    name = "starter"

    side: Count = 5
    """How many squares are along each side of the board."""

    def first_board(self) -> Cells:
        """A cell holds 1 for the first player, -1 for the second, or 0."""
        return np.zeros((self.side, self.side), int)

    @staticmethod
    def legal_moves(board: Cells, player: int) -> list[tuple[int, int]]:
        """`player` is the one to move: 1 or -1."""
        return [(row, column) for row, column in np.ndindex(board.shape) if board[row, column] == 0]

    @staticmethod
    def make_move(board: Cells, player: int, move: tuple[int, int]) -> None:
        """Change the board, which is a copy."""
        board[move] = player

    @staticmethod
    def winner(board: Cells, player: int) -> int | None:
        """1 or -1 for the player who has won, 0 for a draw, or None if play goes on."""
        for row, column in np.ndindex(board.shape):
            for down, across in DIRECTIONS:
                if begins_line(board, -player, row, column, down, across):
                    return -player
        return 0 if board.all() else None
