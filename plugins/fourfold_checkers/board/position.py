"""A checkers position for people: FEN, move notation and pictures, over the compiled rules."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, Self

import numpy as np

from fourfold import InputError
from fourfold_checkers.board import picture
from fourfold_checkers.board.squares import (
    BIT_FIELD,
    DRAW_PLIES,
    LAST_BIT,
    ROUTE_SHIFT,
    SQUARES,
    STEPS,
    mask,
    square_of,
    squares_in,
    turned,
)
from fourfold_checkers.notation.fen import read_fen, write_fen
from fourfold_games import WORDS, Words

Colour = Literal["Black", "Red"]
COLOURS: tuple[Colour, Colour] = ("Black", "Red")
MOST_PIECES = 12
MOST_MOVES = 2_048  # far above what kings in a lattice of prey can reach
MOVE = re.compile(r"[0-9]{1,2}(\s*[-x:×–]\s*[0-9]{1,2}){1,16}", re.I)


class InvalidMove(InputError):
    """Text that is not move notation."""


class IllegalMove(InputError):
    """A move that the rules do not allow here."""


class AmbiguousMove(InputError):
    """A capture, written by its ends alone, that has more than one route."""


class ImpossiblePosition(InputError):
    """Pieces that no game could put there."""


class Move(NamedTuple):
    """Every square that the piece stands on, and those of the pieces that it takes."""

    path: tuple[int, ...]
    taken: tuple[int, ...] = ()

    def __str__(self) -> str:
        return ("x" if self.taken else "-").join(map(str, self.path))


class Outcome(NamedTuple):
    """How a game ended. A draw has no winner."""

    winner: Colour | None
    reason: str


@dataclass(frozen=True)
class Board:
    """An immutable position, by default the start. Black moves first, from squares 1 to 12."""

    black: frozenset[int] = frozenset(range(1, 13))
    red: frozenset[int] = frozenset(range(21, 33))
    kings: frozenset[int] = frozenset()
    turn: Colour = "Black"
    idle_plies: int = 0  # since the last capture or man's move

    def __post_init__(self) -> None:
        vars(self).update(black=frozenset(self.black), red=frozenset(self.red), kings=frozenset(self.kings))
        pieces = self.black | self.red
        uncrowned = (self.black & {29, 30, 31, 32} | self.red & {1, 2, 3, 4}) - self.kings
        _refuse(pieces.difference(SQUARES), "there is no square {}", "Squares run from 1 to 32.")
        _refuse(self.black & self.red, "square {} holds two pieces", "Remove one.")
        _refuse(self.kings - pieces, "square {} has a king of no colour", "Add it to black or red.")
        _refuse(uncrowned, "the man on square {} would have been crowned", "Make it a king.")
        if max(len(self.black), len(self.red)) > MOST_PIECES:
            raise ImpossiblePosition(f"a side has more than {MOST_PIECES} pieces", "Remove some.")
        if not pieces or self.turn not in COLOURS or self.idle_plies < 0:
            raise ImpossiblePosition("a board needs a piece, Black or Red to move, and 0 or more idle plies")

    @classmethod
    def from_fen(cls, fen: str) -> Self:
        """The position of a FEN such as `B:W21,22,K30:B1-4`, in which W (White) stands for Red."""
        black, red, kings, red_to_move = read_fen(fen)
        return cls(black, red, kings, COLOURS[red_to_move])

    def fen(self) -> str:
        """The position as FEN, which leaves out `idle_plies`."""
        return write_fen(self.black, self.red, self.kings, self.turn == "Red")

    @property
    def legal_moves(self) -> list[Move]:
        """The moves that the pieces allow."""
        return list(self._children)

    def play(self, move: Move | str) -> Self:
        """The position after a move, such as "11-15" or "24x15x6"."""
        move = move if isinstance(move, Move) and move in self._children else self.parse_move(str(move))
        return self.from_words(self._children[move])

    def parse_move(self, text: str) -> Move:
        """The legal move that some notation means. A capture's ends will do, if only one route has them."""
        if not MOVE.fullmatch(text.strip()):
            raise InvalidMove(
                f"'{text[:40]}' is not a move", "Write it like 11-15, or 24x15x6 for a capture."
            )
        path, legal = tuple(map(int, re.findall("[0-9]+", text))), self.legal_moves
        found = [move for move in legal if move.path == path]
        found = found or [move for move in legal if len(path) == 2 and (move.path[0], move.path[-1]) == path]
        if len(found) > 1:
            raise AmbiguousMove(
                f"{text} has {len(found)} routes in {self.fen()}", f"Write {' or '.join(map(str, found))}."
            )
        if not found:
            choices = f"The legal moves are {', '.join(map(str, sorted(legal)))}." if legal else ""
            raise IllegalMove(f"{text} is illegal in {self.fen()}: {self._why_not(path)}", choices)
        return found[0]

    def _why_not(self, path: tuple[int, ...]) -> str:
        legal = self.legal_moves
        if not legal:
            return "the game is over"
        if path[0] not in self._own:
            return f"{self.turn} has no piece on {path[0]}"
        if any(move.path[: len(path)] == path for move in legal):
            return "the piece must go on jumping"
        if legal[0].taken:
            return "a capture is compulsory, and this is not one that is open"
        if path[-1] in self.black | self.red:
            return f"square {path[-1]} is taken"
        return "the piece cannot go there"

    @property
    def _own(self) -> frozenset[int]:
        return self.black if self.turn == "Black" else self.red

    def outcome(self) -> Outcome | None:
        """How the game has ended, if it has."""
        if not self._children:
            lack = "legal move" if self._own else "pieces"
            return Outcome(COLOURS[self.turn == "Black"], f"{self.turn} has no {lack}")
        if self.idle_plies >= DRAW_PLIES:
            return Outcome(None, f"{DRAW_PLIES} plies have passed without a capture or a man's move")
        return None

    def to_words(self) -> Words:
        """The position as the kernels hold it."""
        black, red, kings = mask(self.black), mask(self.red), mask(self.kings)
        if self.turn == "Black":
            return black, red, kings, 2 * self.idle_plies
        return turned(red), turned(black), turned(kings), 2 * self.idle_plies + 1

    @classmethod
    def from_words(cls, words: Words) -> Self:
        """The reverse of `to_words`."""
        mover, other, kings, clock = words
        masks = (turned(other), turned(mover), turned(kings)) if clock & 1 else (mover, other, kings)
        board = object.__new__(cls)  # the kernels make only possible positions, so skip the checks
        black, red, crowned = (frozenset(squares_in(pieces)) for pieces in masks)
        vars(board).update(
            black=black, red=red, kings=crowned, turn=COLOURS[clock & 1], idle_plies=clock >> 1
        )
        return board

    @cached_property
    def _children(self) -> dict[Move, Words]:
        from fourfold_checkers.board.rules import expand

        store, tags = np.empty(1 + MOST_MOVES, WORDS), np.empty(1 + MOST_MOVES, np.int64)
        store[0] = self.to_words()
        stop = 1 + expand(store, 0, 1, tags)
        moves = (move_of(tag, self.turn) for tag in tags[1:stop].tolist())
        return dict(zip(moves, store[1:stop].tolist(), strict=True))

    def svg(self) -> str:
        """A drawing."""
        return picture.as_svg(self.black, self.red, self.kings)

    _repr_svg_ = svg

    def __str__(self) -> str:
        return f"{picture.as_text(self.black, self.red, self.kings)}\n{self.turn} to move"

    def __repr__(self) -> str:
        return f"Board.from_fen({self.fen()!r})"


@lru_cache(maxsize=2**14)
def move_of(tag: int, turn: Colour) -> Move:
    """The move that the kernels tag so."""
    origin, end, route = tag % 2**BIT_FIELD, (tag >> BIT_FIELD) % 2**BIT_FIELD, tag >> ROUTE_SHIFT
    bits = [origin] if route else [origin, end]
    for shift in range(route.bit_length() - 3, -1, -2):  # over a piece, and beyond it
        step = STEPS[route >> shift & 3]
        bits += [bits[-1] + step, bits[-1] + 2 * step]
    squares = tuple(square_of(bit if turn == "Black" else LAST_BIT - bit) for bit in bits)
    return Move(squares[::2], squares[1::2]) if route else Move(squares)


def _refuse(squares: Iterable[int], cause: str, remedy: str) -> None:
    for square in sorted(squares):
        raise ImpossiblePosition(cause.format(square), remedy)
