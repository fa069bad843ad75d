"""A compiled game's store of positions, and the signatures that let one compiled search serve all games."""

from typing import Any, TypeAlias

import numpy as np
from numba import from_dtype, types

from fourfold import Floats, Indices
from fourfold.kernels import MODEL, OUT_FLOATS, OUT_INDICES, OUT_INTS, helper, kernel
from fourfold_games.game import WORDS, Words

Store: TypeAlias = Any  # an array of WORDS or, for a game in plain Python, of its own objects

OUT_STORE = from_dtype(WORDS)[::1]
STORE = OUT_STORE.copy(readonly=True)

# expand(store, slot, first, tags) saves the children from slot `first` on, and returns how many there are.
# Beside each it writes a tag, whose low 12 bits should be the same for the same move in other positions.
EXPAND = types.int64(OUT_STORE, types.int64, types.int64, OUT_INTS)
# status(store, slot) is QUIET, FORCED, WON, LOST or DRAWN, for the player to move.
STATUS = types.int64(STORE, types.int64)
# features(store, slot, indices, values) writes one sparse row, and returns its length.
FEATURES = types.int64(STORE, types.int64, OUT_INDICES, OUT_FLOATS)
KEY = types.int64(STORE, types.int64, types.boolean)

SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 divided by the golden ratio


@helper
def load(store: Store, slot: int) -> Words:
    """The four words of a position."""
    position = store[np.uint64(slot)]  # unsigned: no test for a negative index
    return position["word0"], position["word1"], position["word2"], position["word3"]


@helper
def save(store: Store, slot: int, word0: int, word1: int, word2: int, word3: int) -> None:
    """Put a position into a slot."""
    position = store[np.uint64(slot)]
    position["word0"], position["word1"], position["word2"], position["word3"] = word0, word1, word2, word3


@kernel(KEY, allocates=False)
def key(store: Store, slot: int, with_count: bool) -> int:
    """A hash of a position."""
    word0, word1, word2, word3 = load(store, slot)
    mixed = np.uint64(0)
    for word in (word0, word1, word2, word3 if with_count else word3 & 1):
        mixed = (mixed + SCRAMBLER ^ np.uint64(word)) * SCRAMBLER
        mixed = (mixed ^ mixed >> np.uint64(32)) * SCRAMBLER
        mixed ^= mixed >> np.uint64(29)
    return np.int64(mixed >> np.uint64(1))  # type: ignore[return-value]


@kernel(MODEL, allocates=False)
def first_feature(_: Floats, __: Floats, ___: Indices, values: Floats, count: int, out: Floats) -> None:
    """The model of a player that counts material."""
    out[0] = values[0]
