"""P for games: the score in a match against a fixed opponent."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from fourfold import Hypothesis, InputError, Items, Measure, Positive, Score, remark, write_text
from fourfold_games.engine.engine import Engine
from fourfold_games.game import Game
from fourfold_games.generators import Plies
from fourfold_games.matches.opponents import Depth, Opponent, Random, Saved
from fourfold_games.search.element import LookAhead
from fourfold_games.search.player import Player
from fourfold_games.trace import GameTrace

GAMES_AT_ONCE = 512  # so that memory does not grow with the match
PLAIN_GAMES_AT_ONCE = 4  # a position that is a Python object may be large, and gains nothing from a batch
TRIES = 8  # random openings drawn for each one needed, since some repeat


class Tournament(Measure):
    """Wins plus half the draws, as a fraction of the games. Each opening is played with both colours.

    Games that repeat others move for move do not narrow the interval.
    """

    opponent: Opponent = Random()
    """Whom to play."""
    games: Annotated[int, Field(ge=2, le=1_000_000, multiple_of=2)] = 400
    """How many games: an even number."""
    plies: Plies = 4
    """How many random plies make an opening."""
    openings: Path | None = None
    """A file of openings to use instead, in order."""
    depth: Depth | None = None
    """How many plies the agent searches here; by default as its performance element does."""
    seconds: Positive | None = None
    """The agent's time for a move here, instead of a depth."""
    extend: bool | None = None
    """Whether both sides search on while captures are forced; by default as the performance element does."""
    save: bool = False
    """Whether to write the games to the run folder, in a file named after the measure."""

    def setup(self, task: Game) -> None:
        self.game, self._listed = task, None
        if self.openings is not None:
            playable = [
                position for position in task.read_openings(self.openings) if task.outcome(position) is None
            ]
            if not playable:
                raise InputError("there is no opening to play from here", "Add some.", file=self.openings)
            if 2 * len(playable) > self.games:
                played = (
                    f"{self.games} games play only the first {self.games // 2} of {len(playable)} openings"
                )
                remark(f"{self.openings}: {played}. For all, set games to {2 * len(playable)}.")
            self._listed = task.items(playable)

    def measure(self, performer: LookAhead, hypothesis: Hypothesis) -> Score:
        results, distinct, kept = list[float](), set[int](), list[GameTrace]()
        for trace in self._play(performer.engine, self._player(performer.player(hypothesis))):
            results += trace.results.tolist()
            distinct |= _fingerprints(trace, performer.engine)
            if self.save:
                kept.append(trace)
        if kept and self.context.folder:
            ending, text = self.game.write_games(GameTrace.join(kept), ("Fourfold", self.opponent.name))
            write_text(self.context.folder / f"{self.context.key[-1]}{ending}", text)
        wins, draws, losses = (results.count(result) for result in (1, 0, -1))
        tally = {"wins": wins, "draws": draws, "losses": losses, "distinct": len(distinct)}
        return Score.of_fraction(
            (wins + draws / 2) / self.games, self.games, independent=len(distinct), **tally
        )

    def against(self, run: Path) -> Self:
        return self.replace(opponent=Saved(run=run), save=False)

    def _player(self, player: Player) -> Player:
        """The agent, searching as this tournament asks."""
        if self.depth:
            player = player.at_depth(self.depth)
        if self.seconds:
            player = player.but(seconds=self.seconds)
        return player if self.extend is None else player.but(extend=self.extend)

    def _play(self, engine: Engine, player: Player) -> Iterator[GameTrace]:
        starts = np.repeat(np.resize(self._openings(engine), self.games // 2), 2)
        sides, seeds = np.arange(self.games) % 2, self.seeds(self.games)
        at_once = PLAIN_GAMES_AT_ONCE if starts.dtype.hasobject else GAMES_AT_ONCE
        for first in range(0, self.games, at_once):
            part = slice(first, first + at_once)
            yield self.opponent.play(
                engine, player, seeds=seeds[part], sides=sides[part], starts=starts[part]
            )

    def _openings(self, engine: Engine) -> Items:
        """Different openings, as many as the match can use or the game has."""
        if self._listed is not None:
            return self._listed
        count = TRIES * self.games // 2
        drawn = engine.wander(np.full(count, self.plies), self.seeds(count))
        _, firsts = np.unique(engine.keys(drawn), return_index=True)
        return drawn.take(np.sort(firsts))


def _fingerprints(trace: GameTrace, engine: Engine) -> set[int]:
    """A hash of each game's opening, colour and moves."""
    openings = engine.keys(trace.positions[trace.first[:-1]])
    games = zip(
        openings.tolist(), trace.sides.tolist(), np.split(trace.moves, trace.first[1:-1]), strict=True
    )
    return {hash((opening, side, moves.tobytes())) for opening, side, moves in games}
