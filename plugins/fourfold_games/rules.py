"""A game in the form that the search calls."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

# A compiled game's position. The last word is the player to move, plus twice any count towards a draw.
WORDS = np.dtype([(f"word{i}", np.int64) for i in range(4)])
"""The numpy type of a compiled game's position: four 64-bit words."""
Words: TypeAlias = tuple[int, int, int, int]
"""One such position, in Python."""


class Rules(NamedTuple):
    """Functions on a store, which is an array of positions, and a slot is an index into it."""

    expand: Callable[[Any, int, int, Any], int]  # (store, slot, first, tags): save the children
    status: Callable[[Any, int], int]  # (store, slot): QUIET, FORCED, CHANCE, WON, LOST or DRAWN
    key: Callable[[Any, int, bool], int]  # (store, slot, with the count towards a draw?): a hash
    turn: Callable[[Any, int], int]  # (store, slot): 0 or 1
    chances: Callable[[Any, int, int, Any], None]  # (store, slot, first, chances): write one for each child
    alternates: bool  # whether every move passes the turn, so that `turn` need not be called

    @property
    def functions(self) -> tuple[Any, ...]:
        return self[:-1]
