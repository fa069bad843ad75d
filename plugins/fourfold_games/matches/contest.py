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
DECIMALS = 2
TIME_TO_EXPLAIN = 0.2  # of the time for a move: this much for the expected line, and again for the candidates


class GameContest(Contest):
    """A game from its start, with the agent's advice on every position."""

    def __init__(
        self, engine: Engine, player: Player, hypothesis: Hypothesis, rng: np.random.Generator
    ) -> None:
        self.engine, self.player, self.hypothesis, self.rng = engine, player, hypothesis, rng
        self.game, self.players = engine.game, engine.game.players
        self.positions, self.played = [self.game.start()], list[Move]()

    def turn(self) -> int:
        position = self.positions[-1]
        rolls = not self.result() and self.game.chances(position) is not None
        return Contest.CHANCE if rolls else self.game.turn(position)

    def picture(self) -> Picture:
        return self.game.picture_after(self.positions[-1], self.played[-1] if self.played else None)

    def moves(self) -> Mapping[str, Sequence[str]]:
        legal = () if self.result() else self.game.moves(self.positions[-1])
        return {self.game.write_move(move): self.game.squares_of(move) for move in legal}

    def result(self) -> str | None:
        return self.game.result(self.positions[-1])

    def notice(self) -> str:
        forced = not self.result() and self.game.is_forced(self.positions[-1])
        return f"A capture is compulsory, so {self.players[self.turn()]} must make one." if forced else ""

    def play(self, move: str) -> None:
        position = self._unfinished()
        self.played.append(self.game.read_move(position, move))
        self.positions.append(self.game.play(position, self.played[-1]))

    def undo(self) -> bool:
        if not self.played:
            return False
        del self.played[-1], self.positions[-1]
        return True

    def advice(self) -> Advice:
        position, features = self._unfinished(), features_of(self.hypothesis)
        if (chances := self.game.chances(position)) is not None:
            outcome = self.rng.choice(len(chances), p=np.divide(chances, sum(chances)))
            return Advice(self.game.write_move(self.game.moves(position)[outcome]), (), ())
        found = self.engine.analyse(self.player, position, int(self.rng.integers(2**62)), self.positions[:-1])
        expected = self.engine.principal_variation(self._hurried(found.depth), position, found)
        line, meanings = [self.game.write_move(move) for move in expected], dict[str, str]()
        candidates = [self._candidate(position, move, found, meanings) for move in self.game.moves(position)]
        candidates.sort(key=lambda one: (one.move != line[0], -one.value))
        mover = self.players[self.turn()]
        side = self.players[1 - self.turn()] if self.game.alternates else "the player who is then to move"
        note = (
            f"Values are to {mover}: a win is worth 100, a draw 0 and a loss -100. Features describe the "
            f"position after the move, from the side of {self.players[0] if features.fixed_view else side}."
        )
        return Advice(
            line[0], line, candidates, note, {name: text for name, text in meanings.items() if text}
        )

    def _unfinished(self) -> Position:
        if result := self.result():
            raise InputError(f"the game is over. {result}")
        return self.positions[-1]

    def _hurried(self, searches: int) -> Player:
        """The player for this many further searches, which only explain a move and so get less time."""
        return self.player.but(seconds=self.player.seconds * TIME_TO_EXPLAIN / searches)

    def _candidate(
        self, position: Position, move: Move, found: Analysis, meanings: dict[str, str]
    ) -> Candidate:
        """What the agent thinks of a move. The features that it names are added to `meanings`."""
        game, child = self.game, self.game.play(position, move)
        sign = game.sign(child, position)
        if (outcome := game.outcome(child)) is not None:
            value = _rounded(sign * WIN * outcome)
            return Candidate(
                game.write_move(move), value, value, reason=f"It ends the game. {game.result(child)}."
            )
        value = sign * self.engine.value(self._hurried(len(game.moves(position))), child, found.depth - 1)
        if self.player.extend and game.chances(child) is not None:  # the search never asks V about it
            reason = "It is the average over the ways that the dice can fall."
            return Candidate(game.write_move(move), _rounded(value), _rounded(value), reason=reason)
        (estimate, parts), features = self._estimate(child, sign), features_of(self.hypothesis)
        meanings |= {features.name_of(feature): features.meaning_of(feature) for feature in parts}
        shares = _adding_up({features.name_of(feature): part for feature, part in parts.items()}, estimate)
        reason = f"The search sees a sure {'win' if value > 0 else 'loss'}." if abs(value) == WIN else ""
        return Candidate(game.write_move(move), _rounded(value), estimate, shares, reason)

    def _estimate(self, child: Position, sign: int) -> tuple[float, dict[int, float]]:
        """A position's value to whoever moved into it, and how much of that each main feature supplies."""
        features, items = features_of(self.hypothesis), self.game.items([child])
        indices, values = features.rows(items)[0]
        count = len(indices)
        table = values * (1 - np.eye(count + 1, count))  # a row without each feature, and then the whole row
        rows = Rows(np.arange(count + 2) * count, np.tile(indices, count + 1), table.ravel(), features.width)
        *without, whole = self.hypothesis.predict(rows)[:, 0] * sign * features.signs(self.game.turns(items))
        parts = whole - np.array(without)
        shown = np.sort(np.argsort(-np.abs(parts), kind="stable")[:MOST_SHARES])
        shown = (
            shown if count == features.width else shown[parts[shown] != 0]
        )  # of many, name only what counts
        return _rounded(float(whole)), {int(indices[k]): float(parts[k]) for k in shown}


def _rounded(value: float) -> float:
    return round(value, DECIMALS) + 0.0  # adding 0 turns -0 into 0


def _adding_up(parts: dict[str, float], total: float) -> dict[str, float]:
    """The parts, rounded so that they add up to the total. What they do not account for is "all else"."""
    shares = {name: _rounded(part) for name, part in parts.items()}
    is_whole = parts and abs(total - sum(parts.values())) < 10**-DECIMALS
    rest = max(parts, key=lambda name: abs(parts[name])) if is_whole else "all else"
    shares[rest] = _rounded(shares.get(rest, 0.0) + total - sum(shares.values()))
    return shares
