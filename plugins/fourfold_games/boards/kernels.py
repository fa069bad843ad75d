"""The kernels that the search calls, built around a board game's own functions."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from fourfold import Floats, Indices, Ints
from fourfold_games.boards.compiling import compile_around
from fourfold_games.kernels.positions import Store, mix
from fourfold_games.kernels.stores import signatures
from fourfold_games.rules import Rules
from fourfold_games.trace import CHANCE, DRAWN, LOST, QUIET, WON

Function = Callable[..., Any]


@cache
def compile_rules(
    dtype: Any,
    legal_moves: Function,
    make_move: Function,
    winner: Function,
    dice: Function | None,
    most_moves: int,
    alternates: bool,
) -> Rules:
    """They do what `BoardGame`'s methods do. After an error here, those are run to say what went wrong."""

    def expand(store: Store, slot: int, first: int, tags: Ints) -> int:
        player, child = np.int64(store[slot]["player"]), first
        for move in legal_moves(store[slot]["board"][:], player):
            if child - first == most_moves:
                raise ValueError("there are more moves than `most_moves`")
            store[child], tags[child] = store[slot], hash(move)
            if not make_move(store[child]["board"][:], player, move):
                store[child]["player"] = -player
            elif alternates:
                raise ValueError("a player moves again, in a game without `extra_turns`")
            child += 1
        if child == first:  # the player passes
            store[child], tags[child] = store[slot], -1
            store[child]["player"] = -player
        return max(child - first, 1)

    def status(store: Store, slot: int) -> int:
        board, player = store[slot]["board"][:], np.int64(store[slot]["player"])
        who = winner(board, player)
        if who is None:
            return CHANCE if dice is not None and dice(board, player) is not None else QUIET
        if who == 0:
            return DRAWN
        if who != player and who != -player:
            raise ValueError("`winner` gave no player")
        return WON if who == player else LOST

    def chances(store: Store, slot: int, first: int, probabilities: Floats) -> None:
        if dice is not None:
            found = dice(store[slot]["board"][:], np.int64(store[slot]["player"]))
            for outcome in range(len(found)):
                probabilities[first + outcome] = found[outcome]

    of = signatures(dtype)
    kernels = (
        (expand, of.expand),
        (status, of.status),
        (key, of.key),
        (turn, of.status),
        (chances, of.chances),
    )
    return Rules._make(
        [*(compile_around(function, signature, dtype) for function, signature in kernels), alternates]
    )


def key(store: Store, slot: int, with_count: bool) -> int:
    mixed = mix(np.uint64(0), store[slot]["player"])
    for cell in store[slot]["board"][:].flat:
        mixed = mix(mixed, cell)
    return np.int64(mixed >> np.uint64(1))  # type: ignore[return-value]


def turn(store: Store, slot: int) -> int:
    return int(store[slot]["player"] < 0)


@cache
def compile_dense(dtype: Any, describe: Function, width: int) -> Function:
    """The kernel for a function that gives every feature's value."""

    def features(store: Store, slot: int, indices: Indices, values: Floats) -> int:
        row = describe(store[slot]["board"][:], np.int64(store[slot]["player"]))
        if len(row) != width:
            raise ValueError("there must be one value for each name")
        for feature in range(width):
            indices[feature], values[feature] = feature, row[feature]
        return width

    return compile_around(features, signatures(dtype).features, dtype)


@cache
def compile_sparse(dtype: Any, active: Function, most: int) -> Function:
    """The kernel for a function that lists the features that are 1."""

    def features(store: Store, slot: int, indices: Indices, values: Floats) -> int:
        row = active(store[slot]["board"][:], np.int64(store[slot]["player"]))
        if len(row) > most:
            raise ValueError("more features are active than `most`")
        for entry in range(len(row)):
            indices[entry], values[entry] = row[entry], 1.0
        return len(row)

    return compile_around(features, signatures(dtype).features, dtype)


@cache
def compile_n_tuples(dtype: Any, squares: tuple[tuple[int, ...], ...], lowest: int, kinds: int) -> Function:
    """The kernel for `NTuples`. A tuple's contents, read as the digits of a number, pick its feature."""
    places, count, length = np.array(squares, np.uint32), len(squares), len(squares[0])
    size = kinds**length

    def features(store: Store, slot: int, indices: Indices, values: Floats) -> int:
        cells, first = store[slot]["board"][:].flat, count * (store[slot]["player"] < 0)
        for cell in store[slot]["board"][:].flat:
            if not lowest <= cell < lowest + kinds:
                raise ValueError("a cell holds something that is not among the game's `pieces`")
        for number in range(count):
            contents = 0
            for place in range(length):
                contents = contents * kinds + cells[places[number, place]] - lowest
            indices[number], values[number] = (first + number) * size + contents, 1.0
        return count

    return compile_around(features, signatures(dtype).features, dtype, boundscheck=False)


@cache
def compile_piece_count(dtype: Any, squares: tuple[float, ...]) -> Function:
    """The kernel for `PieceCount`: a row of one number, the mover's lead."""
    worth = np.array(squares, np.float64)

    def features(store: Store, slot: int, indices: Indices, values: Floats) -> int:
        total = 0.0
        for square, cell in enumerate(store[slot]["board"][:].flat):
            total += worth[square] * cell
        values[0] = total * store[slot]["player"]
        return 1

    return compile_around(features, signatures(dtype).features, dtype, boundscheck=False)
