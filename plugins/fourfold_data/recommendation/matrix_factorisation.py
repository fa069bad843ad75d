"""Matrix factorisation: of the ratings by gradient descent, and of the likes by power iteration."""

from typing import Any

import numpy as np

from fourfold import Floats, helper

ITERATIONS = 8


# --8<-- [start:estimate]
@helper
def estimate(p: Floats, q: Floats) -> float:
    """How far above the mean a user will rate an item: their two biases, and how well their factors agree."""
    total: float = p[0] + q[0]
    for k in range(1, len(p)):
        total += p[k] * q[k]
    return total
    # --8<-- [end:estimate]


# --8<-- [start:rule]
@helper
def factorise(p: Floats, q: Floats, target: float, rate: float, shrink: float) -> float:
    """Move the user's numbers p and the item's numbers q, so that their estimate is nearer the target."""
    error = target - estimate(p, q)
    p[0] += rate * (error - shrink * p[0])
    q[0] += rate * (error - shrink * q[0])
    for k in range(1, len(p)):
        p_k, q_k = p[k], q[k]
        p[k] += rate * (error * q_k - shrink * p_k)
        q[k] += rate * (error * p_k - shrink * q_k)
    return error
    # --8<-- [end:rule]


# --8<-- [start:tastes]
def main_tastes(liked: Any, taste: Floats) -> Floats:
    """From a random start, find the patterns that best sum up a matrix of users' likes."""
    for _ in range(ITERATIONS):
        of_users = liked @ taste  # a user has the tastes of the items that they like,
        of_items = liked.T @ of_users  # and an item has those of the users who like it
        taste = np.linalg.qr(of_items)[0]  # keep the tastes different, and of length 1
    return taste
    # --8<-- [end:tastes]
