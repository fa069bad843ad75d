"""From PDN to positions by the rules of English checkers, and back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import cast

import numpy as np

from fourfold import InputError, remark
from fourfold_checkers.board.position import COLOURS, MOST_MOVES, Board, move_of
from fourfold_checkers.board.squares import BIT_FIELD, LAST_BIT, ROUTE_SHIFT, SQUARES, STEPS, bit_of
from fourfold_checkers.notation.fen import read_fen
from fourfold_checkers.notation.pdn import Fault, Line, PdnGame, Ply, Setup
from fourfold_checkers.notation.variants import ENGLISH, apparent_variant, declared_variant
from fourfold_games import WORDS, GameRecord, GameTrace, Words

ENDS = 2**ROUTE_SHIFT - 1  # the part of a move's tag that holds its origin and destination
JUMPS = {2 * step: direction for direction, step in enumerate(STEPS)}
RESULTS = {1: "1-0", 0: "1/2-1/2", -1: "0-1"}  # for Black, who moves first
FAULTS_SHOWN = 10


class Referee:
    """Checks moves on the kernels' own positions, since making a `Board` for each would be slow."""

    def __init__(self) -> None:
        from fourfold_checkers.board.rules import expand

        self._expand, self._start = expand, Board().to_words()
        self._store, self._tags = np.empty(1 + MOST_MOVES, WORDS), np.empty(1 + MOST_MOVES, np.int64)

    def replay(self, game: PdnGame) -> GameRecord | Fault:
        """A game's main line, or the first thing that is wrong with it."""
        if game.fault:
            return game.fault
        variant = declared_variant(game)
        if variant is None:
            record = self._follow(game)
            if not isinstance(record, Fault) or (variant := apparent_variant(game)) is None:
                return record
        return Fault(game.number, game.line, "variant", f"this is {variant}, not English checkers")

    def _follow(self, game: PdnGame) -> GameRecord | Fault:
        before, after, moves, choices = list[Words](), list[Words](), list[int](), list[int]()
        position, part = self._start, None
        try:
            if fen := game.tag("FEN"):
                position = _set_up(fen, game.moves[:1]).to_words()
            for part in game.body:
                if isinstance(part, Ply):
                    tags = self._moves(position)
                    moves.append(_find(part.move, position, tags))
                    before.append(position)
                    choices.append(len(tags))
                    position = cast(Words, self._store.item(1 + moves[-1]))
                    after.append(position)
                elif isinstance(part, Setup):
                    position = _set_up(part.fen).to_words()
        except InputError as error:
            if isinstance(part, Ply):
                return Fault(game.number, game.line, "move", str(error), len(moves) + 1, part.move)
            return Fault(game.number, game.line, "position", str(error))
        return GameRecord(
            np.array(before, WORDS),
            np.array(after, WORDS),
            np.array(moves, np.int64),
            np.array(choices, np.int64),
            np.array([position], WORDS),
        )

    def _moves(self, position: Words) -> list[int]:
        """The legal moves' tags. Their positions are left in the store, from slot 1."""
        self._store[0] = position
        tags: list[int] = self._tags[1 : 1 + self._expand(self._store, 0, 1, self._tags)].tolist()
        return tags

    def notation(self, position: Words, move: int) -> str:
        """One of the legal moves, with its whole path."""
        return str(move_of(self._moves(position)[move], COLOURS[position[3] & 1]))


def _set_up(fen: str, first_move: Sequence[str] = ()) -> Board:
    """A FEN as records have it: `?` may be to move, and a piece on the far row may lack its K."""
    black, red, kings, red_to_move = read_fen(re.sub(r"^\?", "B", fen))
    if fen.startswith("?"):
        red_to_move = any(_path(move)[0] in red for move in first_move)
    crowned = black.intersection(SQUARES[-4:]) | red.intersection(SQUARES[:4])
    return Board(black, red, kings | crowned, COLOURS[red_to_move])


def _path(move: str) -> list[int]:
    return [int(square) for square in re.findall("[0-9]+", move)]


@lru_cache(maxsize=2**14)
def _tag_of(move: str, turn: int) -> int:
    """The tag that the rules give this move: without a route if only its ends are written, or -1 for none."""
    path = _path(move)
    if move[0].isalpha() or not set(path).issubset(SQUARES):
        return -1
    bits, route = [LAST_BIT - bit_of(square) if turn else bit_of(square) for square in path], 1
    for origin, end in pairwise(bits):
        route = route << 2 | JUMPS[end - origin] if end - origin in JUMPS else -1
    return bits[0] | bits[-1] << BIT_FIELD | (route << ROUTE_SHIFT if len(path) > 2 else 0)


def _find(move: str, position: Words, tags: list[int]) -> int:
    """Which of the legal moves is meant. In any doubt a `Board` decides, or explains what is wrong."""
    wanted = _tag_of(move, position[3] & 1)
    known = tags if wanted > ENDS else [tag & ENDS for tag in tags]
    if known.count(wanted) == 1:
        return known.index(wanted)
    board = Board.from_words(position)
    return board.legal_moves.index(board.parse_move(move))


def replay_all(games: Iterable[PdnGame]) -> tuple[list[GameRecord], list[Fault]]:
    """The legal games, and what is wrong with the others."""
    results = list(map(Referee().replay, games))
    records = [result for result in results if isinstance(result, GameRecord)]
    return records, [result for result in results if isinstance(result, Fault)]


def legal_games(games: Iterable[PdnGame], path: Path) -> list[GameRecord]:
    """A file's legal games. The others are named on standard error, and left out."""
    records, faults = replay_all(games)
    if not records:
        cause = f"no game here can be used: {faults[0]}" if faults else "there are no games here"
        raise InputError(cause, "Give a PDN file of English checkers.", file=path)
    for fault in faults[:FAULTS_SHOWN]:
        remark(f"{path}: left out {fault}")
    if len(faults) > FAULTS_SHOWN:
        remark(f"{path}: left out {len(faults) - FAULTS_SHOWN} more; `fourfold checkers replay` lists them.")
    return records


def games_of(trace: GameTrace, names: tuple[str, str]) -> Iterator[PdnGame]:
    """The games between the agent and its opponent, so named."""
    referee = Referee()
    for episode, game in enumerate(trace.games()):
        positions, plays_red = game.positions.tolist(), game.sides[0] == 1
        black, white = names[::-1] if plays_red else names
        result = int(-game.results[0] if plays_red else game.results[0])
        tags = {"Event": " against ".join(names), "Round": str(episode + 1), "Black": black, "White": white}
        tags |= {"Result": RESULTS[result] if game.final[-1] else "*", "GameType": ENGLISH}
        if (start := Board.from_words(positions[0])) != Board():
            tags["FEN"] = start.fen()
        body: Line = [Ply(move) for move in map(referee.notation, positions, game.moves[:-1].tolist())]
        yield PdnGame(tags, body)
