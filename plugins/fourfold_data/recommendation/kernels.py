"""The loops over a batch of ratings."""

import numpy as np
from numba import types

from fourfold import Floats, Indices, Items
from fourfold.kernels import FLOATS, INDICES, helper, kernel
from fourfold_data.recommendation.matrix_factorisation import estimate, factorise

TABLE, OUT_TABLE = types.Array(types.float32, 2, "C", readonly=True), types.float32[:, ::1]
IN_ANY_ORDER = {"reassoc", "contract"}  # so that the processor can work on several factors at once


@helper
def _check(p: Items, q: Items, user: int, item: int) -> None:
    if not (0 <= user < len(p) and 0 <= item < len(q) and p.shape[1] == q.shape[1] > 0):
        raise IndexError("there are no factors for a user or an item")


@kernel((TABLE, TABLE, INDICES, INDICES), fastmath=IN_ANY_ORDER)
def estimate_each(p: Items, q: Items, users: Indices, items: Indices) -> Floats:
    """The estimate for each user and item."""
    estimates = np.empty(len(users))
    for n in range(len(users)):
        _check(p, q, users[n], items[n])
        estimates[n] = estimate(p[users[n]], q[items[n]])
    return estimates


@kernel((OUT_TABLE, OUT_TABLE, INDICES, INDICES, FLOATS, types.float64, types.float64), fastmath=IN_ANY_ORDER)
def factorise_each(
    p: Items, q: Items, users: Indices, items: Indices, targets: Floats, rate: float, shrink: float
) -> Floats:
    """Learn from each rating in turn, and return the errors."""
    errors = np.empty(len(users))
    for n in range(len(users)):
        _check(p, q, users[n], items[n])
        errors[n] = factorise(p[users[n]], q[items[n]], targets[n], rate, shrink)
    return errors
