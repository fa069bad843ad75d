"""What the rest of the framework knows about compilation, without importing numba."""

from collections.abc import Callable

seconds = 0.0  # spent so far on compiling kernels and loading them from the cache
announce: Callable[[], None] | None = None  # called once, when a kernel is not in the cache
