"""Perft, the test of a move generator. It has a file of its own, so that a run need not compile it."""

from collections.abc import Callable

from numba import types

from fourfold import Ints
from fourfold.kernels import OUT_INTS, kernel
from fourfold_games.kernels.positions import EXPAND, OUT_STORE, Store

Function = Callable[..., int]
pointer = types.FunctionType


@kernel(types.int64(pointer(EXPAND), types.int64, OUT_STORE, OUT_INTS, OUT_INTS, OUT_INTS), allocates=False)
def count_paths(expand: Function, depth: int, store: Store, tags: Ints, following: Ints, stop: Ints) -> int:
    """The number of move sequences of `depth` plies from slot 0. Each ply's slots end at `stop[ply]`."""
    total, ply = 0, 0
    following[0], stop[0] = 0, 1
    while ply >= 0:
        if following[ply] == stop[ply]:
            ply -= 1
            continue
        count = expand(store, following[ply], stop[ply], tags)
        following[ply] += 1
        if ply == depth - 1:
            total += count
        else:
            ply += 1
            following[ply], stop[ply] = stop[ply - 1], stop[ply - 1] + count
    return total
