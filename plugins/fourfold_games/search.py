"""The performance element for games."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from fourfold import Contest, Hypothesis, PerformanceElement, Positive, Problems, Source
from fourfold_games.contest import GameContest
from fourfold_games.engine import Engine, Player
from fourfold_games.features import GameFeatures
from fourfold_games.game import Game, Position
from fourfold_games.opponents import Depth, Opponent
from fourfold_games.trace import GameTrace

GAME_OVER = "none"  # the answer for a position in which nobody can move


class Search(PerformanceElement):
    """Plays the move that alpha-beta search finds best, judging the last positions by the hypothesis.

    Ties fall at random, and of two wins it takes the quicker.
    """

    depth: Depth = 1
    """How many plies to look ahead."""
    extend: bool = False
    """Whether to look beyond that depth while captures are forced."""
    seconds: Positive | None = None
    """Time for a move, instead of a depth. Training ignores it, so that runs repeat exactly."""
    progress: bool = False
    """Whether a player that is ahead steers away from positions that the game has already had."""
    enhance: bool = True
    """Whether to use iterative deepening, a transposition table and move ordering. Values stay the same."""
    opponent: Opponent | None = None
    """Whom to practise against; by default, itself."""
    side: Literal["either", "first", "second"] = "either"
    """Which player it is against that opponent."""

    needs = (GameFeatures,)

    def setup(self, task: Game) -> None:
        self.game, self.engine = task, Engine(task, self.context.threads)

    def player(self, hypothesis: Hypothesis) -> Player:
        """This search, with a hypothesis as its evaluation function."""
        names = ("depth", "extend", "seconds", "progress", "enhance")
        return Player.of(hypothesis, **{name: getattr(self, name) for name in names})

    def perform(self, problems: Problems, hypothesis: Hypothesis) -> GameTrace:
        if problems.explore.temperature:
            raise ValueError("a search knows only its best move's value, so it explores by epsilon alone")
        player, seeds = self.player(hypothesis).but(seconds=None), problems.seeds
        how: dict[str, Any] = {
            "starts": problems.starts,
            "limit": problems.steps,
            "epsilon": problems.explore.epsilon,
            "features": hypothesis.features,
        }
        if self.opponent is None:
            return self.engine.play(player, seeds=seeds, **how)
        sides = seeds % 2 if self.side == "either" else np.full(len(seeds), int(self.side == "second"))
        return self.opponent.play(self.engine, player, seeds=seeds, sides=sides, **how)

    def answer(self, source: Source, hypothesis: Hypothesis) -> Iterator[str]:
        game, player = self.game, self.player(hypothesis)
        past: list[
            Position
        ] = []  # of the game under way, for as long as each line follows from the last answer
        for number, line in source.lines():
            position = game.read_line(source, number, line)
            if game.outcome(position) is not None:
                yield GAME_OVER
                continue
            if not (self.progress and past and self._follows(past[-1], position)):
                past = []
            move = self.engine.analyse(player, position, self.seeds(1)[0], past).move
            past += [position, game.play(position, move)]
            yield game.write_move(move)

    def contest(self, hypothesis: Hypothesis) -> Contest:
        return GameContest(self.engine, self.player(hypothesis), hypothesis, self.rng)

    def _follows(self, before: Position, position: Position) -> bool:
        game = self.game
        replies = game.moves(before) if game.outcome(before) is None else ()
        return game.write(position) in (game.write(game.play(before, move)) for move in replies)
