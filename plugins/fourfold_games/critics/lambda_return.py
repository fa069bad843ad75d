"""TD(λ) for games."""

from collections.abc import Iterable, Iterator
from typing import Literal

import numpy as np

from fourfold import Exhibit, Feedback, Floats, Hypothesis, Probability
from fourfold_games.critics.base import GameCritic, board_values, feedback_on
from fourfold_games.game import Game
from fourfold_games.trace import FORCED, GameTrace

TERMS_SHOWN = 5  # of the blend, in an explanation


class LambdaReturn(GameCritic):
    """TD(λ): a board should be worth a blend of the values of all the later ones, up to the result."""

    lam: Probability = 0.7
    """λ: 0 trusts the next board's value alone, and 1 the result alone."""
    discount: Probability = 1.0
    """What a value is multiplied by for each ply of delay. Below 1, a near win beats a far one."""
    values: Literal["search", "hypothesis"] = "search"
    """Whether later boards have the values that the search found, or the hypothesis's own."""
    quiet: bool = True
    """Whether to train only on boards with no capture pending: a search that extends judges no others."""

    def setup(self, task: Game) -> None:
        from fourfold.kernels import lambda_returns

        self._lambda_returns = lambda_returns

    def assess(self, trace: GameTrace, hypothesis: Hypothesis) -> Feedback:
        V = self._values(trace, hypothesis)
        # With every value to the first player, a game is a world that gives no rewards on the way.
        signs, rewards = trace.first_player_signs, np.zeros(len(V))
        V_next, cut = np.roll(V * signs, -1), np.roll(trace.explored | ~trace.moved, -1)
        returns = signs * self._lambda_returns(rewards, V_next, cut, self.discount, self.lam)
        # After an exploratory move the game says nothing about a board, but its search still does.
        targets = np.where(trace.explored, V, returns)
        usable = trace.moved & (~trace.explored | trace.searched & (self.values == "search"))
        boards = np.flatnonzero(usable & (trace.status != FORCED) if self.quiet else usable)
        return feedback_on(trace, hypothesis, boards, targets[boards])

    def _values(self, trace: GameTrace, hypothesis: Hypothesis) -> Floats:
        """Each board's value to the player to move."""
        known = trace.final | trace.searched & (self.values == "search")
        return trace.values if known.all() else np.where(known, trace.values, board_values(trace, hypothesis))

    def explain(
        self, trace: GameTrace, feedback: Feedback, example: int, hypothesis: Hypothesis
    ) -> Iterable[Exhibit]:
        board = int(feedback.row[example])
        yield self.picture(trace.positions[board], "The board b")
        if trace.explored[board]:
            source, terms = "what the search found, since the move here was exploratory", []
        else:
            V = self._values(trace, hypothesis)
            V = np.where(trace.turns == self.viewpoint(feedback, example, hypothesis), V, -V)
            terms = list(self._terms(trace, V, board))
            if rest := terms[TERMS_SHOWN:]:
                terms[TERMS_SHOWN:] = [("the terms of all later boards", sum(term for _, term in rest))]
            source = f"the sum of these terms, with λ = {self.lam:g}"
        yield self.target_table(trace, feedback, example, hypothesis, source, terms)

    def _terms(self, trace: GameTrace, V: Floats, board: int) -> Iterator[tuple[str, float]]:
        """Each later board's part of a board's λ-return."""
        remaining = self.discount
        for later in range(board + 1, len(V)):
            is_last = trace.explored[later] or not trace.moved[later] or self.lam == 0
            weight = remaining if is_last else remaining * (1 - self.lam)
            kind = "final " if trace.final[later] else ""
            name = f"the value of the {kind}board after {self.move_at(trace, later - 1)}"
            yield f"{weight:.3g} × {V[later] + 0.0:.4g}, {name}", float(weight * V[later])
            if is_last:
                return
            remaining *= self.lam * self.discount
