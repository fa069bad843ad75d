"""Connect Four, on a board of 6 rows and 7 columns. A cell holds 1 for X, -1 for O, or 0."""

import numpy as np

from fourfold_games import BoardFeatures, BoardGame, Cells

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # across, down, and the two diagonals
LINES = np.array(  # the rows and columns of the 69 lines of four squares
    [
        [(row + step * down, column + step * across) for step in range(4)]
        for row in range(6)
        for column in range(7)
        for down, across in DIRECTIONS
        if row + 3 * down < 6 and 0 <= column + 3 * across < 7
    ]
)


def discs(board: Cells, line: int, player: int) -> int:
    """How many of a player's discs are in one of the lines."""
    count = 0
    for step in range(4):
        count += board[LINES[line, step, 0], LINES[line, step, 1]] == player
    return count


class ConnectFour(BoardGame):
    """Drop discs into seven columns. Four in a row wins."""

    def first_board(self) -> Cells:
        return np.zeros((6, 7), int)

    @staticmethod
    def legal_moves(board: Cells, player: int) -> list[int]:
        return [column for column in range(7) if board[0, column] == 0]

    @staticmethod
    def make_move(board: Cells, player: int, move: int) -> None:
        row = 5
        while board[row, move] != 0:
            row -= 1
        board[row, move] = player

    @staticmethod
    def winner(board: Cells, player: int) -> int | None:
        for line in range(len(LINES)):
            if discs(board, line, -player) == 4:  # only the player who has just moved can have won
                return -player
        return 0 if board[0].all() else None


class Fours(BoardFeatures):
    """For each player, how many lines hold 1, 2 and 3 of their discs, and none of the other's."""

    needs = (ConnectFour,)
    names = ("bias", "my 1s", "my 2s", "my 3s", "their 1s", "their 2s", "their 3s")

    @staticmethod
    def describe(board: Cells, player: int) -> list[float]:
        row = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
        for line in range(len(LINES)):
            mine, theirs = discs(board, line, player), discs(board, line, -player)
            if 0 < mine < 4 and theirs == 0:
                row[mine] += 1
            if 0 < theirs < 4 and mine == 0:
                row[3 + theirs] += 1
        return row
