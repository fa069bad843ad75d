"""A person against the agent, turn by turn. The terminal and the web page both play through this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fourfold.display.exhibits import Picture


@dataclass(frozen=True)
class Candidate:
    """A move that could be made, and what the agent thinks of it. Values are to the player who makes it."""

    move: str
    value: float  # by looking ahead
    estimate: float  # by the hypothesis alone, of the position that the move leads to
    shares: Mapping[str, float] = field(default_factory=dict)  # that estimate, split by feature
    reason: str = ""  # why the value is certain, if it is, as for a move that wins


@dataclass(frozen=True)
class Advice:
    """The agent's choice, and why."""

    move: str
    line: Sequence[str]  # the play that it expects, from this move on
    candidates: Sequence[Candidate]  # the chosen one first, and then by value
    note: str = ""  # whose the values are, and on what scale
    meanings: Mapping[str, str] = field(default_factory=dict)  # of the features that `shares` names


class Contest(ABC):
    """One contest in progress. Either side's moves are made with `play`."""

    players: Sequence[str]
    CHANCE = -1  # the turn when dice are to be rolled. `advice` then rolls them, and has no candidates

    @abstractmethod
    def turn(self) -> int:
        """Which of `players` is to move, or `CHANCE`."""

    @abstractmethod
    def picture(self) -> Picture:
        """The position."""

    @abstractmethod
    def moves(self) -> Mapping[str, Sequence[str]]:
        """The legal moves, each with the `data-square` names to click for it, if the drawing has any."""

    @abstractmethod
    def result(self) -> str | None:
        """How it ended, in words, or None while it goes on."""

    def notice(self) -> str:
        """What the player to move should be told, such as why there are so few moves."""
        return ""

    @abstractmethod
    def play(self, move: str) -> None:
        """Make a move, or raise an `InputError` that says what is wrong with it."""

    @abstractmethod
    def undo(self) -> bool:
        """Take back one move, if there is one."""

    @abstractmethod
    def advice(self) -> Advice:
        """What the agent would play here."""
