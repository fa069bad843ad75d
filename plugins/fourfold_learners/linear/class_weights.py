"""A weight vector for each class, as a classifier's rule sees and changes them."""

import math
from typing import NamedTuple

import numpy as np

from fourfold import Floats, Ints, helper
from fourfold_learners.arithmetic import Row
from fourfold_learners.linear.averaging.bands import add_to_band


class ClassWeights(NamedTuple):
    """The weights of all the classes. A rule changes them with `add`."""

    table: Floats  # the model's own weights or, if this is empty, the `cells` of `AveragedWeights`
    cells: Floats
    counters: Ints  # the first free cell, and the number of calls of `add` for this example
    seen: int  # the number of examples before this one
    steps: Floats  # for each class, the multiple of the row that this example has added


@helper
def add(w: ClassWeights, k: int, step: float, t: Row) -> None:
    """Add step × t to the weights of class k: w_ki += step × t_i, for each feature i."""
    if not 0 <= k < len(w.steps):
        raise IndexError("the rule adds to a class that the task does not have")
    if not step:
        return
    w.steps[k] += step
    if len(w.cells):
        add_to_band(w.cells, w.counters, len(w.steps), w.seen, k, step, t)
    else:
        for n in range(len(t.indices)):
            w.table[np.uint64(t.indices[n]), np.uint64(k)] += step * t.values[n]


@helper
def best_rival(scores: Floats, right: int) -> tuple[int, float]:
    """The wrong class with the highest score, and the right class's lead over it."""
    rival, best = right, -math.inf
    for k in range(len(scores)):
        if k != right and scores[k] > best:
            rival, best = k, scores[k]
    return rival, scores[right] - best
