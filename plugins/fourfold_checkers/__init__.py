"""The reference plugin: the rules of checkers, its features, its notation and its picture."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from fourfold import Component, hook, run
from fourfold_checkers.board.position import (
    AmbiguousMove,
    Board,
    IllegalMove,
    ImpossiblePosition,
    InvalidMove,
    Move,
    Outcome,
)
from fourfold_checkers.features.mitchell import Mitchell
from fourfold_checkers.features.patterns import Patterns
from fourfold_checkers.features.samuel import Samuel
from fourfold_checkers.game import Checkers
from fourfold_checkers.notation.fen import InvalidFen
from fourfold_checkers.notation.pdn import Comment, Fault, Nag, PdnGame, Ply, Setup
from fourfold_checkers.notation.pdn_reading import parse_pdn, read_pdn
from fourfold_checkers.notation.pdn_writing import write_pdn
from fourfold_checkers.notation.replay import replay_all
from fourfold_checkers.records import CheckersRecords
from fourfold_games import Saved

__all__ = [
    "AmbiguousMove",
    "Board",
    "Checkers",
    "CheckersRecords",
    "Comment",
    "Fault",
    "IllegalMove",
    "ImpossiblePosition",
    "InvalidFen",
    "InvalidMove",
    "Mitchell",
    "Move",
    "Nag",
    "Outcome",
    "Patterns",
    "PdnGame",
    "Ply",
    "Samuel",
    "Setup",
    "parse_pdn",
    "read_pdn",
    "replay_all",
    "write_pdn",
]


@hook
def fourfold_commands() -> dict[str, Callable[..., Any]]:
    from fourfold_checkers.commands import app

    return {"checkers": app}


@hook
def fourfold_check_settings(component: type[Component], folder: Path) -> dict[str, Any] | None:
    if component is not Saved:
        return None
    run("checkers-lms", set={"experience.episodes": 64}, out=folder / "opponent")
    return {"extends": "checkers-lms", "run": folder / "opponent"}
