"""What goes into the kernel `play`, and what comes out of it, with numba's type for each."""

from typing import Any, NamedTuple

import numpy as np
from numba import typeof, types

from fourfold import Bools, Floats, Ints, ModelKernel
from fourfold.kernels import FLOATS, INTS, MODEL
from fourfold_games.kernels.positions import Store
from fourfold_games.kernels.stores import INT, Signatures, pointer
from fourfold_games.search.player import Evaluation, Player
from fourfold_games.search.workspace import Shape, new_workspace


class Games(NamedTuple):
    """The games to play."""

    # One entry for each:
    seeds: Ints
    starts: Store
    turns: Ints  # who is to move there
    sides: Ints  # which player the agent is, or BOTH

    past: Ints  # the keys of any positions that came before the starts
    epsilon: float  # the chance that the agent moves at random
    limit: int  # plies

    def take(self, part: slice) -> "Games":
        seeds, starts, turns, sides = self.seeds[part], self.starts[part], self.turns[part], self.sides[part]
        return self._replace(seeds=seeds, starts=starts, turns=turns, sides=sides)


class Record(NamedTuple):
    """The arrays that become a `GameTrace`."""

    first: Ints
    positions: Store
    turns: Ints
    status: Ints
    moves: Ints
    explored: Bools
    values: Floats

    first_inner: Ints
    inner_positions: Store
    inner_values: Floats
    inner_bounds: Ints


def new_record(dtype: Any, games: int, positions: int, inner: int) -> Record:
    """An empty record that can hold this many games, positions and inner positions."""
    return Record(
        first=np.zeros(games + 1, np.int64),
        positions=np.empty(positions, dtype),
        turns=np.empty(positions, np.int64),
        status=np.empty(positions, np.int64),
        moves=np.empty(positions, np.int64),
        explored=np.empty(positions, np.bool_),
        values=np.empty(positions),
        first_inner=np.zeros(games + 1, np.int64),
        inner_positions=np.empty(inner, dtype),
        inner_values=np.empty(inner),
        inner_bounds=np.empty(inner, np.int64),
    )


def play_signature(of: Signatures) -> Any:
    """numba's type for `play`, on one kind of store."""
    FLOAT, BOOL, dtype = types.float64, types.boolean, of.dtype
    model = types.NamedTuple([pointer(MODEL), FLOATS, FLOATS, INT], ModelKernel)
    evaluation = types.NamedTuple([pointer(of.features), INT, model, BOOL, INT, types.none], Evaluation)
    player = types.NamedTuple([evaluation, INT, FLOAT, BOOL, BOOL, BOOL], Player)
    games = types.NamedTuple([INTS, of.store, INTS, INTS, INTS, FLOAT, INT], Games)
    workspace, record = new_workspace(Shape(True, dtype, 1, 1, 1, 1, 1)), new_record(dtype, 0, 0, 0)
    return INT(of.rules, player, player, games, typeof(workspace), typeof(record))
