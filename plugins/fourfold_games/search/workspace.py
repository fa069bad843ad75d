"""The search's working memory. Kernels allocate nothing, so each thread keeps a room and uses it again."""

import threading
from collections import defaultdict
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numba import typeof

from fourfold import Floats, Indices, Ints
from fourfold_games.game import WORDS
from fourfold_games.kernels.positions import Store

SLOTS = 2**14  # for the children of all the positions in one line
LONGEST_LINE = 128  # plies, with extensions
REMEMBERED_PLIES = 40  # how far back a repetition is noticed
MOST_SEEN = 64  # inner positions that one search shows to a critic
TAGS = 2**12  # kinds of move that the history heuristic tells apart

PLACE = np.uint32  # an index without a sign needs no test for counting from the end
Frame: TypeAlias = Any  # one FRAME

# The variables of one call of alpha-beta.
FRAME = np.dtype(
    [
        ("slot", np.int64),  # the position,
        ("status", np.int64),
        ("turn", np.int64),
        ("key", np.int64),
        ("ply", PLACE),  # how far it is from the root,
        ("depth", np.int64),  # and from the leaves
        ("first", PLACE),  # its children are in `room.order[first:stop]`,
        ("stop", PLACE),
        ("ordered", PLACE),  # already in order up to here,
        ("next", PLACE),  # and searched up to here
        ("alpha", np.float64),
        ("beta", np.float64),
        ("best", np.float64),  # the best value so far,
        ("choice", PLACE),  # and the slot of the child that has it
    ],
    align=True,
)
# In the transposition table: what an earlier visit to a position found.
ENTRY = np.dtype(
    [
        ("key", np.int64),
        ("search", np.int64),  # the number of the search that wrote it: others ignore it
        ("value", np.float64),
        ("bound", np.int16),
        ("move", np.int16),
        ("ply", np.int16),
        ("depth", np.int16),
    ],
    align=True,
)
SEEN = np.dtype([("value", np.float64), ("bound", np.int64)], align=True)
NOTES = np.dtype(
    [
        ("search", np.int64),  # the present search's number,
        ("deadline", np.float64),
        ("depth", np.int64),  # the deepest that it has finished,
        ("seen", np.int64),  # how many positions it has put in `room.seen`,
        ("plies", np.int64),  # and how many of `room.past` come before its root
        ("nodes", np.int64),  # of all searches
        ("enhance", np.bool_),
    ],
    align=True,
)


class Room(NamedTuple):
    store: Store  # slot 0 is the root
    tags: Ints  # for each slot, the move that led to it
    order: Ints  # the slots of each frame's children, in the order of searching
    most_moves: int  # slots that one position's children may need
    frames: Any  # the stack
    notes: Any  # one NOTES

    table: Any
    table_mask: int
    history: Ints  # for each player and tag, how often such a move has been best
    past: Ints  # the keys of the game's positions so far
    seen_positions: Store  # positions inside the search,
    seen: Any  # and what it found of each

    indices: Indices  # one row of features,
    values: Floats
    out: Floats  # and the model's answer
    stream: Ints  # of random numbers
    now: Floats  # the time


class Shape(NamedTuple):
    """What a room is made to fit."""

    compiled: bool
    positions: Any  # their dtype
    most_moves: int
    longest_game: int
    most_features: int
    outputs: int
    table: int  # entries: a power of 2


def new_room(shape: Shape) -> Room:
    """Plain Python gets lists and objects in place of arrays, which it reads faster."""
    slots = SLOTS + 2 * shape.most_moves

    def records(dtype: Any, count: int) -> Any:
        if shape.compiled:
            return np.zeros(count, (np.record, dtype))
        return defaultdict(lambda: SimpleNamespace(**dict.fromkeys(dtype.names, 0)))

    def integers(dtype: Any, count: int) -> Any:
        return np.zeros(count, dtype) if shape.compiled else [0] * count

    return Room(
        store=np.empty(slots, shape.positions),
        tags=np.zeros(slots, np.int64) if shape.positions == WORDS else integers(np.int64, slots),
        order=integers(PLACE, slots),
        most_moves=shape.most_moves,
        frames=records(FRAME, LONGEST_LINE),
        notes=records(NOTES, 1)[0],
        table=records(ENTRY, shape.table),
        table_mask=shape.table - 1,
        history=np.zeros((2, TAGS), np.int64),
        past=integers(np.int64, REMEMBERED_PLIES + shape.longest_game + 1),
        seen_positions=np.empty(MOST_SEEN, shape.positions),
        seen=records(SEEN, MOST_SEEN),
        indices=np.zeros(shape.most_features, np.int32),
        values=np.zeros(shape.most_features),
        out=np.zeros(shape.outputs),
        stream=np.zeros(1, np.int64),
        now=np.zeros(1),
    )


_local = threading.local()


def room_for(shape: Shape) -> Room:
    """This thread's room of that shape. It keeps its last few."""
    if not hasattr(_local, "rooms"):
        _local.rooms = lru_cache(maxsize=8)(new_room)
    room: Room = _local.rooms(shape)
    return room


ROOM = typeof(new_room(Shape(True, WORDS, 1, 1, 1, 1, 1)))
