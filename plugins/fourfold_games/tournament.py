"""P for games: the score in a match against a fixed opponent."""

from pathlib import Path
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from fourfold import Hypothesis, InputError, Items, Measure, Positive, Score, write_text
from fourfold_games.game import Game
from fourfold_games.generators import Plies
from fourfold_games.opponents import Depth, Opponent, Random, Saved
from fourfold_games.search import Search
from fourfold_games.trace import GameTrace

GAMES_AT_ONCE = 512  # so that memory does not grow with the match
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
            self._listed = task.items(playable)

    def measure(self, performer: Search, hypothesis: Hypothesis) -> Score:
        player = performer.player(hypothesis)
        if self.depth or self.seconds:
            player = player.but(depth=self.depth or player.depth, seconds=self.seconds)
        if self.extend is not None:
            player = player.but(extend=self.extend)
        starts = np.repeat(np.resize(self._openings(performer), self.games // 2), 2)
        sides, seeds = np.arange(self.games) % 2, self.seeds(self.games)
        results, distinct, kept = list[float](), set[object](), []
        for first in range(0, self.games, GAMES_AT_ONCE):
            part = slice(first, first + GAMES_AT_ONCE)
            trace = self.opponent.play(
                performer.engine, player, seeds=seeds[part], sides=sides[part], starts=starts[part]
            )
            results += trace.results.tolist()
            moves = np.split(trace.moves, trace.first[1:-1])
            lines = zip(
                performer.engine.keys(starts[part]).tolist(), trace.sides.tolist(), moves, strict=True
            )
            distinct |= {hash((start, side, line.tobytes())) for start, side, line in lines}
            kept += [trace] if self.save else []
        if kept and self.context.folder:
            ending, text = self.game.write_games(GameTrace.join(kept), ("Fourfold", self.opponent.name))
            write_text(self.context.folder / f"{self.context.key[-1]}{ending}", text)
        wins, draws, losses = (results.count(result) for result in (1, 0, -1))
        score = (wins + draws / 2) / self.games
        return Score.of_fraction(
            score,
            self.games,
            independent=len(distinct),
            wins=wins,
            draws=draws,
            losses=losses,
            distinct=len(distinct),
        )

    def against(self, run: Path) -> Self:
        return self.replace(opponent=Saved(run=run), save=False)

    def _openings(self, performer: Search) -> Items:
        """Different openings, as many as the match can use or the game has."""
        if self._listed is not None:
            return self._listed
        count = TRIES * self.games // 2
        drawn = performer.engine.wander(np.full(count, self.plies), self.seeds(count))
        _, firsts = np.unique(performer.engine.keys(drawn), return_index=True)
        return drawn.take(np.sort(firsts))
