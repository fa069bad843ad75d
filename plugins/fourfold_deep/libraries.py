"""PyTorch and the Hugging Face libraries, which are imported only when they are first used."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from fourfold import require

LIBRARIES = ("torch", "transformers")
_in_use = threading.RLock()  # PyTorch's random stream and number of threads belong to the whole process


def library(name: str) -> Any:
    """A library of the `deep` extra."""
    return require(name, extra="deep")


def check_installed() -> None:
    """Name the missing extra now, without the seconds that importing these would take."""
    for name in LIBRARIES:
        if find_spec(name) is None:
            library(name)


@contextmanager
def repeatable(seed: int = 0) -> Iterator[Any]:
    """PyTorch, seeded and on one thread, so that its results repeat exactly. Its settings are put back."""
    torch = library("torch")
    with _in_use, torch.random.fork_rng(devices=[]):
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        torch.default_generator.manual_seed(seed)
        try:
            yield torch
        finally:
            torch.set_num_threads(threads)
