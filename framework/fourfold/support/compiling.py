"""What the rest of the framework knows about compilation, without importing numba."""

from collections.abc import Callable
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])

seconds = 0.0  # spent so far on compiling kernels and loading them from the cache
announce: Callable[[], None] | None = None  # called once, when a kernel is not in the cache

helpers: list[Callable[..., object]] = []  # marked, but not yet known to numba
register_helper: Callable[[Callable[..., object]], object] = helpers.append  # `fourfold.kernels` replaces it


def helper(function: F) -> F:
    """Mark a function that is compiled into the kernels that call it, and is plain Python to other callers.

    It cannot make arrays, and may return one only to a kernel with `allocates=False`. Marking it does not
    import numba, so it can stand beside its component.
    """
    register_helper(function)
    return function
