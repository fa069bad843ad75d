"""Sets of squares as whole numbers, a bit for each square, and features that are written with them."""

from collections.abc import Callable
from typing import Any, ClassVar

import numba
from numba import literal_unroll
from numba.core.errors import NumbaError

from fourfold import Floats, Indices, InputError
from fourfold.kernels import helper
from fourfold_checkers import Board, Checkers, Mitchell
from fourfold_games import GameFeatures
from fourfold_games.kernels import FEATURES, Store, load

__all__ = ["BOARD", "ExtraFeatures", "ahead", "behind", "count", "squares"]


def squares(*numbers: int) -> int:
    """The set of these squares. Call it outside `describe`, to make a constant."""
    if not set(numbers) <= set(range(1, 33)):
        raise ValueError("squares are numbered from 1 to 32")
    return sum(1 << (number - 1 + (number - 1) // 8) for number in set(numbers))


BOARD = squares(*range(1, 33))
MITCHELLS = len(Mitchell.names)


@helper
def count(pieces: int) -> int:
    """How many squares a set has."""
    total, pieces = 0, pieces & BOARD
    while pieces:
        total, pieces = total + 1, pieces & (pieces - 1)
    return total


@helper
def ahead(pieces: int) -> int:
    """The squares one diagonal step from these, the way that my men move."""
    return ((pieces & BOARD) << 4 | (pieces & BOARD) << 5) & BOARD


@helper
def behind(pieces: int) -> int:
    """The squares one diagonal step from these, the way that their men move."""
    return ((pieces & BOARD) >> 4 | (pieces & BOARD) >> 5) & BOARD


class ExtraFeatures(GameFeatures, base=True):
    """Mitchell's features, and then those that `describe` gives. It is compiled, so games stay fast."""

    needs = (Checkers,)
    extra: ClassVar[tuple[str, ...]] = ()  # a name for each number that `describe` returns

    @staticmethod
    def describe(mine: int, theirs: int, kings: int) -> tuple[float, ...]:
        """The extra features of a board, as the player to move sees it."""
        raise NotImplementedError

    def setup(self, task: Checkers) -> None:
        self.names = (*Mitchell.names, *self.extra)
        values = self.describe(*Board().to_words()[:3])  # in Python first, where errors are easier to read
        if not isinstance(values, tuple) or not values:
            raise InputError("`describe` must return a tuple of numbers", "Write one number as (x,).")
        if len(values) != len(self.extra):
            cause = f"`describe` returns {len(values)} numbers, but `extra` has {len(self.extra)} names"
            raise InputError(cause, "Give one name for each.")

    def kernel(self) -> Callable[[Any, int, Indices, Floats], int]:
        if self.describe not in _compiled:
            _compiled[self.describe] = _compile(self.describe)
        return _compiled[self.describe]


_compiled: dict[Callable[..., Any], Callable[..., int]] = {}


def _compile(function: Callable[..., tuple[float, ...]]) -> Callable[..., int]:
    mitchell, describe = Mitchell().kernel(), numba.njit(inline="always")(function)

    def row(store: Store, slot: int, indices: Indices, values: Floats) -> int:
        length, column = mitchell(store, slot, indices, values), MITCHELLS
        mine, theirs, kings, _ = load(store, slot)
        extra = describe(mine, theirs, kings)
        for value in literal_unroll(extra):
            indices[length], values[length] = column, value
            length, column = length + 1, column + 1
        return length

    try:
        compiled: Callable[..., int] = numba.njit(FEATURES, nogil=True, error_model="numpy", _nrt=False)(row)
    except (NumbaError, RuntimeError) as error:
        why = next((line for line in str(error).splitlines() if line and "pipeline" not in line), "")
        remedy = "Use numbers, loops, count, ahead and behind. Make sets with `squares` outside the class."
        raise InputError(f"`describe` cannot be compiled: {why[:200]}", remedy) from None
    return compiled
