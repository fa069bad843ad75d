"""Sets of squares as the bits of one integer. squares.py says which bit is which square."""

from typing import NamedTuple

from fourfold import helper
from fourfold_checkers.board.squares import BOARD
from fourfold_games import Words


class Side(NamedTuple):
    """One player's pieces."""

    pieces: int  # men and kings
    kings: int
    plays_down: bool  # whether its men move down the board


@helper
def sides(position: Words) -> tuple[Side, Side]:
    """The player to move, who always plays down the board, and the other."""
    mover, other, kings, _ = position
    return Side(mover, mover & kings, True), Side(other, other & kings, False)


@helper
def count(squares: int) -> int:
    """How many squares are in a set. The compiler turns this loop into one instruction."""
    total = 0
    while squares:
        squares &= squares - 1  # removes the lowest bit
        total += 1
    return total


@helper
def down(pieces: int) -> int:
    """The squares one step down the board from these."""
    return (pieces << 4 | pieces << 5) & BOARD


@helper
def up(pieces: int) -> int:
    """The squares one step up the board from these."""
    return (pieces >> 4 | pieces >> 5) & BOARD


@helper
def threatened(side: Side, by: Side) -> int:
    """The pieces of a side that the other could take in one turn, by any number of jumps."""
    prey, empty, taken = side.pieces, BOARD & ~(side.pieces | by.pieces), 0
    men, kings = by.pieces & ~by.kings, by.kings
    while True:  # `men` and `kings` grow to hold all the squares that they can jump to
        going_down, going_up = (men | kings, kings) if by.plays_down else (kings, men | kings)
        down4, down5 = going_down << 4 & prey & empty >> 4, going_down << 5 & prey & empty >> 5
        up4, up5 = going_up >> 4 & prey & empty << 4, going_up >> 5 & prey & empty << 5
        if not (down4 | down5 | up4 | up5):
            return taken
        taken |= down4 | down5 | up4 | up5
        before = men, kings
        if by.plays_down:
            men |= (men << 4 & down4) << 4 | (men << 5 & down5) << 5
        else:
            men |= (men >> 4 & up4) >> 4 | (men >> 5 & up5) >> 5
        kings |= (kings << 4 & down4) << 4 | (kings << 5 & down5) << 5
        kings |= (kings >> 4 & up4) >> 4 | (kings >> 5 & up5) >> 5
        if (men, kings) == before:
            return taken
