"""Small loops over positions: feature rows, random moves and openings, and counting paths."""

from collections.abc import Callable
from typing import Any

from numba import types

from fourfold import Floats, Indices, Ints
from fourfold.kernels import INTS, OUT_FLOATS, OUT_INDICES, OUT_INTS, below, helper, reseed, uniform
from fourfold_games.kernels.positions import Store
from fourfold_games.kernels.stores import INT, Signatures, pointer
from fourfold_games.rules import Rules
from fourfold_games.trace import CHANCE, WON

Function = Callable[..., int]


def fill_rows(features: Function, positions: Store, starts: Ints, indices: Indices, values: Floats) -> None:
    """Write each position's row of features after the last, and note where each starts."""
    for slot in range(len(positions)):
        start = starts[slot]
        starts[slot + 1] = start + features(positions, slot, indices[start:], values[start:])


def fill_rows_signature(of: Signatures) -> Any:
    return types.void(pointer(of.features), of.store, OUT_INTS, OUT_INDICES, OUT_FLOATS)


@helper
def random_child(rules: Rules, store: Store, status: int, moves: int, chances: Floats, stream: Ints) -> int:
    """One of slot 0's children, in the slots from 1 to `moves`: by the dice's chances, or else evenly."""
    if status != CHANCE:
        return 1 + below(stream, moves)
    rules.chances(store, 0, 1, chances)
    child, rest = 1, uniform(stream) - chances[1]
    while rest >= 0 and child < moves:
        child += 1
        rest -= chances[child]
    return child


def wander(
    rules: Rules,
    positions: Store,
    plies: Ints,
    seeds: Ints,
    store: Store,
    tags: Ints,
    chances: Floats,
    stream: Ints,
) -> None:
    """Advance each position by its number of random plies, stopping short of the game's end."""
    for i in range(len(positions)):
        reseed(stream, seeds[i])
        store[0] = positions[i]
        for _ in range(plies[i]):
            status, moves = rules.status(store, 0), rules.expand(store, 0, 1, tags)
            child = random_child(rules, store, status, moves, chances, stream)
            if rules.status(store, child) >= WON:
                break
            store[0] = store[child]
        positions[i] = store[0]


def wander_signature(of: Signatures) -> Any:
    return types.void(of.rules, of.out_store, INTS, INTS, of.out_store, OUT_INTS, OUT_FLOATS, OUT_INTS)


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


def count_paths_signature(of: Signatures) -> Any:
    return INT(pointer(of.expand), INT, of.out_store, OUT_INTS, OUT_INTS, OUT_INTS)
