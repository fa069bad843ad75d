"""Compiling kernels: cached on disk where possible, and with the time that it takes kept apart."""

import time
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.errors import NumbaExperimentalFeatureWarning
from numba.extending import is_jitted, register_jitable

from fourfold.kernels.cache import keep_on_disk
from fourfold.support import compiling

F = TypeVar("F", bound=Callable[..., Any])


def kernel(signature: Any = None, *, allocates: bool = True, **options: Any) -> Callable[[F], F]:
    """Compile a function with numba: now if it has a signature, or else when it is first called.

    A kernel that takes other kernels as arguments must declare them as `FunctionType` to stay cached.
    One that makes no arrays should say `allocates=False`: it then counts no references to its arguments,
    which otherwise costs a small kernel more than its work, and makes threads wait for each other.
    """

    def compile_(function: F) -> F:
        dispatcher = numba.njit(nogil=True, error_model="numpy", _nrt=allocates, **options)(function)
        if is_jitted(dispatcher):  # it is not, under NUMBA_DISABLE_JIT
            keep_on_disk(dispatcher)
            if signature is not None:
                with warnings.catch_warnings(action="ignore", category=NumbaExperimentalFeatureWarning):
                    dispatcher.compile(signature)  # numba calls a tuple of kernels experimental
                dispatcher.disable_compile()
                _remember_address(dispatcher)
        return cast(F, dispatcher)

    return compile_


def _remember_address(dispatcher: Any) -> None:
    """Each time that a kernel is passed to another, numba slowly looks up its address. Once is enough."""
    [result], look_up, known = dispatcher.overloads.values(), dispatcher.get_compile_result, {}

    def get_compile_result(signature: Any) -> Any:
        if id(signature) not in known:  # hashing a signature is the slow part. Keeping it keeps its id unique
            known[id(signature)] = signature, look_up(signature)
        return known[id(signature)][1]

    dispatcher.get_compile_result = get_compile_result
    result.library.get_pointer_to_function = cache(result.library.get_pointer_to_function)


def _register_helper(function: Callable[..., object]) -> None:
    register_jitable(error_model="numpy", _nrt=False, forceinline=True, no_cfunc_wrapper=True)(function)


def is_compiled(function: object) -> bool:
    """Whether a function is a kernel."""
    return bool(is_jitted(function))


def runner(compiled: F, *functions: object) -> F:
    """The kernel if the functions that it will be given are all compiled, or else its Python source."""
    return compiled if all(map(is_compiled, functions)) else cast(F, getattr(compiled, "py_func", compiled))


class _Stopwatch(event.Listener):  # type: ignore[misc]
    depth = 0
    started = 0.0

    def on_start(self, _: object) -> None:
        if self.depth == 0:
            self.started = time.perf_counter()
        self.depth += 1

    def on_end(self, _: object) -> None:
        self.depth -= 1
        if self.depth == 0:
            compiling.seconds += time.perf_counter() - self.started


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        announce, compiling.announce = compiling.announce, None
        if announce:
            announce()

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compiler_lock", _Stopwatch())
event.register("numba:compile", _Announcer())

compiling.register_helper = _register_helper
while compiling.helpers:
    _register_helper(compiling.helpers.pop())
