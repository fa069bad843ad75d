"""A game between a person and a search."""

from collections.abc import Mapping, Sequence

import numpy as np

from fourfold import Advice, Candidate, Contest, Hypothesis, InputError, Picture, Rows
from fourfold_games.engine.engine import Analysis, Engine
from fourfold_games.features import features_of
from fourfold_games.game import Move, Position
from fourfold_games.search.player import Player
from fourfold_games.trace import WIN

MOST_SHARES = 8  # features named for one position
TIME_TO_EXPLAIN = 0.2  # of the time for a move: this much for the expected line, and again for the candidates


class GameContest(Contest):
    """A game from its start, with the agent's advice on every position."""

    def __init__(
        self, engine: Engine, player: Player, hypothesis: Hypothesis, rng: np.random.Generator
    ) -> None:
        self.engine, self.player, self.hypothesis, self.rng = engine, player, hypothesis, rng
        self.game, self.players = engine.game, engine.game.players
        self.positions = [self.game.start()]

    def turn(self) -> int:
        return self.game.turn(self.positions[-1])

    def picture(self) -> Picture:
        return self.game.picture(self.positions[-1])

    def moves(self) -> Mapping[str, Sequence[str]]:
        legal = () if self.result() else self.game.moves(self.positions[-1])
        return {self.game.write_move(move): self.game.squares_of(move) for move in legal}

    def result(self) -> str | None:
        return self.game.result(self.positions[-1])

    def play(self, move: str) -> None:
        if result := self.result():
            raise InputError(f"the game is over. {result}")
        position = self.positions[-1]
        self.positions.append(self.game.play(position, self.game.read_move(position, move)))

    def undo(self) -> bool:
        possible = len(self.positions) > 1
        if possible:
            self.positions.pop()
        return possible

    def advice(self) -> Advice:
        if result := self.result():
            raise InputError(f"the game is over. {result}")
        *past, position = self.positions
        found = self.engine.analyse(self.player, position, int(self.rng.integers(2**62)), past)
        expected = self.engine.principal_variation(self._hurried(found.depth), position, found)
        line = [self.game.write_move(move) for move in expected]
        candidates = [self._candidate(position, move, found) for move in self.game.moves(position)]
        return Advice(line[0], line, sorted(candidates, key=lambda one: (one.move != line[0], -one.value)))

    def _hurried(self, searches: int) -> Player:
        """The player for this many further searches, which only explain a move and so get less time."""
        return self.player.but(seconds=self.player.seconds * TIME_TO_EXPLAIN / searches)

    def _candidate(self, position: Position, move: Move, found: Analysis) -> Candidate:
        game, child = self.game, self.game.play(position, move)
        if (outcome := game.outcome(child)) is not None:
            return Candidate(game.write_move(move), -WIN * outcome, -WIN * outcome)
        estimate, shares = self._estimate(child)
        if found.depth > 1 or (self.player.extend and game.is_forced(child)):
            replier = self._hurried(len(game.moves(position))).but(depth=max(1, found.depth - 1))
            value = -self.engine.analyse(replier, child).value
        else:
            value = estimate
        return Candidate(game.write_move(move), value, estimate, shares)

    def _estimate(self, child: Position) -> tuple[float, dict[str, float]]:
        """A position's value to whoever moved into it, and what it would lose without each feature."""
        features, items = features_of(self.hypothesis), self.game.items([child])
        indices, values = features.rows(items)[0]
        count = len(indices)
        table = values * (1 - np.eye(count + 1, count))  # a row without each feature, and then the whole row
        rows = Rows(np.arange(count + 2) * count, np.tile(indices, count + 1), table.ravel(), features.width)
        *without, whole = self.hypothesis.predict(rows)[:, 0] * -features.signs(self.game.turns(items))
        shares = whole - np.array(without)
        shown = np.sort(np.argsort(-np.abs(shares), kind="stable")[:MOST_SHARES])
        named = {features.name_of(int(indices[k])): float(shares[k]) for k in shown}
        if abs(rest := whole - sum(named.values())) > 1e-9:
            named["all else"] = float(rest)
        return float(whole), named
