"""The search's working memory. Kernels allocate nothing, so each thread keeps a room and uses it again."""

import threading
from collections import defaultdict
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numba import typeof, types

from fourfold import Bools, Floats, Indices, Ints
from fourfold.kernels import FLOATS
from fourfold_games.game import WORDS
from fourfold_games.kernels.positions import Store

DEEPEST = 128  # plies in one line, with extensions
TAGS = 2**12  # kinds of move that the history heuristic tells apart
SMALL_TABLE, LARGE_TABLE = 2**12, 2**18  # entries in the transposition table

# One level of the search's stack: a position whose children lie in slots `first` up to `stop`.
FRAME = np.dtype(
    [
        (name, np.int64)
        for name in ("slot", "status", "depth", "key", "first", "next", "stop", "hinted", "choice")
    ]
    + [(name, np.float64) for name in ("alpha", "beta", "best")],
    align=True,
)
# What an earlier visit found. `search` numbers the search that wrote it: others ignore it.
ENTRY = np.dtype(
    [("key", np.int64), ("search", np.int64), ("value", np.float64)]
    + [(name, np.int16) for name in ("depth", "ply", "bound", "choice")],
    align=True,
)
# The present search, and totals.
NOTES = np.dtype(
    [(name, np.int64) for name in ("search", "nodes", "depth", "seen", "seen_limit", "seen_kept")]
    + [("deadline", np.float64)],
    align=True,
)


class Style(NamedTuple):
    """How one player searches, and its model's arrays."""

    parameters: Floats
    settings: Floats
    depth: int  # 0 moves at random
    seconds: float  # 0 for no limit
    extend: bool
    enhance: bool
    progress: bool
    fixed_view: bool


class Room(NamedTuple):
    store: Store  # slot 0 is the root
    tags: Ints  # for each slot, the move that led to it
    order: Ints  # the slots of each frame's children, in the order of searching
    frames: Any
    table: Any
    history: Ints  # for each player and tag, how often such a move has been best
    notes: Any  # one NOTES
    past: Ints  # the keys of the game's positions so far
    indices: Indices  # one row of features,
    values: Floats
    out: Floats  # and the model's answer
    stream: Ints
    reserve: int  # slots that one expansion may need
    table_mask: int


class Record(NamedTuple):
    """The arrays that become a `GameTrace`."""

    first: Ints
    positions: Store
    turns: Ints
    status: Ints
    moves: Ints
    explored: Bools
    values: Floats
    seen_positions: Store
    seen_values: Floats
    seen_bounds: Ints


def new_record(dtype: Any, games: int, positions: int, seen: int) -> Record:
    """An empty record with room for this much."""
    each = [np.empty(positions, kind) for kind in (dtype, np.int64, np.int64, np.int64, np.bool_, np.float64)]
    return Record(
        np.zeros(games + 1, np.int64),
        *each,
        *(np.empty(seen, kind) for kind in (dtype, np.float64, np.int64)),
    )


class Needs(NamedTuple):
    """What decides a room's shape."""

    compiled: bool
    dtype: Any
    most_moves: int
    plies: int
    features: int
    outputs: int
    table: int


def new_room(needs: Needs) -> Room:
    """Plain Python gets lists and objects in place of arrays of records: the search reads both alike."""
    slots = 2**14 + 2 * needs.most_moves

    def records(dtype: Any, count: int) -> Any:
        return (
            np.zeros(count, dtype)
            if needs.compiled
            else defaultdict(lambda: SimpleNamespace(**dict.fromkeys(dtype.names, 0)))
        )

    def integers(count: int) -> Any:
        return np.zeros(count, np.int64) if needs.compiled else [0] * count

    return Room(
        store=np.empty(slots, needs.dtype),
        tags=np.zeros(slots, np.int64) if needs.dtype == WORDS else integers(slots),
        order=integers(slots),
        frames=records(FRAME, DEEPEST),
        table=records(ENTRY, needs.table),
        history=np.zeros(2 * TAGS, np.int64),
        notes=records(NOTES, 1),
        past=integers(needs.plies),
        indices=np.zeros(needs.features, np.int32),
        values=np.zeros(needs.features),
        out=np.zeros(needs.outputs),
        stream=np.zeros(1, np.int64),
        reserve=needs.most_moves,
        table_mask=needs.table - 1,
    )


_local = threading.local()


def room_for(needs: Needs) -> Room:
    """This thread's room of that shape. It keeps its last few."""
    if not hasattr(_local, "rooms"):
        _local.rooms = lru_cache(maxsize=8)(new_room)
    room: Room = _local.rooms(needs)
    return room


STYLE = types.NamedTuple([FLOATS, FLOATS, types.int64, types.float64, *[types.boolean] * 4], Style)
ROOM = typeof(new_room(Needs(True, WORDS, 0, 1, 1, 1, 1)))
RECORD = typeof(new_record(WORDS, 0, 0, 0))
