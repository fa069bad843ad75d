"""Features that count pieces, compiled: Mitchell's, and those of the `material` opponent."""

from fourfold import Floats, Indices
from fourfold.kernels import helper, kernel
from fourfold_checkers.board.bits import count_bits
from fourfold_checkers.board.rules import threatened
from fourfold_checkers.board.squares import BOARD
from fourfold_games.kernels import FEATURES, Store, load

KING_WORTH = 1.5  # in men


@kernel(FEATURES, allocates=False)
def material(store: Store, slot: int, indices: Indices, values: Floats) -> int:
    """The mover's lead in men."""
    mover, other, kings, _ = load(store, slot)
    pieces = count_bits(mover) - count_bits(other)
    crowns = count_bits(mover & kings) - count_bits(other & kings)
    values[0] = pieces + (KING_WORTH - 1) * crowns
    return 1


@helper
def mitchell_row(store: Store, slot: int, indices: Indices, values: Floats, swap: int) -> int:
    """1, bp, rp, bk, rk, bt, rt, with the mover as "black" unless `swap` is 1."""
    mover, other, kings, _ = load(store, slot)
    empty = BOARD & ~(mover | other)
    values[0] = 1.0
    values[1 + swap], values[2 - swap] = count_bits(mover), count_bits(other)
    values[3 + swap], values[4 - swap] = count_bits(mover & kings), count_bits(other & kings)
    values[5 + swap] = count_bits(threatened(mover & ~kings, 0, mover & kings, other, empty))
    values[6 - swap] = count_bits(threatened(0, other & ~kings, other & kings, mover, empty))
    for feature in range(7):
        indices[feature] = feature
    return 7


@kernel(FEATURES, allocates=False)
def mitchell_for_mover(store: Store, slot: int, indices: Indices, values: Floats) -> int:
    return mitchell_row(store, slot, indices, values, 0)


@kernel(FEATURES, allocates=False)
def mitchell_for_black(store: Store, slot: int, indices: Indices, values: Floats) -> int:
    return mitchell_row(store, slot, indices, values, load(store, slot)[3] & 1)
