"""An exact measure for Pig, which is small enough to solve."""

from functools import cache

import numpy as np

from fourfold import Bools, Hypothesis, Measure, Score
from fourfold_games.examples.pig import GOAL, Pig
from fourfold_games.search.element import LookAhead


class VsOptimal(Measure):
    """The exact chance of beating a perfect player at Pig, going first half the time. The best is 0.5."""

    def setup(self, task: Pig) -> None:
        mine, _, at_stake = np.indices((GOAL, GOAL, GOAL))
        self.has_choice = (at_stake > 0) & (mine + at_stake < GOAL)
        self.positions = np.repeat(task.items([task.start()]), self.has_choice.sum())
        self.positions["board"][:, :3] = np.argwhere(self.has_choice)

    def measure(self, performer: LookAhead, hypothesis: Hypothesis) -> Score:
        from fourfold_games.examples.pig_solver import win_chances

        player, holds = performer.player(hypothesis).at_depth(performer.depth), np.zeros_like(self.has_choice)
        holds[self.has_choice] = performer.engine.choices(
            player, self.positions, self.seeds(len(self.positions))
        )
        agent, perfect = win_chances(np.stack([holds, optimal_holds()]), False)[:, 0, 0, 0]
        chance = float(agent + 1 - perfect) / 2
        return Score(chance, chance, chance, len(self.positions))  # exact: nothing is sampled


@cache
def optimal_holds() -> Bools:
    """Whether a perfect player holds, by its score, the other player's, and what is at stake."""
    from fourfold_games.examples.pig_solver import win_chances

    holds = np.zeros((2, GOAL, GOAL, GOAL), np.bool_)
    win_chances(holds, True)
    return np.asarray(holds[0])
