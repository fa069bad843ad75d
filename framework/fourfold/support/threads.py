"""Sharing a batch among threads. Kernels release the GIL, so they run side by side."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")
MOST_WORKERS = 8  # by default


def usual_workers() -> int:
    """How many threads or processes to use, unless the user says."""
    return min(os.cpu_count() or 1, MOST_WORKERS)


def in_threads(work: Callable[[slice], T], count: int, threads: int, *, pieces: int = 1) -> list[T]:
    """Call `work` on consecutive slices of `count` items, `pieces` for each thread; results in order."""
    parts = min(count, threads * pieces)
    if threads == 1 or parts <= 1:
        return [work(slice(0, count))]
    bounds = [count * part // parts for part in range(parts + 1)]
    return list(_pool(threads, os.getpid()).map(work, [slice(*pair) for pair in pairwise(bounds)]))


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """A forked process inherits no threads, so each process has pools of its own."""
    return ThreadPoolExecutor(threads, "fourfold")
