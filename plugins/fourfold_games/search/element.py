"""The performance element for games."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, Literal

import numpy as np

from fourfold import Contest, Hypothesis, Model, PerformanceElement, Positive, Problems, Source
from fourfold_games.engine.engine import Engine
from fourfold_games.features import GameFeatures
from fourfold_games.game import Game, Move, Position
from fourfold_games.matches.contest import GameContest
from fourfold_games.matches.opponents import Depth, Opponent
from fourfold_games.search.player import Player
from fourfold_games.trace import GameTrace

NO_MOVE = "none"  # the answer if the game is over, or dice are to be rolled
POSITIONS_AT_ONCE = 256  # of a file


class LookAhead(PerformanceElement, base=True):
    """Plays a game by looking ahead, and judging the last positions by the hypothesis. Define `player`."""

    depth: Depth = 1
    """How many plies to look ahead."""
    extend: bool = False
    """Whether to look beyond that depth while captures are forced, or dice are to be rolled."""
    opponent: Opponent | None = None
    """Whom to practise against; by default, itself."""
    side: Literal["either", "first", "second"] = "either"
    """Which player it is against that opponent."""

    needs = (GameFeatures, Model)
    applies = ("epsilon",)  # a search knows only its best move's value

    def setup(self, task: Game) -> None:
        self.game, self.engine = task, Engine(task, self.context.threads)

    @abstractmethod
    def player(self, hypothesis: Hypothesis) -> Player:
        """This way of searching, with a hypothesis as its evaluation function."""

    def perform(self, problems: Problems, hypothesis: Hypothesis) -> GameTrace:
        player, seeds = self.player(hypothesis).at_depth(self.depth), problems.seeds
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
        positions, player = self.game.read_lines(source), self.player(hypothesis)
        at_once = 1 if source == Source() or player.seconds else POSITIONS_AT_ONCE  # someone may be waiting
        past: list[Position] = []
        while batch := list(islice(positions, at_once)):
            for move in self._moves(player, batch, past):
                yield NO_MOVE if move is None else self.game.write_move(move)

    def _moves(self, player: Player, batch: list[Position], past: list[Position]) -> Iterator[Move | None]:
        """With `progress`, `past` holds a game for as long as each position follows from the last answer."""
        game, engine, seeds = self.game, self.engine, self.seeds(len(batch))
        afresh = cache(lambda: engine.choices(player, game.items(batch), seeds))  # as if none had a past
        for number, position in enumerate(batch):
            if game.outcome(position) is not None or game.chances(position) is not None:
                yield None
                continue
            if past and engine.follows(past[-1], position):
                move = engine.analyse(player, position, seeds[number], past).move
            else:
                move = game.moves(position)[afresh()[number]]
                past.clear()
            if player.progress:
                past += [position, game.play(position, move)]
            yield move

    def contest(self, hypothesis: Hypothesis) -> Contest:
        return GameContest(self.engine, self.player(hypothesis), hypothesis, self.rng)


class Search(LookAhead):
    """Plays the move that alpha-beta search finds best, judging the last positions by the hypothesis.

    Ties fall at random, and of two wins it takes the quicker.
    """

    seconds: Positive | None = None
    """Time for a move, instead of a depth. Training ignores it, so that runs repeat exactly."""
    progress: bool = False
    """Whether a player that is ahead steers away from positions that the game has already had."""
    enhance: bool = True
    """Whether to use iterative deepening, a transposition table and move ordering. Values stay the same."""

    def player(self, hypothesis: Hypothesis) -> Player:
        options = {"extend": self.extend, "enhance": self.enhance, "progress": self.progress}
        return Player.of(hypothesis, depth=self.depth, seconds=self.seconds or 0.0, **options)
