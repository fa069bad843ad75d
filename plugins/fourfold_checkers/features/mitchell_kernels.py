"""Compiles `mitchell` for the search, which calls it on a position in its store."""

from collections.abc import Callable
from functools import cache

from fourfold import Floats, Indices
from fourfold.kernels import helper, kernel
from fourfold_checkers.board.bitboards import Side, sides
from fourfold_games.kernels import FEATURES, Store, load


@helper
def write_row(row: tuple[int, ...], indices: Indices, values: Floats) -> int:
    for feature in range(len(row)):
        indices[feature], values[feature] = feature, row[feature]
    return len(row)


@cache
def compiled(mitchell: Callable[[Side, Side], tuple[int, ...]], fixed_view: bool) -> Callable[..., int]:
    """The kernel that passes Black and Red or, without a fixed view, the player to move and the other."""

    def for_mover(store: Store, slot: int, indices: Indices, values: Floats) -> int:
        mover, other = sides(load(store, slot))
        return write_row(mitchell(mover, other), indices, values)

    def for_black(store: Store, slot: int, indices: Indices, values: Floats) -> int:
        (mover, other), red_to_move = sides(load(store, slot)), load(store, slot)[3] & 1
        return write_row(mitchell(other, mover) if red_to_move else mitchell(mover, other), indices, values)

    return kernel(FEATURES, allocates=False)(for_black if fixed_view else for_mover)
