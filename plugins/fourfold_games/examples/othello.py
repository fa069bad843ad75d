"""Othello: the model of a board game whose rules are written once. Black is 1, and White is -1."""

import numpy as np

from fourfold_games.boards.game import BoardGame, Cells

DIRECTIONS = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))


def flips(board: Cells, player: int, row: int, column: int, down: int, across: int) -> int:
    """How many discs a new one on this square would turn over, in one direction."""
    count, r, c = 0, row + down, column + across
    while 0 <= r < 8 and 0 <= c < 8 and board[r, c] == -player:
        count, r, c = count + 1, r + down, c + across
    return count if 0 <= r < 8 and 0 <= c < 8 and board[r, c] == player else 0


def is_legal(board: Cells, player: int, row: int, column: int) -> bool:
    if board[row, column] == 0:
        for down, across in DIRECTIONS:
            if flips(board, player, row, column, down, across):
                return True
    return False


class Othello(BoardGame):
    """Place a disc so that it traps a line of the other colour, which turns over. The most discs win."""

    players = ("Black", "White")

    def first_board(self) -> Cells:
        board = np.zeros((8, 8), int)
        board[3:5, 3:5] = [[-1, 1], [1, -1]]
        return board

    @staticmethod
    def legal_moves(board: Cells, player: int) -> list[tuple[int, int]]:
        return [
            (row, column) for row in range(8) for column in range(8) if is_legal(board, player, row, column)
        ]

    @staticmethod
    def make_move(board: Cells, player: int, move: tuple[int, int]) -> None:
        row, column = move
        for down, across in DIRECTIONS:
            for step in range(1, flips(board, player, row, column, down, across) + 1):
                board[row + step * down, column + step * across] = player
        board[row, column] = player

    @staticmethod
    def winner(board: Cells, player: int) -> int | None:
        for row in range(8):
            for column in range(8):
                if is_legal(board, player, row, column) or is_legal(board, -player, row, column):
                    return None
        return int(np.sign(board.sum()))
