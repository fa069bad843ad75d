"""Asking for memory before it is needed, so that the waits for it overlap. numba has no word for this."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

from fourfold import Floats

INT = ir.IntType(32)
TO_READ, TO_KEEP, AS_DATA = INT(0), INT(3), INT(1)  # the settings of LLVM's instruction


def prefetch(array: Floats, index: int) -> None:
    """In a kernel, start to fetch an entry into the processor's cache. It changes no result."""


def _typing(_: Any) -> Any:
    return lambda array, index: types.void


def _lowering(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    address = builder.bitcast(builder.gep(array.data, [arguments[1]]), ir.IntType(8).as_pointer())
    kind = ir.FunctionType(ir.VoidType(), [address.type, INT, INT, INT])
    instruction = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
    builder.call(instruction, [address, TO_READ, TO_KEEP, AS_DATA])
    return context.get_dummy_value()


type_callable(prefetch)(_typing)
lower_builtin(prefetch, types.Array, types.Integer)(_lowering)
