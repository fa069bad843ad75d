"""The λ-return. Where two players take turns, the discount is negative: one's gain is the other's loss."""

import numpy as np
from numba import types

from fourfold.kernels.compile import kernel
from fourfold.kernels.signatures import BOOLS, FLOATS, OUT_FLOATS
from fourfold.model.rows import Bools, Floats


@kernel(OUT_FLOATS(FLOATS, FLOATS, BOOLS, types.float64, types.float64))
def lambda_returns(reward: Floats, next_value: Floats, cut: Bools, discount: float, lam: float) -> Floats:
    """G[t] = reward[t] + discount * ((1 - λ) * next_value[t] + λ * G[t + 1]).

    `next_value` is 0 after a real ending. Where `cut[t]` is true, G[t + 1] says nothing about step t (the
    episode stopped, or the next action explored), so `next_value[t]` alone stands for the future.
    """
    returns = np.empty(len(reward))
    for t in range(len(reward) - 1, -1, -1):
        future = next_value[t]
        if not cut[t] and t + 1 < len(reward):
            future += lam * (returns[t + 1] - future)
        returns[t] = reward[t] + discount * future
    return returns
