"""Connect Four in plain Python. A player's discs are one integer: bit 7 × column + row, from the bottom."""

from typing import NamedTuple

from fourfold import Picture
from fourfold_games import Game, GameFeatures

COLUMNS = tuple(0b111111 << 7 * column for column in range(7))  # each has a spare bit on top
BOARD = sum(COLUMNS)
BOTTOM = BOARD & ~(BOARD << 1)
STEPS = (1, 7, 6, 8)  # up, across, and the two diagonals
FOURS = [sum(1 << square + i * step for i in range(4)) for square in range(49) for step in STEPS]
LINES = tuple(four for four in FOURS if four & BOARD == four)  # the 69 that are on the board


class Board(NamedTuple):
    mine: int  # the discs of the player to move
    theirs: int


def playable(mine: int, theirs: int) -> int:
    """The lowest empty square of each column."""
    return ((mine | theirs) + BOTTOM) & BOARD


def has_four(discs: int) -> bool:
    for step in STEPS:
        pairs = discs & discs >> step
        if pairs & pairs >> 2 * step:
            return True
    return False


class ConnectFour(Game):
    """Drop discs into seven columns. Four in a row wins."""

    players = ("X", "O")
    most_moves, longest = 7, 42

    def start(self) -> Board:
        return Board(0, 0)

    def turn(self, position: Board) -> int:
        return (position.mine | position.theirs).bit_count() % 2

    def moves(self, position: Board) -> list[int]:
        return [number for number, column in enumerate(COLUMNS, 1) if column & playable(*position)]

    def play(self, position: Board, move: int) -> Board:
        return Board(position.theirs, position.mine | playable(*position) & COLUMNS[move - 1])

    def outcome(self, position: Board) -> int | None:
        return -1 if has_four(position.theirs) else None if playable(*position) else 0

    def picture(self, position: Board) -> Picture:
        x, o = reversed(position) if self.turn(position) else position
        marks = ["X" if x >> square & 1 else "O" if o >> square & 1 else "." for square in range(49)]
        return Picture("\n".join([*(" ".join(marks[row::7]) for row in range(5, -1, -1)), "1 2 3 4 5 6 7"]))


class Fours(GameFeatures):
    """For each player, the open lines with 1, 2 and 3 discs, and the 3s that one move completes."""

    needs = (ConnectFour,)
    names = ("bias", *(f"{who} {what}" for who in ("my", "their") for what in ("1s", "2s", "3s", "ready")))

    def extract(self, position: Board) -> list[float]:
        row, free = [1.0] + [0.0] * 8, playable(*position)
        for first, own, other in ((0, *position), (4, *reversed(position))):
            for line in LINES:
                if line & own and not line & other:
                    discs = (line & own).bit_count()
                    row[first + (4 if discs == 3 and line & free else discs)] += 1
        return row
