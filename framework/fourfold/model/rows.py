"""Feature rows, stored sparsely (CSR), and the array types that messages use."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Floats = NDArray[np.float64]
"""An array of 64-bit floating-point numbers."""
Ints = NDArray[np.int64]
"""An array of 64-bit whole numbers."""
Bools = NDArray[np.bool_]
"""An array of true and false."""
Indices = NDArray[np.int32]
"""An array of 32-bit whole numbers, such as the columns of a row."""
Items = NDArray[Any]
"""A task's own objects, one along the first axis for each: numbers, positions, images."""

UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}

T = TypeVar("T", bound=np.generic)


def read_only(array: NDArray[T]) -> NDArray[T]:
    """The array if it cannot be written to, or else such a view of it."""
    if not array.flags.writeable:
        return array
    view = array.view()
    view.setflags(write=False)
    return view


def frozen(values: ArrayLike, dtype: DTypeLike) -> NDArray[Any]:
    """The values as a read-only array that kernels accept, copied only if they must be."""
    return read_only(np.ascontiguousarray(values, dtype))


def frozen_items(values: Any) -> Items:
    """Any values as a read-only array, with an entry for each."""
    if not isinstance(values, np.ndarray):
        items = np.fromiter(values, object)
        try:
            numbers = np.array(items.tolist())
        except ValueError:  # they differ in length
            numbers = items
        values = items if numbers.dtype.kind in "OSU" else numbers
    return read_only(values)


def for_each(
    count: int, name: str, values: ArrayLike, dtype: type[np.generic], finite: bool = False
) -> NDArray[Any]:
    """A read-only array with a number for each of `count` examples. A single number stands for them all."""
    array = np.asarray(values, dtype)
    if finite:
        check_finite(array, f"'{name}'")
    if array.ndim == 0:
        array, single = np.empty(count, dtype), array
        array.fill(single)
        array.setflags(write=False)
        return array
    if array.shape != (count,):
        raise ValueError(f"'{name}' has shape {array.shape}, but there are {count} examples")
    return frozen(array, dtype)


def check_finite(numbers: NDArray[Any], what: str) -> None:
    """Raise a ValueError if any of the numbers is infinite or NaN."""
    if numbers.ndim == 0 and math.isfinite(numbers.item()):
        return
    finite = np.isfinite(numbers)
    if finite.size and not finite.item(finite.argmin()):  # on small arrays, argmin is far quicker than all
        raise ValueError(f"{what} holds {numbers.item(finite.argmin())}: it must be finite")


def check_range(numbers: NDArray[np.integer[Any]], count: int, what: str) -> None:
    """Raise an IndexError unless the numbers are all from 0 to `count` - 1. Kernels do not check bounds."""
    unsigned = numbers.view(UNSIGNED[numbers.itemsize])  # so that a negative number is huge
    if numbers.size and unsigned.item(unsigned.argmax()) >= count:  # as above, argmax is quicker than max
        raise IndexError(f"{what} {numbers.min()} to {numbers.max()}, but only 0 to {count - 1} exist")


