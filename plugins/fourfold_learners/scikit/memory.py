"""The examples that a learning element keeps."""

from array import array
from hashlib import blake2b
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from fourfold import Floats, Ints, Items, Rows, State


class Examples(NamedTuple):
    """Rows, each with its class or number and its weight."""

    rows: Rows
    answers: Floats
    weights: Floats

    def take(self, chosen: Ints) -> "Examples":
        return Examples(self.rows.take(chosen), self.answers[chosen], self.weights[chosen])


class Memory:
    """Each example once, with its latest answer. Two are the same if both their items and their rows are.

    The first examples may be inherited from an earlier run. It numbered its items in another way, so a later
    example replaces any of those that has the same row.
    """

    def __init__(self, saved: State | None = None) -> None:
        saved = saved or {"rows": None, "keys": np.zeros(0, np.int64), "labels": np.zeros(0)}
        self._rows = [Rows(*saved["rows"])] if saved["rows"] else []
        self._keys = array("q", saved["keys"].ravel().tolist())  # for each, its item's digest and its row's
        self._labels = array("d", saved["labels"].ravel().tolist())  # for each, its answer and its weight
        self._inherited: int = saved.get("inherited", 0)
        own = range(self._inherited, len(self))
        self._places = {_joined(*self._keys[2 * place : 2 * place + 2]): place for place in own}
        self.items = set(self._keys[2 * self._inherited :: 2])

    @classmethod
    def inheriting(cls, earlier: State) -> Self:
        """A memory that begins with the examples in an earlier one's state."""
        kept = cls(earlier)
        if not len(kept):
            return kept
        examples, keys = kept.examples(), _pairs(kept._keys)[kept._current()]
        rows, labels = list(vars(examples.rows).values()), np.column_stack(examples[1:])
        return cls({"rows": rows, "keys": keys, "labels": labels, "inherited": len(keys)})

    def __len__(self) -> int:
        return len(self._keys) // 2

    def add(self, examples: Examples, items: Items) -> tuple[Ints, int]:
        """Keep these. Returns which of them are new, and how many others have another answer than before."""
        new, revised, rows = array("q"), 0, examples.rows
        labels = zip(items.tolist(), pairwise(rows.starts), examples.answers, examples.weights, strict=True)
        for number, (item, (start, stop), answer, weight) in enumerate(labels):
            row = rows.indices[start:stop].tobytes() + rows.values[start:stop].tobytes()
            key, label = (digest(repr(item).encode()), digest(row)), array("d", (answer, weight))
            place = self._places.setdefault(_joined(*key), end := len(self))
            if place == end:
                new.append(number)
                self._keys.extend(key)
                self._labels.extend(label)
                self.items.add(key[0])
            elif self._labels[2 * place : 2 * place + 2] != label:
                self._labels[2 * place : 2 * place + 2], revised = label, revised + 1
        if new:
            self._rows.append(rows.take(new))
        return np.array(new, np.int64), revised

    def examples(self) -> Examples:
        """All that are kept, in the order in which they came."""
        self._rows = [Rows.join(self._rows)]
        return Examples(self._rows[0], *_pairs(self._labels).T).take(self._current())

    def _current(self) -> Ints:
        """The places of the examples that no later one has replaced."""
        rows = _pairs(self._keys)[:, 1]
        replaced = np.flatnonzero(np.isin(rows[: self._inherited], rows[self._inherited :]))
        return np.delete(np.arange(len(self)), replaced)

    def state(self) -> State:
        rows = list(vars(Rows.join(self._rows)).values()) if len(self) else None
        keys, labels = _pairs(self._keys), _pairs(self._labels)
        return {"rows": rows, "keys": keys, "labels": labels, "inherited": self._inherited}


def _pairs(numbers: "array[Any]") -> Items:
    return np.array(numbers).reshape(-1, 2)


def _joined(item: int, row: int) -> int:
    """Two digests as one number, which takes a third of the memory of a tuple."""
    return (item << 64) + row


def digest(data: bytes) -> int:
    """A fingerprint that is the same in every process."""
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)
