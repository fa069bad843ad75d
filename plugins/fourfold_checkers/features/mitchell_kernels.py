"""Compiles `mitchell` for the search."""

from fourfold import Floats, Indices
from fourfold.kernels import helper, kernel
from fourfold_checkers.board.bitboards import sides
from fourfold_checkers.features.mitchell import mitchell
from fourfold_games.kernels import FEATURES, Store, load


@helper
def write_row(row: tuple[int, ...], indices: Indices, values: Floats) -> int:
    for feature in range(len(row)):
        indices[feature], values[feature] = feature, row[feature]
    return len(row)


@kernel(FEATURES, allocates=False)
def for_mover(store: Store, slot: int, indices: Indices, values: Floats) -> int:
    mover, other = sides(load(store, slot))
    return write_row(mitchell(mover, other), indices, values)


@kernel(FEATURES, allocates=False)
def for_black(store: Store, slot: int, indices: Indices, values: Floats) -> int:
    (mover, other), red_to_move = sides(load(store, slot)), load(store, slot)[3] & 1
    return write_row(mitchell(other, mover) if red_to_move else mitchell(mover, other), indices, values)
