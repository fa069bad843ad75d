"""The rules. A board is nine characters, and a move is a square's number:

1 2 3
4 5 6
7 8 9
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from fourfold import Exhibit, Hypothesis, InputError, Picture
from fourfold_games import Game
from fourfold_tictactoe.picture import draw_board
from fourfold_tictactoe.truth import beside_the_truth, solve

EMPTY = "."
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class TicTacToe(Game):
    """Three in a row. A position is written by rows, as in X.O/.X./..., and a move is 1 to 9."""

    players = ("X", "O")
    most_moves = longest = 9

    def start(self) -> str:
        return EMPTY * 9

    def turn(self, position: str) -> int:
        return position.count("X") - position.count("O")

    def moves(self, position: str) -> list[int]:
        return [square for square, mark in enumerate(position, 1) if mark == EMPTY]

    def play(self, position: str, move: int) -> str:
        return position[: move - 1] + self.players[self.turn(position)] + position[move:]

    def outcome(self, position: str) -> int | None:
        for a, b, c in LINES:
            if position[a] == position[b] == position[c] != EMPTY:
                return -1  # the player who has just moved made the line
        return None if EMPTY in position else 0

    # The rest is optional: a smaller table, a notation, a picture, and more to show.

    def symmetries(self, position: str) -> Iterator[str]:
        for _ in range(4):
            position = position[6::-3] + position[7::-3] + position[8::-3]  # a quarter turn
            yield from (position, position[6:] + position[3:6] + position[:3])

    def write(self, position: str) -> str:
        return f"{position[:3]}/{position[3:6]}/{position[6:]}"

    def read(self, text: str) -> str:
        position = re.sub(r"[-_]", EMPTY, re.sub(r"""[\s/|,;"']""", "", text)).upper()
        if not re.fullmatch("[XO.]{9}", position):
            raise InputError("this is not a position", "Write nine squares by rows, as in X.O/.X./...")
        if position not in solve(self):
            raise InputError("no game reaches this position", "X moves first, and play stops at a line.")
        return position

    def result(self, position: str) -> str | None:
        return "A draw, as the board is full" if self.outcome(position) == 0 else super().result(position)

    def picture(self, position: str) -> Picture:
        return draw_board(position)

    def exhibits(self, performer: Any, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        yield from beside_the_truth(self, hypothesis)
        yield from super().exhibits(performer, hypothesis)
