"""What an agent has trained on, and what a test set shares with that."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Self

import numpy as np

from fourfold import Bools, Items
from fourfold_data.splits.fingerprints import Fingerprints, combined, fingerprints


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
class Overlap:
    """What a test set shares with an agent's training items."""

    trained: Bools  # for each test item, whether the agent trained on it or on a copy
    equal: Bools  # whether it equals a training item, perhaps by chance
    digest: str  # of the whole test set

    def notes(self, left_out: Bools, by_chance: bool) -> Iterator[str]:
        """What the user should know, if these items are left out and the rest are scored."""
        scored = np.count_nonzero(~left_out)
        if left_out.any():
            count = f"{left_out.sum():,} of the {len(left_out):,} test items"
            yield f"{count} are training items too, so only the other {scored:,} are scored."
        if equal := np.count_nonzero(self.equal & ~left_out):
            why = "with so few different items that can be chance" if by_chance else "the set is kept whole"
            yield f"{equal:,} of the {scored:,} test items equal a training item. They are scored, as {why}."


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

    def overlap(self, prints: Fingerprints, labels: Items, records: Fingerprints | None = None) -> Overlap:
        """What a test set shares with it. Give `records` for items that were held out of a training file."""
        trained = np.isin(prints, self.items)
        equal = trained | np.isin(prints, self.common)
        if records is not None:
            trained |= np.isin(records, self.records)
        elif len(self.records):  # another file is taken to hold the same records only if it holds them all
            records = record_fingerprints(prints, labels)
            trained |= np.isin(records, self.records) & np.isin(self.records, records).all()
        return Overlap(trained, equal, digest(prints))


def _union(first: Fingerprints, second: Fingerprints) -> Fingerprints:
    both = np.sort(np.concatenate([first, second]))
    return np.concatenate([both[:1], both[1:][both[1:] != both[:-1]]])
