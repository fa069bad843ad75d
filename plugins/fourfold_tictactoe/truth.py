"""A small game's true target function V, and how near to it a hypothesis has come."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from fourfold import Exhibit, Hypothesis, Plot, Series, Table
from fourfold_games import WIN, Game, GameFeatures


class Truth(NamedTuple):
    """What perfect play makes of a position."""

    value: float  # to the player to move
    distance: int  # plies to the end, if the winner hurries and the loser delays


@lru_cache(maxsize=4)
def solve(game: Game) -> dict[Any, Truth]:
    """The truth about every position of a small game in which none repeats, by minimax."""
    known: dict[Any, Truth] = {}

    def truth(position: Any) -> Truth:
        if position in known:
            return known[position]
        if (outcome := game.outcome(position)) is not None:
            return known.setdefault(position, Truth(WIN * outcome, 0))
        replies = [truth(game.play(position, move)) for move in game.moves(position)]
        value = -min(reply.value for reply in replies)
        distances = [reply.distance for reply in replies if reply.value == -value]
        return known.setdefault(position, Truth(value, 1 + (min if value > 0 else max)(distances)))

    truth(game.start())
    return known


def learned_values(game: Game, hypothesis: Hypothesis) -> dict[Any, float]:
    """Each position's value to the player to move, as the search sees it: a final board's is known."""
    truths, features = solve(game), hypothesis.features
    items = game.items(list(truths))
    values = hypothesis.predict(features.rows(items))[:, 0]
    if isinstance(features, GameFeatures):
        values = values * features.signs(game.turns(items))
    pairs = zip(truths.items(), values.tolist(), strict=True)
    return {position: value if truth.distance else truth.value for (position, truth), value in pairs}


def beside_the_truth(game: Game, hypothesis: Hypothesis) -> Iterator[Exhibit]:
    """The learned values beside the true ones, and their error against the distance from the end."""
    truths, learned = solve(game), learned_values(game, hypothesis)
    first = game.play(game.start(), game.moves(game.start())[0])
    shown = [game.start(), first, *(game.play(first, move) for move in game.moves(first))]
    yield Table(
        "Learned and true values",
        ("position", "to move", "learned", "true"),
        [(game.write(p), game.players[game.turn(p)], round(learned[p], 1), truths[p].value) for p in shown],
        note="Values are to the player to move: 100 is a win, 0 a draw and -100 a loss.",
    )
    value, distance = np.array(list(truths.values())).T
    squares, distances = (np.array(list(learned.values())) - value) ** 2, np.unique(distance[distance > 0])
    errors = {"learned": squares, "all values 0": value**2}
    yield Plot(
        "Error against the distance from the game's end",
        "plies to the end, with perfect play",
        "root mean square error",
        {
            name: Series(distances.tolist(), [float(each[distance == d].mean() ** 0.5) for d in distances])
            for name, each in errors.items()
        },
        note=f"Over all {np.count_nonzero(distance):,} unfinished positions.",
    )
