"""Compiling a user's plain functions, with a plain message if numba cannot."""

import inspect
import linecache
import re
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from numba import cloudpickle
from numba.core.errors import NumbaError, UnsupportedBytecodeError
from numba.extending import register_jitable

from fourfold import InputError
from fourfold.kernels import kernel
from fourfold_games.kernels.stores import renamed

ALLOWED = (
    "Compiled code can use numbers, tuples, lists, numpy arrays, loops and your own plain functions, but not "
    "classes, global dictionaries or generator expressions. A `Game` or `GameFeatures` can use any Python."
)
PLACE = re.compile(r'File "([^"\n]+)", line (\d+)|at ([^\n]+) \((\d+)\)')  # in numba's messages


def compile_around(template: Any, signature: Any, dtype: Any, boundscheck: bool = True) -> Callable[..., Any]:
    """Compile one of our kernels, and the user's functions in its closure. A bad index raises an error."""
    captured = [cell.cell_contents for cell in template.__closure__ or ()]
    for method in filter(inspect.ismethod, captured):
        code, remedy = method.__code__, "Put @staticmethod above it, and remove `self`."
        cause = f"`{method.__qualname__}` is compiled, so it must be a static method"
        raise InputError(cause, remedy, file=code.co_filename, line=code.co_firstlineno)
    functions = _with_callees(value for value in captured if isinstance(value, FunctionType))
    for function in functions:
        _let_kernels_call(function)
    variant = cloudpickle.dumps((str(dtype), captured, [one.__code__.co_code for one in functions]))
    try:
        compiled: Callable[..., Any] = kernel(signature, boundscheck=boundscheck)(renamed(template, variant))
    except (NumbaError, UnsupportedBytecodeError) as error:
        raise _explained(str(error), functions) from None
    return compiled


@cache
def _let_kernels_call(function: FunctionType) -> None:
    register_jitable(boundscheck=True, forceinline=True, no_cfunc_wrapper=True)(function)


def _with_callees(functions: Iterable[FunctionType]) -> list[FunctionType]:
    """The functions, and the user's other functions that they name, directly or through each other."""
    found = list(functions)
    for function in found:  # the list grows as it is read
        names = _names(function.__code__)
        values = [function.__globals__.get(name) for name in names]
        values += [
            vars(value).get(name) for value in values if isinstance(value, ModuleType) for name in names
        ]
        for value in [*values, *inspect.getclosurevars(function).nonlocals.values()]:
            if isinstance(value, FunctionType) and value not in found and not _is_library(value, function):
                found.append(value)
    return found


def _names(code: CodeType) -> list[str]:
    """The global names and attributes that some code uses, in its comprehensions too."""
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for names in inner for name in names)]


def _is_library(function: FunctionType, caller: FunctionType) -> bool:
    """numba has its own version of each library function that it supports."""
    package, own = (str(one.__module__).partition(".")[0] for one in (function, caller))
    return package != own and (
        package in sys.stdlib_module_names or "-packages" in function.__code__.co_filename
    )


def _explained(message: str, functions: list[FunctionType]) -> InputError:
    """The innermost of the user's lines that numba's long message names."""
    message = re.sub(r"\x1b\[[0-9;]*m", "", message)
    for match in PLACE.finditer(message):
        file, line = Path(match[1] or match[3]).resolve(), int(match[2] or match[4])
        for function in functions:
            code = function.__code__
            lines = [number for *_, number in code.co_lines() if number]
            if Path(code.co_filename).resolve() == file and code.co_firstlineno <= line <= max(lines):
                text = linecache.getline(code.co_filename, line).strip()
                cause = f"`{function.__qualname__}` cannot be compiled at `{text}`"
                return InputError(cause, ALLOWED, file=code.co_filename, line=line)
    names, code = " or ".join(f"`{one.__qualname__}`" for one in functions[:2]), functions[0].__code__
    cause = f"{names} takes or returns something that the search cannot use"
    return InputError(
        cause, f"See its base class. {ALLOWED}", file=code.co_filename, line=code.co_firstlineno
    )
