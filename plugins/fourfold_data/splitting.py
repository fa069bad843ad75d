"""Keeping test items apart from training items: within one file, and from one run to the next."""

from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Self

import numpy as np

from fourfold import Bools, InputError, Ints, Items
from fourfold_data.fingerprints import Fingerprints, column_fingerprints, combined, fingerprints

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


def record_fingerprints(prints: Fingerprints, labels: Items) -> Fingerprints:
    """Tell equal items apart by their labels, and then by counting them: the third such row, say.

    Rows that are equal in their labels too are interchangeable, so sorting the file changes nothing.
    """
    labelled = combined([prints, fingerprints(labels)])
    order = np.argsort(labelled, kind="stable")
    earlier = np.empty(len(order), np.uint64)
    earlier[order] = np.arange(len(order)) - np.searchsorted(labelled[order], labelled[order])
    return combined([labelled, earlier])


def digest(prints: Fingerprints) -> str:
    """One fingerprint for a whole set of items, in any order."""
    return blake2b(np.sort(prints).astype("<u8").tobytes(), digest_size=16).hexdigest()


def _none() -> Fingerprints:
    return np.zeros(0, np.uint64)


@dataclass(frozen=True)
class Seen:
    """What an agent has trained on, in its own run and in all those that it started from."""

    items: Fingerprints = field(default_factory=_none)  # an item that equals one of these is a copy
    common: Fingerprints = field(default_factory=_none)  # an item can equal one of these by chance,
    records: Fingerprints = field(default_factory=_none)  # so they are known by `record_fingerprints`
    whole_test: str = ""  # the digest of the run's own test set, if that is scored with its copies
    usual_label: float | None = None  # the trivial baseline's answer

    def adding(self, prints: Fingerprints, records: Fingerprints | None = None) -> Self:
        """With these items too. Give `records` if they repeat by chance."""
        if records is None:
            return replace(self, items=_union(self.items, prints))
        return replace(self, common=_union(self.common, prints), records=_union(self.records, records))

    def has_records(self, records: Fingerprints, held_out: bool) -> Bools:
        """Which of these test records it trained on. Another file has some only if it has them all."""
        if held_out or np.isin(self.records, records).all():
            return np.isin(records, self.records)
        return np.zeros(len(records), bool)


def _union(first: Fingerprints, second: Fingerprints) -> Fingerprints:
    both = np.sort(np.concatenate([first, second]))
    return np.concatenate([both[:1], both[1:][both[1:] != both[:-1]]])
