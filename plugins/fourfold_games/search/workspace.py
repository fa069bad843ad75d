"""The search's working memory. Kernels allocate nothing, so each thread keeps its own and reuses it."""

import threading
from collections import defaultdict
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fourfold import Floats, Indices, Ints
from fourfold_games.kernels.positions import Store

SLOTS = 2**14  # for the children of all the positions in one line
LONGEST_LINE = 128  # plies, with extensions
REMEMBERED_PLIES = 40  # how far back a repetition is noticed
MOST_INNER = 64  # inner positions that one search shows to a critic
TAGS = 2**12  # kinds of move that the history heuristic tells apart

INDEX = np.uint32  # with no sign, so that numba does not test for a negative index
Frame: TypeAlias = Any  # one FRAME

# The variables of one call of alpha-beta.
FRAME = np.dtype(
    [
        ("slot", np.int64),  # the position,
        ("status", np.int64),
        ("turn", np.int64),
        ("key", np.int64),
        ("ply", INDEX),  # how far it is from the root,
        ("depth", np.int64),  # and from the leaves
        ("first", INDEX),  # its children are in `workspace.order[first:stop]`,
        ("stop", INDEX),
        ("ordered", INDEX),  # already in order up to here,
        ("next", INDEX),  # and searched up to here
        ("alpha", np.float64),
        ("beta", np.float64),
        ("best", np.float64),  # the best value so far,
        ("choice", INDEX),  # and the slot of the child that has it
    ],
    align=True,
)
# In the transposition table: what an earlier visit to a position found.
TABLE_ENTRY = np.dtype(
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
INNER_RESULT = np.dtype([("value", np.float64), ("bound", np.int64)], align=True)
# The variables of the search as a whole.
SEARCH = np.dtype(
    [
        ("number", np.int64),  # it goes up by 1 for each search
        ("deadline", np.float64),
        ("finished_depth", np.int64),
        ("inner_count", np.int64),  # how many of `inner_positions` are filled
        ("root_ply", np.int64),  # how many of `earlier_keys` come before the root
        ("nodes", np.int64),  # looked at by all searches so far
        ("enhance", np.bool_),
    ],
    align=True,
)


class Workspace(NamedTuple):
    store: Store  # slot 0 is the root
    tags: Ints  # for each slot, the move that led to it
    chances: Floats  # and, if dice made that move, its probability
    order: Ints  # the slots of each frame's children, in the order of searching
    most_moves: int  # slots that one position's children may need
    frames: Any  # the stack
    search: Any  # one SEARCH

    table: Any
    table_mask: int
    history: Ints  # for each player and tag, how often such a move has been best
    earlier_keys: Ints  # the hashes of the game's positions so far
    inner_positions: Store  # positions inside the search,
    inner_results: Any  # and what it found of each

    indices: Indices  # one row of features,
    values: Floats
    out: Floats  # and the model's answer
    stream: Ints  # of random numbers
    clock: Floats  # holds the time


class Shape(NamedTuple):
    """What a workspace is made to fit."""

    compiled: bool
    positions: Any  # their dtype
    most_moves: int
    longest_game: int
    most_features: int
    outputs: int
    table: int  # entries: a power of 2


def new_workspace(shape: Shape) -> Workspace:
    """An empty workspace. Plain Python gets lists and objects in place of arrays, which it reads faster."""
    slots = SLOTS + 2 * shape.most_moves

    def records(dtype: Any, count: int) -> Any:
        if shape.compiled:
            return np.zeros(count, (np.record, dtype))
        return defaultdict(lambda: SimpleNamespace(**dict.fromkeys(dtype.names, 0)))

    def integers(dtype: Any, count: int) -> Any:
        return np.zeros(count, dtype) if shape.compiled else [0] * count

    return Workspace(
        store=np.zeros(slots, shape.positions),
        tags=integers(np.int64, slots) if shape.positions.hasobject else np.zeros(slots, np.int64),
        chances=np.zeros(slots),
        order=integers(INDEX, slots),
        most_moves=shape.most_moves,
        frames=records(FRAME, LONGEST_LINE),
        search=records(SEARCH, 1)[0],
        table=records(TABLE_ENTRY, shape.table),
        table_mask=shape.table - 1,
        history=np.zeros((2, TAGS), np.int64),
        earlier_keys=integers(np.int64, REMEMBERED_PLIES + shape.longest_game + 1),
        inner_positions=np.empty(MOST_INNER, shape.positions),
        inner_results=records(INNER_RESULT, MOST_INNER),
        indices=np.zeros(shape.most_features, np.int32),
        values=np.zeros(shape.most_features),
        out=np.zeros(shape.outputs),
        stream=np.zeros(1, np.int64),
        clock=np.zeros(1),
    )


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.workspace = lru_cache(maxsize=8)(new_workspace)


THIS_THREAD = _PerThread()  # THIS_THREAD.workspace(shape) makes each shape once
