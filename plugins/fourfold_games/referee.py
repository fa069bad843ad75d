"""Catching the usual mistakes in a game's methods, which would otherwise mislead the search."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from fourfold_games.trace import CHANCE, DRAWN, FORCED, LOST, QUIET, WON

FINAL_STATUS = {1: WON, 0: DRAWN, -1: LOST}
MOST_RETRIED = 2_000


class BrokenRule(ValueError):
    """A game's method did what none may do. The arguments are what happened, and how to mend it."""

    def __str__(self) -> str:
        return ". ".join(self.args)


def status_of(game: Any, position: Any) -> int:
    """QUIET, FORCED, CHANCE, WON, LOST or DRAWN, by the game's own methods."""
    outcome = game.outcome(position)
    if outcome is None:
        return CHANCE if game.chances(position) is not None else FORCED if game.is_forced(position) else QUIET
    if isinstance(outcome, bool | np.bool_) or outcome not in (1, 0, -1):
        mend = "Let `outcome` return 1, 0 or -1 for the player to move, or None if the game goes on."
        raise BrokenRule(f"in {game.write(position)} the outcome is {outcome!r}", mend)
    return FINAL_STATUS[outcome]


def checked_chances(game: Any, position: Any) -> Sequence[float]:
    """The probabilities of the moves where dice decide."""
    chances: Sequence[float] = game.chances(position)
    moves = len(game.moves(position))
    if len(chances) != moves or min(chances) < 0 or not abs(sum(chances) - 1) < 1e-6:
        mend = f"Give a probability for each of the {moves} moves, adding up to 1, or None if a player moves."
        raise BrokenRule(f"in {game.write(position)} the chances are {list(chances)}", mend)
    return chances


@contextmanager
def finding_mistakes(game: Any, store: Any, features: Sequence[Any] = ()) -> Iterator[None]:
    """If compiled code fails, retry the positions in its store from Python, whose errors name a line."""
    try:
        yield
    except Exception:
        for slot in range(0 if store.dtype == object else min(len(store), MOST_RETRIED)):
            if slot and not any(store[slot].tobytes()):  # it was never filled
                break
            game.check_position(position := game.position(store[slot]))
            for one in filter(None, features):
                one.extract(position)
                one.rows(store[slot : slot + 1])
        raise


def check_moves(game: Any, position: Any) -> None:
    """Try every move of an unfinished position twice."""
    where, turn, moves = game.write(position), game.turn(position), list(game.moves(position))
    written = [game.write_move(move) for move in moves]
    if turn not in (0, 1):
        raise BrokenRule(f"in {where} the turn is {turn!r}", "Let `turn` return 0 or 1.")
    if not moves:
        mend = "Let `outcome` end the game there, or add a move that passes."
        raise BrokenRule(f"there is no move in {where}", mend)
    if len(moves) > game.most_moves:
        raise BrokenRule(
            f"there are {len(moves)} moves in {where}", f"Raise `most_moves` from {game.most_moves}."
        )
    if written != [game.write_move(move) for move in game.moves(position)]:
        raise BrokenRule(f"the moves in {where} differ from call to call", "List them in a fixed order.")
    if game.chances(position) is not None:
        checked_chances(game, position)
    for move, text in zip(moves, written, strict=True):
        child = game.play(position, move)
        if game.write(position) != where:
            raise BrokenRule(f"playing {text} changed {where} itself", "Let `play` return a new position.")
        if game.alternates and game.turn(child) == turn:
            mend = "Pass the turn. If a player may really move twice in a row, set `extra_turns = True`."
            raise BrokenRule(f"after {text} in {where}, the same player is to move", mend)
        if game.write(game.play(position, move)) != game.write(child):
            raise BrokenRule(
                f"{text} in {where} has more than one result",
                "Make the dice a move of their own, with `chances` (or a board game's `dice`).",
            )
