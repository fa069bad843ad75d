"""What Portable Draughts Notation 3.0 says of a game, in any variant. replay.py applies the rules."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias


class Ply(NamedTuple):
    """A move as it is written, and any mark such as `!?`."""

    move: str
    strength: str = ""


@dataclass(frozen=True)
class Comment:
    """Text in braces."""

    text: str


@dataclass(frozen=True)
class Nag:
    """A numeric annotation, such as `$3`."""

    number: int


@dataclass(frozen=True)
class Setup:
    """A new position in the middle of a game."""

    fen: str


# A list within a line is a variation: what might have been played instead of the move before it.
Line: TypeAlias = "list[Ply | Comment | Nag | Setup | Line]"


class Fault(NamedTuple):
    """What is wrong with a game."""

    game: int  # counted from 1
    line: int  # of a syntax error, or else of the game's start
    kind: str  # syntax, variant, position or move
    cause: str
    ply: int | None = None  # counted from 1
    move: str | None = None

    def __str__(self) -> str:
        ply = "" if self.ply is None else f", ply {self.ply} (move {(self.ply + 1) // 2})"
        return f"game {self.game} (line {self.line}){ply}: {self.cause}"


@dataclass
class PdnGame:
    """One game's tags and moves. Two games are equal if they say the same, wherever they stand."""

    tags: dict[str, str] = field(default_factory=dict)
    body: Line = field(default_factory=list)
    number: int = field(default=1, compare=False)
    line: int = field(default=1, compare=False)
    fault: Fault | None = field(default=None, compare=False)  # the first error in its syntax

    @property
    def moves(self) -> list[str]:
        """The main line."""
        return [part.move for part in self.body if isinstance(part, Ply)]

    def tag(self, name: str) -> str:
        """A tag's value, whatever the case of its name, or else nothing."""
        return next((value.strip() for key, value in self.tags.items() if key.lower() == name.lower()), "")
