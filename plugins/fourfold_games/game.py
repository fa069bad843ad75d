"""Two-player games in which nothing is hidden."""

import dataclasses
import hashlib
import itertools
import json
import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar, TypeAlias, get_type_hints

import numpy as np
from pydantic import TypeAdapter
from pydantic_core import to_json

from fourfold import (
    Bools,
    Exhibit,
    Hypothesis,
    InputError,
    Ints,
    Items,
    Picture,
    Problems,
    Replay,
    Source,
    Task,
    below_title,
)
from fourfold_games.referee import check_moves, checked_chances, status_of
from fourfold_games.rules import WORDS, Rules, Words
from fourfold_games.trace import CHANCE, WON, GameTrace

Position: TypeAlias = Any  # an immutable value of the game's own choosing
Move: TypeAlias = Any

CHECK_FIRST, CHECK_EVERY = 200, 1_000  # of the positions that a search expands, these are checked
LAST_MOVE_COLOUR = "#e8d577"


class Game(Task, base=True):
    """A game in plain Python. Define `start`, `turn`, `moves`, `play` and `outcome`."""

    players: ClassVar[tuple[str, str]] = ("first player", "second player")
    longest: ClassVar[int] = 2_000  # plies, after which a game is cut off
    most_moves: ClassVar[int] = 4_096  # in any one position
    extra_turns: ClassVar[bool] = False  # whether a player may move twice in a row

    @abstractmethod
    def start(self) -> Position:
        """The position before the first move."""

    @abstractmethod
    def turn(self, position: Position) -> int:
        """Who is to move: 0 for the first player, 1 for the second."""

    @abstractmethod
    def moves(self, position: Position) -> Sequence[Move]:
        """The legal moves of an unfinished game, always in the same order."""

    @abstractmethod
    def play(self, position: Position, move: Move) -> Position:
        """The position after a move."""

    @abstractmethod
    def outcome(self, position: Position) -> int | None:
        """For the player to move: 1 for a win, 0 for a draw, -1 for a loss, or None if the game goes on."""

    def chances(self, position: Position) -> Sequence[float] | None:
        """If dice make the next move, the probability of each of `moves`. Otherwise None."""
        return None

    def is_forced(self, position: Position) -> bool:
        """Whether the player must capture, so that a search should look further before it judges."""
        return False

    def picture(self, position: Position) -> Picture:
        """A position as text and, if you like, as a drawing."""
        return Picture(str(position))

    def write(self, position: Position) -> str:
        """A position on one line. By default, JSON."""
        return to_json(position).decode()

    def read(self, text: str) -> Position:
        """The reverse of `write`. By default the position has the type that `start` says it returns."""
        declared = get_type_hints(type(self).start).get("return", Any)
        declared = type(self.start()) if declared is Any else declared
        try:
            return TypeAdapter(declared).validate_python(_with_tuples(json.loads(text)))
        except (ValueError, RecursionError):
            raise InputError("this is not a position", f"The start is {self.write(self.start())}") from None

    def result(self, position: Position) -> str | None:
        """How the game has ended, in words, if it has."""
        if (outcome := self.outcome(position)) is None:
            return None
        winner = self.players[self.turn(position) ^ (outcome < 0)]
        return f"{winner[:1].upper()}{winner[1:]} wins" if outcome else "A draw"

    def squares_of(self, move: Move) -> Sequence[str]:
        """What to click for a move: the `data-square` names in the drawing. A move may have a `path`."""
        return [str(square) for square in getattr(move, "path", (move,))]

    def symmetries(self, position: Position) -> Iterable[Position]:
        """The positions that are this one turned or mirrored, if the game cares to name them."""
        return ()

    def write_move(self, move: Move) -> str:
        """A move as players write it."""
        return str(move)

    def read_move(self, position: Position, text: str) -> Move:
        """The legal move that a player typed."""
        legal = {self.write_move(move): move for move in self.moves(position)}
        typed = "".join(text.lower().split())
        for written, move in legal.items():
            if "".join(written.lower().split()) == typed:
                return move
        raise InputError(f"'{text}' is not a legal move here", f"The legal moves are: {', '.join(legal)}")

    def write_games(self, trace: GameTrace, names: tuple[str, str]) -> tuple[str, str]:
        """A file name's ending and its text, for games between the agent and its opponent, so named."""
        return ".txt", "".join(
            " ".join(map(self.write, self.positions(game.positions))) + "\n" for game in trace.games()
        )

    def read_openings(self, path: Path) -> list[Position]:
        """The positions in a file, one on each line."""
        return list(self.read_lines(Source(path)))

    def is_title(self, line: str) -> bool:
        """Whether a line is plainly no attempt at a position."""
        return False

    def read_lines(self, source: Source) -> Iterator[Position]:
        """The position on each line of a user's text. In a file they may have a title above them."""
        lines: Iterable[tuple[int, str]] = source.lines()
        if source.path:
            lines = below_title(list(lines), self.is_title, source)
        for number, line in lines:
            try:
                yield self.read(line)
            except InputError as error:
                raise InputError(error.cause, error.remedy, file=source, line=number) from None

    # The rest connects a game to the search and to the framework.

    @property
    def alternates(self) -> bool:
        """Whether every move passes the turn to the other player."""
        return not self.extra_turns and type(self).chances is Game.chances

    def sign(self, position: Position, other: Position) -> int:
        """What turns a value to the player to move in one position into a value to the other's."""
        return 1 if self.turn(position) == self.turn(other) else -1

    def items(self, positions: Sequence[Position]) -> Items:
        """Positions as an array, as messages and the search hold them."""
        return np.fromiter(positions, object, len(positions))

    def position(self, item: Any) -> Position:
        """One of `items` as a position again."""
        return item

    def positions(self, items: Items) -> list[Position]:
        """All of `items` as positions again."""
        return [self.position(item) for item in items]

    def turns(self, items: Items) -> Ints:
        """Who is to move in each."""
        return np.array([self.turn(position) for position in self.positions(items)], np.int64)

    def check_position(self, position: Position) -> None:
        """Raise an error if the game's methods make one of the usual mistakes here."""
        if status_of(self, position) < WON:
            check_moves(self, position)

    def rules(self) -> Rules:
        """The methods above, in the form that the search calls."""
        tag_of: dict[str, int] = {}
        expansions, alternates = itertools.count(), self.alternates

        def expand(store: Any, slot: int, first: int, tags: Any) -> int:
            position, number = store[slot], next(expansions)
            moves, mover = self.moves(position), self.turn(position)
            if number < CHECK_FIRST or number % CHECK_EVERY == 0 or not 0 < len(moves) <= self.most_moves:
                self.check_position(position)
            for child, move in enumerate(moves, first):
                store[child] = after = self.play(position, move)
                tags[child] = tag_of.setdefault(str(move), len(tag_of))
                if alternates and self.turn(after) == mover:
                    self.check_position(position)
            return len(moves)

        def status(store: Any, slot: int) -> int:
            return status_of(self, store[slot])

        def key(store: Any, slot: int, with_count: bool) -> int:
            return key_of(self.write(store[slot]))

        def turn(store: Any, slot: int) -> int:
            return self.turn(store[slot])

        def chances(store: Any, slot: int, first: int, probabilities: Any) -> None:
            found = checked_chances(self, store[slot])
            probabilities[first : first + len(found)] = found

        return Rules(expand, status, key, turn, chances, alternates)

    def draw(self, item: Any) -> Picture:
        return self.picture(self.position(item))

    def picture_after(self, position: Position, move: Move | None) -> Picture:
        """`picture`, with the last move marked: the `rect` that begins each of its squares is tinted."""
        picture = self.picture(position)
        squares = "|".join(map(re.escape, () if move is None else self.squares_of(move)))
        marked = re.sub(
            rf'(data-square="(?:{squares})"[^>]*><rect[^>]* fill=")[^"]*',
            rf"\1{LAST_MOVE_COLOUR}",
            picture.svg,
        )
        return dataclasses.replace(picture, svg=marked)

    def typical_examples(self, feedback: Any) -> Bools:
        """Those with the first player to move, as in the textbook."""
        if feedback.item.dtype != self.items([]).dtype:  # a critic of the user's own may name no positions
            return super().typical_examples(feedback)
        return np.asarray(self.turns(feedback.item) == 0)

    def check_starts(self, starts: Items) -> None:
        try:
            self.turns(starts)
        except (AttributeError, IndexError, TypeError, ValueError):
            raise ValueError("these starts are not positions. Make them with the game's `items`") from None

    def replay(self, trace: GameTrace, episode: int) -> Sequence[Picture]:
        game, frames, title, move = trace.game(episode), [], "The start", None
        for ply, position in enumerate(self.positions(game.positions)):
            if result := self.result(position):
                title += f". {result}"
            frames.append(dataclasses.replace(self.picture_after(position, move), title=title))
            if game.moves[ply] >= 0:
                move = self.moves(position)[game.moves[ply]]
                who = (
                    "chance gives"
                    if game.status[ply] == CHANCE
                    else f"{self.players[self.turn(position)]} plays"
                )
                title = f"Ply {ply + 1}: {who} {self.write_move(move)}"
                title += ", to explore" if game.explored[ply] else ""
        return frames

    def exhibits(self, performer: Any, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        trace = performer.perform(Problems(seeds=np.array([self.context.seed % 2**62])), hypothesis)
        if isinstance(trace, GameTrace):
            yield Replay("A sample game", self.replay(trace, 0))

    def pack(self, items: Items) -> Any:
        return [self.write(item) for item in items] if items.dtype == object else items

    def unpack(self, packed: Any) -> Items:
        if isinstance(packed, list):
            return self.items([self.read(text) for text in packed])
        return np.asarray(packed)


class CompiledGame(Game, base=True):
    """A game that also has its rules as kernels, on positions of four 64-bit words. It can have no dice."""

    @abstractmethod
    def kernels(self) -> tuple[Callable[..., int], Callable[..., int]]:
        """`expand` and `status`: see `fourfold_games.kernels`. Children come in the order of `moves`."""

    @abstractmethod
    def to_words(self, position: Position) -> Words:
        """Three words for the board; then the player to move, plus twice any count towards a draw."""

    @abstractmethod
    def from_words(self, words: Words) -> Position:
        """The reverse of `to_words`."""

    def items(self, positions: Sequence[Position]) -> Items:
        return np.array([self.to_words(position) for position in positions], WORDS)

    def position(self, item: Any) -> Position:
        return self.from_words(item.item())

    def turns(self, items: Items) -> Ints:
        return np.asarray(items["word3"] & 1)

    def rules(self) -> Rules:
        from fourfold_games.kernels.positions import key, no_chances, turn

        return Rules(*self.kernels(), key, turn, no_chances, self.alternates)


class MaterialGame(Game, base=True):
    """A game in which counting pieces makes a fair baseline: the `material` opponent."""

    @abstractmethod
    def material(self, position: Position) -> float:
        """How far ahead the player to move is."""

    def material_kernel(self) -> Callable[..., int]:
        """`material` as a row of one feature. A compiled game may give a kernel instead."""

        def features(store: Any, slot: int, indices: Any, values: Any) -> int:
            values[0] = self.material(self.position(store[slot]))
            return 1

        return features


def key_of(text: str) -> int:
    """A hash that is the same in every process."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest())


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
