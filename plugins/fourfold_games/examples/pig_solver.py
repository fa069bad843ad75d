"""Value iteration for Pig."""

import numpy as np

from fourfold import Bools, Floats
from fourfold.kernels import helper, kernel
from fourfold_games.examples.pig import GOAL

TOLERANCE = 1e-10


@kernel()
def win_chances(holds: Bools, improve: bool) -> Floats:
    """P[player, my score, their score, at stake]: the chance that the player to move wins.

    `holds` says when each of the two players holds. With `improve`, it is filled with the best choices.
    """
    P = np.ones((2, GOAL, GOAL, GOAL + 6))  # it stays 1 wherever the goal is reached
    for i in range(GOAL - 1, -1, -1):  # scores never fall, so solve the highest first
        for j in range(GOAL - 1, -1, -1):
            change = 1.0
            while (
                change > TOLERANCE
            ):  # a 1 passes the turn with the same scores, so each depends on the other
                change = solve_turn(P, holds, improve, 0, i, j) + solve_turn(P, holds, improve, 1, j, i)
    return P


@helper
def solve_turn(P: Floats, holds: Bools, improve: bool, player: int, mine: int, theirs: int) -> float:
    """Update one player's chances throughout a turn, and return how much the first of them changed."""
    own, other = P[player, mine, theirs], P[1 - player, theirs, :, 0]
    before = own[0]
    for k in range(GOAL - mine - 1, -1, -1):
        roll = (1 - other[mine] + own[k + 2] + own[k + 3] + own[k + 4] + own[k + 5] + own[k + 6]) / 6
        hold = 1 - other[mine + k]
        if improve:
            holds[player, mine, theirs, k] = k > 0 and hold > roll
        own[k] = hold if holds[player, mine, theirs, k] else roll
    return float(abs(own[0] - before))
