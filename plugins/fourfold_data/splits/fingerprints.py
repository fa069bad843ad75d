"""Fingerprints: a 64-bit number for each item, the same for its copies.

Saved agents hold them, so an item's fingerprint must never change between releases.
"""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import Items
from fourfold_data.numbering import numbered

Fingerprints = NDArray[np.uint64]


def fingerprints(items: Items) -> Fingerprints:
    """A fingerprint for each item. The order of a table's named columns makes no difference."""
    return combined(column_fingerprints(items))


def column_fingerprints(items: Items) -> Iterable[Fingerprints]:
    """The fingerprints of each column's cells. Items that are not rows count as one column."""
    if items.dtype.names:
        columns = [items[name] for name in sorted(items.dtype.names)]
    else:
        columns = list(items.reshape(len(items), -1).T) if items.size else [items.ravel()]
    return map(_cell_fingerprints, columns)


def combined(columns: Iterable[Fingerprints]) -> Fingerprints:
    """One fingerprint for each row of several columns of them. The mixing is SplitMix64's."""
    mixed: Any = np.uint64(0)
    for column in columns:
        mixed = (mixed ^ column) + np.uint64(0x9E3779B97F4A7C15)
        mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
        mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
        mixed ^= mixed >> np.uint64(31)
    return np.asarray(mixed, np.uint64)


def _cell_fingerprints(cells: Items) -> Fingerprints:
    if cells.ndim == 1 and cells.dtype.kind == "f":
        return np.where(np.isnan(cells), np.nan, cells.astype(np.float64) + 0.0).view(np.uint64)  # -0 is 0
    if cells.ndim == 1 and cells.dtype.kind in "biu":
        return cells.astype(np.uint64)
    texts, numbers = numbered(cell if type(cell) is str else _spelt(cell) for cell in cells.tolist())
    digests = (blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), "<u8")[numbers]


def _spelt(value: Any, inside: tuple[int, ...] = ()) -> str:
    """A value as text that is the same in every process, which `repr` and `hash` are not."""
    if isinstance(value, str | bytes | Real | type | None):
        return str(value)
    if id(value) in inside:
        return "itself"
    inside = (*inside, id(value))
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return f"{value.shape}{blake2b(value.tobytes()).hexdigest()}"
    if isinstance(value, Mapping | set | frozenset):
        members = value.items() if isinstance(value, Mapping) else value
        parts = sorted(_spelt(member, inside) for member in members)
    elif isinstance(value, tuple | list | np.ndarray):
        parts = [part if type(part) is str else _spelt(part, inside) for part in value]
    else:
        try:  # what `copy` would rebuild it from
            recipe = value.__reduce_ex__(4)
        except TypeError:
            return repr(value)
        parts = [_spelt(part, inside) for part in (*recipe[1:3], *(list(rest or ()) for rest in recipe[3:5]))]
    return "(" + "\x1f".join(parts) + ")"
