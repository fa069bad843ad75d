"""What every game must do, tried on random games."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np

from fourfold import InputError
from fourfold.checks import Failed
from fourfold_games.boards.game import BoardGame
from fourfold_games.features import GameFeatures
from fourfold_games.game import CompiledGame, Game
from fourfold_games.referee import BrokenRule, status_of
from fourfold_games.trace import WON

GAMES = 20
MOST_POSITIONS = 2_000  # after which no more games are begun


def random_games(game: Game) -> Iterator[list[Any]]:
    """The positions of each, up to its end, a dead end or the limit on its length."""
    rng, seen = np.random.default_rng(0), 0
    for _ in range(GAMES):
        line = [game.start()]
        while (
            len(line) <= game.longest and game.outcome(line[-1]) is None and (moves := game.moves(line[-1]))
        ):
            line.append(game.play(copy.deepcopy(line[-1]), moves[int(rng.integers(len(moves)))]))
        yield line
        if (seen := seen + len(line)) > MOST_POSITIONS:
            return


def some_positions(game: Game) -> list[Any]:
    return [position for line in random_games(game) for position in line]


def moves_are_legal(game: Game) -> None:
    """Until the end there are distinct moves. Each has one result, and leaves the old position as it was."""
    for position in some_positions(game):
        try:
            game.check_position(position)
        except BrokenRule as broken:
            raise Failed(*broken.args) from None
        written = [game.write_move(move) for move in ([] if game.result(position) else game.moves(position))]
        if len(set(written)) < len(written):
            mend = "List each once, and let `write_move` tell them apart."
            raise Failed(f"a move is listed twice in {game.write(position)}", mend)


def play_ends(game: Game) -> None:
    """Random play reaches an outcome within the game's `longest` plies."""
    for line in random_games(game):
        if len(line) > game.longest and game.outcome(line[-1]) is None:
            mend = "Count plies in the position and let `outcome` call a draw, or raise `longest`."
            raise Failed(f"a game went on after {game.longest:,} plies, in {game.write(line[-1])}", mend)


def positions_read_back(game: Game) -> None:
    """A position is immutable, and `read` gives back what `write` wrote."""
    for position in some_positions(game):
        try:
            hash(position)
            text = game.write(position)
            if game.write(back := game.read(text)) != text or game.turn(back) != game.turn(position):
                raise ValueError(f"it came back as {back!r}")
        except (InputError, TypeError, ValueError) as error:
            mend = "Use tuples, text and numbers, and state `start`'s type; or define `read` and `write`."
            raise Failed(f"for {position!r}: {error}", mend) from None


def kernels_agree(game: CompiledGame | BoardGame) -> None:
    """The kernels give the same children, in the same order, and the same outcomes as the Python methods."""
    (expand, status, *_), slots = game.rules(), 1 + game.most_moves
    for position in some_positions(game):
        store, where = np.repeat(game.items([position]), slots), game.write(position)
        if game.write(game.position(store[0])) != where or game.turns(store)[0] != game.turn(position):
            mend = "`from_words` must undo `to_words`, whose last word is odd on the second player's turn."
            raise Failed(f"{where} does not survive as words", mend)
        found, expected = status(store, 0), status_of(game, position)
        if found != expected:
            raise Failed(f"`status` gave {found}, not {expected}, in {where}", "Make it follow `outcome`.")
        if expected < WON:
            count = expand(store, 0, 1, np.zeros(slots, np.int64))
            children = game.items([game.play(position, move) for move in game.moves(position)])
            if not np.array_equal(store[1 : 1 + count], children):
                raise Failed(f"`expand` gave other children in {where}", "Make it follow `moves` and `play`.")


def features_agree(features: GameFeatures) -> None:
    """The features' kernel gives the same rows as `extract`."""
    game = features.context.task
    positions = next(random_games(game))
    rows = features.rows(game.items(positions))
    for number, position in enumerate(positions):
        plain = type(rows).from_each([features.extract(position)], features.width)
        if (rows.take([number]).to_scipy() != plain.to_scipy()).nnz:
            raise Failed(f"they differ in {game.write(position)}", "Make the kernel follow `extract`.")


CHECKS = (moves_are_legal, play_ends, positions_read_back, kernels_agree, features_agree)
