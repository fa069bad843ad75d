"""Dividing examples into training and test items, with the copies of each on one side."""

import numpy as np

from fourfold import InputError, Ints, Items
from fourfold_data.splits.fingerprints import Fingerprints, column_fingerprints

FEW_REPEATS = 0.1  # of the items: to treat so few as copies costs little, even if they are not
MANY_REPEATS = 20  # of each item, on average: more than copying usually makes
BEYOND_CHANCE = 1.5  # times as many equal pairs as independent columns would give


def hold_out(members: Ints, groups: Ints, start: float, stop: float, option: str) -> tuple[Ints, Ints]:
    """Divide items into the rest, and those whose groups lie from fraction `start` to `stop` of them all."""
    distinct, rank = np.unique(groups[members], return_inverse=True)
    held = (round(start * len(distinct)) <= rank) & (rank < round(stop * len(distinct)))
    if held.all() or not held.any():
        cause = f"{len(distinct)} different examples are too few to divide like this"
        raise InputError(cause, "Give more examples, or change this option.", key=option)
    return members[~held], members[held]


def groups_of_copies(prints: Fingerprints) -> Ints:
    """A number for each item, which its copies share. They count from 0, in the order of the file."""
    _, firsts, copy_of = np.unique(prints, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(firsts))[copy_of]


def repeat_by_chance(items: Items, prints: Fingerprints) -> bool:
    """Whether equal items are different records, as in a table whose few columns have few values.

    To keep those on one side would test only combinations that training never shows.
    """
    counts = np.unique(prints, return_counts=True)[1]
    if len(counts) >= (1 - FEW_REPEATS) * len(items):
        return False
    if len(items) >= MANY_REPEATS * len(counts):
        return True
    if items.dtype == object and items.ndim == 1:  # there are no columns to judge by
        return False
    columns = (np.unique(column, return_counts=True)[1] for column in column_fingerprints(items))
    return bool(_chance_of_match(counts) <= BEYOND_CHANCE * np.prod(list(map(_chance_of_match, columns))))


def _chance_of_match(counts: Ints) -> float:
    """How likely two different items are to be equal, from how often each value occurs."""
    return float(counts @ (counts - 1) / (counts.sum() * (counts.sum() - 1)))