def largest(numbers: Floats, most: int) -> Ints:
    """The places of all the numbers if there are no more than `most`, or else of the largest in size."""
    if len(numbers) <= most:
        return np.arange(len(numbers))
    places = np.flatnonzero(numbers)  # a large model is mostly zeros, which are slow to partition
    if len(places) > most:
        sizes = np.abs(numbers[places])
        places = places[sizes >= np.partition(sizes, -most)[-most]]
    return places[np.argsort(-np.abs(numbers[places]), kind="stable")[:most]]  # of equals, the first


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Rows:
    """Row i has `values[k]` in column `indices[k]`, for k from `starts[i]` up to `starts[i + 1]`."""

    starts: Ints
    indices: Indices
    values: Floats
    width: int

    def __init__(self, starts: ArrayLike, indices: ArrayLike, values: ArrayLike, width: int) -> None:
        columns = np.ascontiguousarray(indices)
        columns = columns if columns.dtype.kind in "iu" else columns.astype(np.int64)
        check_range(columns, width, "the rows use columns")
        self._hold(starts, columns, values, width)
        check_finite(self.values, "a row of features")
        starts, entries = self.starts, len(self.indices)
        in_order = len(starts) and starts[0] == 0 and not np.count_nonzero(starts[1:] < starts[:-1])
        if not in_order or starts[-1] != entries or self.values.shape != (entries,):
            raise ValueError(
                "`starts` must rise from 0 to the number of `indices`, each of which has a value"
            )

    def _hold(self, starts: ArrayLike, indices: ArrayLike, values: ArrayLike, width: int) -> Self:
        vars(self).update(
            starts=frozen(starts, np.int64),
            indices=frozen(indices, np.int32),
            values=frozen(values, np.float64),
            width=int(width),
        )
        return self

    @classmethod
    def _unchecked(cls, starts: ArrayLike, indices: ArrayLike, values: ArrayLike, width: int) -> Self:
        """Rows made from others, which have been checked."""
        return object.__new__(cls)._hold(starts, indices, values, width)

    @classmethod
    def empty(cls, count: int = 0, width: int = 0) -> Self:
        """Rows with nothing in them."""
        return cls(np.zeros(count + 1), (), (), width)

    @classmethod
    def from_dense(cls, table: ArrayLike) -> Self:
        """Rows from a two-dimensional array."""
        dense = np.asarray(table, np.float64)
        row, column = np.nonzero(dense)
        return cls(
            np.searchsorted(row, np.arange(len(dense) + 1)), column, dense[row, column], dense.shape[1]
        )

    @classmethod
    def from_each(cls, rows: Iterable[Sequence[float] | Mapping[int, float]], width: int) -> Self:
        """Rows from one list of values, or one mapping of column to value, for each."""
        starts, indices, values = [0], list[int](), list[float]()
        for row in rows:
            if not isinstance(row, Mapping) and len(row) != width:
                raise IndexError(f"a row has {len(row)} values, but there are {width} features")
            indices.extend(row if isinstance(row, Mapping) else range(len(row)))
            values.extend(row.values() if isinstance(row, Mapping) else row)
            starts.append(len(indices))
        return cls(starts, indices, values, width)

    @classmethod
    def from_scipy(cls, matrix: Any) -> Self:
        """Rows from a scipy sparse matrix."""
        csr = matrix.tocsr()
        return cls(csr.indptr, csr.indices, csr.data, csr.shape[1])

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """The rows of all the parts, one after another."""
        if len(parts) == 1:
            return parts[0]
        offsets = np.cumsum([0] + [len(part.indices) for part in parts])
        starts = [part.starts[:-1] + offset for part, offset in zip(parts, offsets, strict=False)]
        return cls._unchecked(
            np.concatenate([*starts, offsets[-1:]]),
            np.concatenate([part.indices for part in parts]),
            np.concatenate([part.values for part in parts]),
            max(part.width for part in parts),
        )

    def __repr__(self) -> str:
        return f"Rows({len(self):,} × {self.width:,})"

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> tuple[Indices, Floats]:
        """One row's columns and their values."""
        row = range(len(self))[row]
        span = slice(self.starts[row], self.starts[row + 1])
        return self.indices[span], self.values[span]

    def take(self, chosen: ArrayLike) -> Self:
        """The rows with these numbers."""
        row = np.asarray(chosen, np.int64)
        if len(row) == 1:  # as in online learning, where the general way costs more than the update
            indices, values = self[row[0]]
            return self._unchecked((0, len(indices)), indices, values, self.width)
        if len(row) == len(self) and np.array_equal(row, np.arange(len(row))):
            return self
        old_starts, starts = self.starts[row], np.zeros(len(row) + 1, np.int64)
        lengths = self.starts[row + 1] - old_starts
        lengths.cumsum(out=starts[1:])
        source = (old_starts - starts[:-1]).repeat(lengths)
        source += np.arange(len(source))
        return self._unchecked(starts, self.indices.take(source), self.values.take(source), self.width)

    def to_dense(self) -> Floats:
        """The rows as a two-dimensional array."""
        dense = np.zeros((len(self), self.width))
        cells = np.repeat(np.arange(len(self)) * self.width, np.diff(self.starts))
        cells += self.indices
        np.add.at(dense.reshape(-1), cells, self.values)
        return dense

    def to_scipy(self) -> Any:
        """A copy of the rows as a scipy CSR matrix."""
        from scipy.sparse import csr_matrix

        return csr_matrix((self.values, self.indices, self.starts), (len(self), self.width), copy=True)
