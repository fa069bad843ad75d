"""Where the 32 squares lie, on the board and in a bitboard.

Black starts at the top and moves first. Bits 8, 17 and 26 are no squares: with those gaps, a step
down the board always adds 4 or 5, and a step off its side lands in a gap.

       squares              bits
     1   2   3   4        0   1   2   3
   5   6   7   8        4   5   6   7
     9  10  11  12        9  10  11  12
  13  14  15  16       13  14  15  16
    17  18  19  20       18  19  20  21
  21  22  23  24       22  23  24  25
    25  26  27  28       27  28  29  30
  29  30  31  32       31  32  33  34

Kernels see the board from the side to move: for Red it is turned round, so bit b is at 34 - b.
"""

from collections.abc import Iterable

SQUARES = range(1, 33)
LAST_BIT = 34
DRAW_PLIES = 80  # without a capture or a man's move

# A move's tag: origin and destination bits; then, for a capture, a 1 followed by each jump's direction.
BIT_FIELD = 6
ROUTE_SHIFT = 2 * BIT_FIELD
STEPS = (4, 5, -4, -5)  # men take the first two


def bit_of(square: int) -> int:
    """A square's bit, as Black sees the board."""
    return square - 1 + (square - 1) // 8


def square_of(bit: int) -> int:
    """The reverse of `bit_of`."""
    return bit + 1 - bit // 9


BITS = {square: 1 << bit_of(square) for square in SQUARES}


def mask(squares: Iterable[int]) -> int:
    """The bitboard of some squares."""
    return sum(BITS[square] for square in squares)


def squares_in(bitboard: int) -> list[int]:
    """The reverse of `mask`."""
    return [square for square, bit in BITS.items() if bitboard & bit]


def turned(bitboard: int) -> int:
    """A bitboard as the other side sees it."""
    return int(f"{bitboard:0{LAST_BIT + 1}b}"[::-1], 2)


def row_and_column(square: int) -> tuple[int, int]:
    """A square's place in the diagram, counted from the top left."""
    row, place = divmod(square - 1, 4)
    return row, 2 * place + 1 - row % 2


BOARD = mask(SQUARES)
HOME_ROW = mask(range(1, 5))
FAR_ROW = mask(range(29, 33))
