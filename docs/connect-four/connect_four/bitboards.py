"""Connect Four on bitboards. A player's discs are one integer: bit 7 × column + row, from the bottom."""

from collections.abc import Callable
from typing import NamedTuple

from fourfold import helper
from fourfold_games import CompiledGame, GameFeatures, Words

COLUMNS = tuple(0b111111 << 7 * column for column in range(7))  # each has a spare bit on top
BOARD = sum(COLUMNS)
BOTTOM = BOARD & ~(BOARD << 1)
STEPS = (1, 7, 6, 8)  # up, across, and the two diagonals
FOURS = [sum(1 << square + i * step for i in range(4)) for square in range(49) for step in STEPS]
LINES = tuple(four for four in FOURS if four & BOARD == four)  # the 69 that are on the board


class Discs(NamedTuple):
    mine: int  # those of the player to move
    theirs: int


@helper
def playable(mine: int, theirs: int) -> int:
    """The lowest empty square of each column."""
    return ((mine | theirs) + BOTTOM) & BOARD


@helper
def has_four(discs: int) -> bool:
    for step in STEPS:
        pairs = discs & discs >> step
        if pairs & pairs >> 2 * step:
            return True
    return False


class BitboardConnectFour(CompiledGame):
    """Connect Four, on bitboards."""

    players = ("X", "O")
    most_moves, longest = 7, 42

    def start(self) -> Discs:
        return Discs(0, 0)

    def turn(self, position: Discs) -> int:
        return (position.mine | position.theirs).bit_count() % 2

    def moves(self, position: Discs) -> list[int]:
        return [number for number, column in enumerate(COLUMNS, 1) if column & playable(*position)]

    def play(self, position: Discs, move: int) -> Discs:
        return Discs(position.theirs, position.mine | playable(*position) & COLUMNS[move - 1])

    def outcome(self, position: Discs) -> int | None:
        return -1 if has_four(position.theirs) else None if playable(*position) else 0

    def to_words(self, position: Discs) -> Words:
        return position.mine, position.theirs, 0, self.turn(position)

    def from_words(self, words: Words) -> Discs:
        return Discs(words[0], words[1])

    def kernels(self) -> tuple[Callable[..., int], Callable[..., int]]:
        from connect_four.bitboard_kernels import expand, status

        return expand, status


class BitboardFours(GameFeatures):
    """For each player, how many lines hold 1, 2 and 3 of their discs, and none of the other's."""

    needs = (BitboardConnectFour,)
    names = ("bias", "my 1s", "my 2s", "my 3s", "their 1s", "their 2s", "their 3s")

    def kernel(self) -> Callable[..., int]:
        from connect_four.bitboard_kernels import fours

        return fours
