"""What happened in a batch of games."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from fourfold import Bools, Floats, Ints, Items, Message, Rows, Trace

QUIET = 0
"""A position's status: play goes on, and the player to move has a free choice."""
FORCED = 1
"""A position's status: the player to move must capture."""
WON = 2
"""A position's status: the game is over, and the player to move has won."""
LOST = 3
"""A position's status: the game is over, and the player to move has lost."""
DRAWN = 4
"""A position's status: the game is over, and nobody has won."""
CHANCE = -1
"""The status where dice make the next move."""
WIN = 100.0
"""What a final board is worth to the winner, as in Mitchell."""
EXACT, AT_LEAST, AT_MOST = 0, 1, -1  # what alpha-beta learns of a position's value
BOTH = 2
"""In place of a side: the agent plays both."""


class Seen(Message):
    """Inner positions: the quiet ones that the searches passed through, with the values that they found."""

    positions: Items
    values: Floats  # to the player to move
    bounds: Ints  # EXACT, AT_LEAST or AT_MOST


class GameTrace(Trace):
    """The positions of a batch of games, one game after another. `games()` gives the games one by one.

    A position in a trace is also called a board, and is known by its number.
    """

    first: Ints  # where each game begins, and where the last one ends
    sides: Ints  # for each game, which player the agent was, or BOTH

    # One entry for each position:
    positions: Items
    turns: Ints  # who is to move: 0 or 1
    status: Ints  # a game whose last position is not WON, LOST or DRAWN was cut off
    moves: Ints  # which of the legal moves was made; -1 in a game's last position
    explored: Bools  # whether that move was exploratory
    values: Floats  # to the player to move: by their search, or ±100 or 0 on a final board
    rows: Rows

    seen: Seen
    nodes: int = 0  # how many positions the searches looked at
    depth: int = 0  # the deepest that the last search finished

    @cached_property
    def final(self) -> Bools:
        """For each position, whether the rules end the game there."""
        return np.asarray(self.status >= WON)

    @cached_property
    def moved(self) -> Bools:
        """For each position, whether a move was made: true of all but each game's last."""
        return np.asarray(self.moves >= 0)

    @cached_property
    def searched(self) -> Bools:
        """For each position, whether `values` holds the result of the agent's own search."""
        return np.asarray(self.own & self.moved & ~np.isnan(self.values))

    @property
    def first_player_signs(self) -> Floats:
        """For each position, what turns a value to the player to move into one to the first player."""
        return np.asarray(1.0 - 2.0 * self.turns)

    def boards_of(self, side: Literal["both", "first", "second"]) -> Ints:
        """The boards on which this player made a move."""
        return np.flatnonzero(
            self.moved if side == "both" else self.moved & (self.turns == (side == "second"))
        )

    def successor(self, boards: Ints) -> Ints:
        """For each board, the next on which the same player is to move, or else the game's last."""
        later, turns = boards + 1, self.turns[boards]
        while (too_soon := (self.turns[later] != turns) & self.moved[later]).any():
            later += too_soon
        return later

    def sign_between(self, boards: Ints, others: Ints) -> Floats:
        """1 where the same player is to move on both boards, and -1 where not."""
        return np.asarray(1.0 - 2.0 * (self.turns[boards] != self.turns[others]))

    def explored_between(self, boards: Ints, later: Ints) -> Bools:
        """Whether any move on the way from each board to its later one was exploratory."""
        so_far: Ints = np.cumsum(self.explored) - self.explored
        return np.asarray(so_far[later] > so_far[boards])

    @cached_property
    def own(self) -> Bools:
        """For each position, whether the agent is to move."""
        sides = np.repeat(self.sides, np.diff(self.first))
        return np.asarray((sides == BOTH) | (sides == self.turns))

    @cached_property
    def results(self) -> Floats:
        """For each game: 1 if the agent won, -1 if it lost, or else 0. In self-play, for the first player."""
        last = self.first[1:] - 1
        for_mover = np.where(self.final[last], self.values[last] / WIN, 0.0)
        return np.asarray(np.where(self.turns[last] == self.sides % BOTH, for_mover, -for_mover))

    @property
    def score(self) -> float:
        """Wins plus half the draws, as a fraction of the games."""
        return float(self.results.mean() + 1) / 2

    def game(self, episode: int) -> Self:
        """The trace of one game alone, without its inner positions."""
        start, stop = self.first[episode : episode + 2]
        return type(self)(
            episodes=1,
            steps=int(stop - start - 1),
            first=np.array([0, stop - start]),
            sides=self.sides[episode : episode + 1],
            **{name: getattr(self, name)[start:stop] for name in EACH_POSITION},
            rows=self.rows.take(np.arange(start, stop)) if len(self.rows) else self.rows,
            seen=Seen(**{name: array[:0] for name, array in vars(self.seen).items()}),
        )

    def games(self) -> Iterator[Self]:
        """Each game in turn."""
        return map(self.game, range(self.episodes))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """The games of all the parts, one after another."""
        if len(parts) == 1:
            return parts[0]

        def joined(name: str, owners: Sequence[Any] = parts) -> Any:
            return np.concatenate([getattr(owner, name) for owner in owners])

        return cls(
            episodes=sum(part.episodes for part in parts),
            steps=sum(part.steps for part in parts),
            nodes=sum(part.nodes for part in parts),
            depth=parts[-1].depth,
            first=np.cumsum(np.concatenate([[0], *(np.diff(part.first) for part in parts)])),
            **{name: joined(name) for name in ("sides", *EACH_POSITION)},
            rows=Rows.join([part.rows for part in parts]),
            seen=Seen(**{name: joined(name, [part.seen for part in parts]) for name in vars(parts[0].seen)}),
        )


EACH_POSITION = ("positions", "turns", "status", "moves", "explored", "values")
