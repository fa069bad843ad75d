"""Giving equal things the same number, so that the work on each is done once."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Generic, TypeVar

import numpy as np

from fourfold import Indices

K = TypeVar("K", bound=Hashable)


class Numbering(Generic[K]):
    """Numbers keys from 0, in the order in which they first come."""

    def __init__(self) -> None:
        self._numbers = defaultdict[K, int](count().__next__)

    def __call__(self, keys: Iterable[K]) -> Indices:
        return np.fromiter(map(self._numbers.__getitem__, keys), np.int32)

    def distinct(self) -> list[K]:
        """The keys so far, in the order of their numbers."""
        return list(self._numbers)


def numbered(keys: Iterable[K]) -> tuple[list[K], Indices]:
    """The different keys, and each key's place among them."""
    numbering = Numbering[K]()
    numbers = numbering(keys)
    return numbering.distinct(), numbers
