"""Compiling a function for one kind of store: four words to a position, or a board of some shape."""

import hashlib
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, NamedTuple, TypeVar, cast

from numba import from_dtype, types

from fourfold.kernels import OUT_FLOATS, OUT_INDICES, OUT_INTS, is_compiled, kernel
from fourfold_games.rules import Rules

F = TypeVar("F", bound=Callable[..., Any])
INT, pointer = types.int64, types.FunctionType


class Signatures(NamedTuple):
    """numba's types for a store, and for the kernels that work on it. `Rules` says what each does."""

    dtype: Any  # of one position
    store: Any
    out_store: Any  # one that can be written to
    expand: Any
    status: Any  # and `turn`
    key: Any
    chances: Any
    features: Any

    @property
    def rules(self) -> Any:
        functions = self.expand, self.status, self.key, self.status, self.chances
        return types.NamedTuple([*map(pointer, functions), types.boolean], Rules)


@cache
def signatures(dtype: Any) -> Signatures:
    """The types for a store whose positions have this numpy dtype."""
    out_store = from_dtype(dtype)[::1]
    store = out_store.copy(readonly=True)
    return Signatures(
        dtype=dtype,
        store=store,
        out_store=out_store,
        expand=INT(out_store, INT, INT, OUT_INTS),
        status=INT(store, INT),
        key=INT(store, INT, types.boolean),
        chances=types.void(store, INT, INT, OUT_FLOATS),
        features=INT(store, INT, OUT_INDICES, OUT_FLOATS),
    )


def for_store(function: F, signature: Callable[[Signatures], Any], dtype: Any, *callees: object) -> F:
    """A function compiled for a store, or left as plain Python if any of the kernels that it will call is."""
    return cast(F, _compiled(function, signature, dtype)) if all(map(is_compiled, callees)) else function


@cache
def _compiled(function: Any, signature_for: Callable[[Signatures], Any], dtype: Any) -> Any:
    signature = signature_for(signatures(dtype))
    compile_ = kernel(signature, allocates=False, no_cfunc_wrapper=True)
    # The machine code is called directly: numba's own dispatch would infer new types for each game's kernels.
    return compile_(renamed(function, str(dtype).encode())).get_overload(signature)


def renamed(function: Any, variant: bytes) -> Any:
    """A copy of a function with a name of its own, so that its variants share no cache file and no symbol."""
    copy = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    copy.__qualname__ = f"{function.__name__}_{hashlib.sha256(variant).hexdigest()[:16]}"
    return copy
