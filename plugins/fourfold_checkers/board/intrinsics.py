"""Bit operations for kernels. LLVM, the compiler under numba, has each of them built in."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _operation(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, word: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0])

        return types.int64(types.int64), generate

    return cast(Callable[[int], int], intrinsic(typed))


lowest_bit = _operation(lambda builder, word: builder.cttz(word, ir.Constant(ir.IntType(1), 0)))
reverse_bits = _operation(lambda builder, word: builder.bitreverse(word))
