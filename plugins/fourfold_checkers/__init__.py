"""The reference plugin: the rules of checkers, its features, its notation and its picture."""

from collections.abc import Callable
from typing import Any

from fourfold import hook
from fourfold_checkers.board import (
    AmbiguousMove,
    Board,
    IllegalMove,
    ImpossiblePosition,
    InvalidMove,
    Move,
    Outcome,
)
from fourfold_checkers.features import Mitchell
from fourfold_checkers.fen import InvalidFen
from fourfold_checkers.game import Checkers

__all__ = [
    "AmbiguousMove",
    "Board",
    "Checkers",
    "IllegalMove",
    "ImpossiblePosition",
    "InvalidFen",
    "InvalidMove",
    "Mitchell",
    "Move",
    "Outcome",
]


@hook
def fourfold_commands() -> dict[str, Callable[..., Any]]:
    from fourfold_checkers.commands import app

    return {"checkers": app}
