"""The examples that a learning element keeps."""

from hashlib import blake2b
from typing import NamedTuple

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
    """Each example once, with its latest answer. Two are the same if both their items and their rows are."""

    def __init__(self, saved: State | None = None) -> None:
        self._rows = [Rows(*saved["rows"])] if saved and saved["rows"] else []
        self._keys: list[tuple[int, int]] = [tuple(key) for key in saved["keys"].tolist()] if saved else []
        self._labels: list[list[float]] = saved["labels"].tolist() if saved else []  # answer and weight
        self._places = {key: place for place, key in enumerate(self._keys)}
        self.items = {item for item, _ in self._keys}

    def __len__(self) -> int:
        return len(self._keys)

    def add(self, examples: Examples, items: Items) -> tuple[Ints, int]:
        """Keep these. Returns which of them are new, and how many others have another answer than before."""
        new, revised = [], 0
        labels = np.column_stack([examples.answers, examples.weights]).tolist()
        for number, (item, label) in enumerate(zip(items.tolist(), labels, strict=True)):
            key = (
                digest(repr(item).encode()),
                digest(b"".join(part.tobytes() for part in examples.rows[number])),
            )
            place = self._places.setdefault(key, len(self))
            if place == len(self):
                new.append(number)
                self._keys.append(key)
                self._labels.append(label)
                self.items.add(key[0])
            elif self._labels[place] != label:
                self._labels[place], revised = label, revised + 1
        if new:
            self._rows.append(examples.rows.take(new))
        return np.array(new, np.int64), revised

    def examples(self) -> Examples:
        """All that are kept, in the order in which they came."""
        self._rows = [Rows.join(self._rows)]
        return Examples(self._rows[0], *np.array(self._labels).T.copy())

    def state(self) -> State:
        rows = list(vars(self.examples().rows).values()) if len(self) else None
        return {"rows": rows, "keys": np.array(self._keys, np.int64), "labels": np.array(self._labels)}


def digest(data: bytes) -> int:
    """A fingerprint that is the same in every process."""
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)
