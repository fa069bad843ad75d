"""Small loops over positions: feature rows and random openings."""

from collections.abc import Callable

from numba import types

from fourfold import Floats, Indices, Ints
from fourfold.kernels import INTS, OUT_FLOATS, OUT_INDICES, OUT_INTS, below, kernel, reseed
from fourfold_games.kernels.positions import EXPAND, FEATURES, OUT_STORE, STATUS, STORE, Store
from fourfold_games.trace import WON

Function = Callable[..., int]
pointer = types.FunctionType


@kernel(types.void(pointer(FEATURES), STORE, OUT_INTS, OUT_INDICES, OUT_FLOATS), allocates=False)
def fill_rows(features: Function, positions: Store, starts: Ints, indices: Indices, values: Floats) -> None:
    """The CSR arrays of the positions' rows."""
    for slot in range(len(positions)):
        start = starts[slot]
        starts[slot + 1] = start + features(positions, slot, indices[start:], values[start:])


@kernel(
    types.void(pointer(EXPAND), pointer(STATUS), OUT_STORE, INTS, INTS, OUT_STORE, OUT_INTS, OUT_INTS),
    allocates=False,
)
def wander(
    expand: Function,
    status: Function,
    positions: Store,
    plies: Ints,
    seeds: Ints,
    store: Store,
    tags: Ints,
    stream: Ints,
) -> None:
    """Advance each position by its number of random plies, stopping short of the game's end."""
    for i in range(len(positions)):
        reseed(stream, seeds[i])
        store[0] = positions[i]
        for _ in range(plies[i]):
            child = 1 + below(stream, expand(store, 0, 1, tags))
            if status(store, child) >= WON:
                break
            store[0] = store[child]
        positions[i] = store[0]
