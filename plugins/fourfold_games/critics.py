"""Critics for games. Only final boards have known values; every other target is an estimate."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

import numpy as np

from fourfold import Critic, Exhibit, Feedback, Floats, Hypothesis, Ints, Probability, Table
from fourfold_games.features import GameFeatures, features_of
from fourfold_games.game import Game
from fourfold_games.trace import EXACT, QUIET, GameTrace


def board_values(trace: GameTrace, hypothesis: Hypothesis) -> Floats:
    """Each position's value to the player to move: the hypothesis's, or the true one on a final board."""
    estimates = hypothesis.predict(trace.rows)[:, 0] * features_of(hypothesis).signs(trace.turns)
    return np.where(trace.final, trace.values, estimates)


def feedback_on(trace: GameTrace, hypothesis: Hypothesis, boards: Ints, targets: Floats) -> Feedback:
    """Examples for some of a trace's positions, from their targets to the player to move."""
    targets = targets * features_of(hypothesis).signs(trace.turns[boards])
    return Feedback(
        rows=trace.rows, row=boards, target=targets, item=trace.positions.take(boards), score=trace.score
    )


class Successor(Critic):
    """Mitchell's rule: a board should be worth what the board after the move and the reply is worth now.

    A final board is worth +100, -100 or 0. A board is skipped if either move was exploratory.
    """

    side: Literal["both", "first", "second"] = "both"
    """Train on the boards where this player is to move. A search judges both players' boards."""

    needs = (GameFeatures,)

    def assess(self, trace: GameTrace, hypothesis: Hypothesis) -> Feedback:
        values, moved = board_values(trace, hypothesis), trace.moves >= 0
        usable = moved & ~trace.explored & ~np.roll(trace.explored, -1)
        if self.side != "both":
            usable &= trace.turns == (self.side == "second")
        boards = np.flatnonzero(usable)
        replied = moved[boards + 1]  # if not, the game ended on the other player's turn
        targets = np.where(replied, values[boards + 1 + replied], -values[boards + 1])
        return feedback_on(trace, hypothesis, boards, targets)

    def explain(
        self, trace: GameTrace, feedback: Feedback, example: int, hypothesis: Hypothesis
    ) -> Iterable[Exhibit]:
        game, board = self.context.task, int(feedback.row[example])
        later = board + 1 + int(trace.moves[board + 1] >= 0)
        played = zip(game.positions(trace.positions[board:later]), trace.moves[board:later], strict=True)
        moves = " and ".join(game.write_move(game.moves(position)[move]) for position, move in played)
        yield replace(game.draw(trace.positions[board]), title="The board, b")
        yield replace(game.draw(trace.positions[later]), title=f"Successor(b), after {moves}")
        source = (
            "the true value of a final board"
            if trace.final[later]
            else "V(Successor(b)), by the present weights"
        )
        value = float(hypothesis.predict(trace.rows.take([board]))[0, 0])
        rows = [
            ("V(b), by the present weights", value),
            (f"V_train(b) = {source}", float(feedback.target[example])),
        ]
        yield Table("The training value", ("", "value"), rows)


class LambdaReturn(Critic):
    """TD(λ): a board should be worth a blend of the values of all the later ones, up to the result."""

    lam: Probability = 0.7
    """λ: 0 trusts the next board's value alone, and 1 the result alone."""
    discount: Probability = 1.0
    """What a ply's delay leaves of a value. Below 1, a near win is worth more than a far one."""
    values: Literal["search", "hypothesis"] = "search"
    """Whether later boards have the values that the search found, or the hypothesis's own."""
    quiet: bool = True
    """Whether to train only on boards with no capture pending: a search that extends judges no others."""

    needs = (GameFeatures,)

    def setup(self, task: Game) -> None:
        from fourfold.kernels import lambda_returns

        self._returns = lambda_returns

    def assess(self, trace: GameTrace, hypothesis: Hypothesis) -> Feedback:
        values, moved = trace.values, trace.moves >= 0
        searched = trace.own & ~np.isnan(values) & (self.values == "search")
        if not (searched | trace.final).all():
            values = np.where(searched, values, board_values(trace, hypothesis))
        # A game is a world with no rewards on the way, whose discount is negative.
        cut = np.roll(trace.explored | ~moved, -1)
        returns = self._returns(np.zeros(len(values)), np.roll(values, -1), cut, -self.discount, self.lam)
        # After an exploratory move the game says nothing about a board, but its search still does.
        targets = np.where(trace.explored, values, returns)
        usable = moved & (searched | ~trace.explored)
        boards = np.flatnonzero(usable & (trace.status == QUIET) if self.quiet else usable)
        return feedback_on(trace, hypothesis, boards, targets[boards])


class TreeStrap(Critic):
    """Learns from inside the search (Veness and others): a board should be worth what searching it found.

    That goes for the quiet boards of the game, and for those up to two plies into each search. Where
    alpha-beta found only a bound, a board is an example only if the hypothesis breaks the bound.
    """

    needs = (GameFeatures,)

    def setup(self, task: Game) -> None:
        self.game = task

    def assess(self, trace: GameTrace, hypothesis: Hypothesis) -> Feedback:
        roots = np.flatnonzero(trace.own & (trace.status == QUIET) & ~np.isnan(trace.values))
        positions = np.concatenate([trace.seen.positions, trace.positions.take(roots)])
        bounds = np.concatenate([trace.seen.bounds, np.full(len(roots), EXACT)])
        found = np.concatenate([trace.seen.values, trace.values[roots]])
        features = features_of(hypothesis)
        rows, signs = features.rows(positions), features.signs(self.game.turns(positions))
        shortfall = found - hypothesis.predict(rows)[:, 0] * signs
        boards = self.rng.permutation(np.flatnonzero((bounds == EXACT) | (shortfall * bounds > 0)))
        return Feedback(
            rows=rows,
            row=boards,
            target=(found * signs)[boards],
            item=positions.take(boards),
            score=trace.score,
        )
