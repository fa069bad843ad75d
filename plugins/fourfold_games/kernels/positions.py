"""A compiled game's store of positions, and the signatures that let one compiled search serve all games."""

from typing import Any, TypeAlias

import numpy as np

from fourfold import Floats, Indices
from fourfold.kernels import MODEL, helper, kernel
from fourfold_games.kernels.stores import signatures
from fourfold_games.rules import WORDS, Words

Store: TypeAlias = Any
"""An array of WORDS, of boards or, for a game in plain Python, of its own objects."""

ON_WORDS = signatures(WORDS)

# expand(store, slot, first, tags) saves the children from slot `first` on, and returns how many there are.
# Beside each it writes a tag, whose low 12 bits should be the same for the same move in other positions.
EXPAND = ON_WORDS.expand
"""The signature of the kernel that writes the positions after each legal move."""
# status(store, slot) is QUIET, FORCED, WON, LOST or DRAWN, for the player to move.
STATUS = ON_WORDS.status
"""The signature of the kernel that gives a position's status, such as `QUIET` or `WON`."""
# features(store, slot, indices, values) writes one sparse row, and returns its length.
FEATURES = ON_WORDS.features
"""The signature of the kernel that writes a position's features."""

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


@helper
def mix(mixed: Any, number: int) -> Any:
    """A hash with one more number stirred into it."""
    mixed = (mixed + SCRAMBLER ^ np.uint64(number)) * SCRAMBLER
    mixed = (mixed ^ mixed >> np.uint64(32)) * SCRAMBLER
    return mixed ^ mixed >> np.uint64(29)


@kernel(ON_WORDS.key, allocates=False)
def key(store: Store, slot: int, with_count: bool) -> int:
    """A hash of a position."""
    word0, word1, word2, word3 = load(store, slot)
    mixed = np.uint64(0)
    for word in (word0, word1, word2, word3 if with_count else word3 & 1):
        mixed = mix(mixed, word)
    return np.int64(mixed >> np.uint64(1))  # type: ignore[return-value]


@kernel(STATUS, allocates=False)
def turn(store: Store, slot: int) -> int:
    return load(store, slot)[3] & 1


@kernel(ON_WORDS.chances, allocates=False)
def no_chances(store: Store, slot: int, first: int, chances: Floats) -> None:
    """A game on words has no dice, but the search takes a kernel for them."""


@kernel(MODEL, allocates=False)
def first_feature(_: Floats, __: Floats, ___: Indices, values: Floats, count: int, out: Floats) -> None:
    """The model of a player that counts material."""
    out[0] = values[0]
