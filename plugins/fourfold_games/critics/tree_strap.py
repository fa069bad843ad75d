"""TreeStrap: training values from inside the search."""

from collections.abc import Iterable

import numpy as np

from fourfold import Exhibit, Feedback, Hypothesis
from fourfold_games.critics.base import GameCritic
from fourfold_games.features import features_of
from fourfold_games.game import Game
from fourfold_games.trace import AT_LEAST, AT_MOST, EXACT, QUIET, GameTrace

FINDINGS = {
    EXACT: "what the search found for the best move, averaged over any dice",
    AT_LEAST: "a bound on the value, from a cut-off in the search",
    AT_MOST: "a bound on the value, as the search found a better line elsewhere",
}


class TreeStrap(GameCritic):
    """Learns from inside the search (Veness and others): a board should be worth what searching it found.

    That goes for the quiet boards of the game, and for those up to two plies into each search. Where
    alpha-beta found only a bound, a board is an example only if the hypothesis breaks the bound.
    """

    def setup(self, task: Game) -> None:
        self.game = task

    def assess(self, trace: GameTrace, hypothesis: Hypothesis) -> Feedback:
        roots = np.flatnonzero(trace.searched & (trace.status == QUIET))
        positions = np.concatenate([trace.seen.positions, trace.positions.take(roots)])
        bounds = np.concatenate([trace.seen.bounds, np.full(len(roots), EXACT)])
        found = np.concatenate([trace.seen.values, trace.values[roots]])
        features = features_of(hypothesis)
        rows, signs = features.rows(positions), features.signs(self.game.turns(positions))
        shortfall = found - hypothesis.predict(rows)[:, 0] * signs
        boards = self.rng.permutation(np.flatnonzero((bounds == EXACT) | (shortfall * bounds > 0)))
        targets, items = (found * signs)[boards], positions.take(boards)
        return Feedback(rows=rows, row=boards, target=targets, item=items, score=trace.score)

    def explain(
        self, trace: GameTrace, feedback: Feedback, example: int, hypothesis: Hypothesis
    ) -> Iterable[Exhibit]:
        row = feedback.row[example]
        is_inner = row < len(trace.seen.bounds)
        yield self.picture(
            feedback.item[example], f"The board b, from {'a search' if is_inner else 'a game'}"
        )
        source = FINDINGS[trace.seen.bounds[row] if is_inner else EXACT]
        yield self.target_table(trace, feedback, example, hypothesis, source)
