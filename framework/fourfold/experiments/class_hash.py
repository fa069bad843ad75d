"""A hash that changes when a notebook's class is edited, and not when its cell is only run again.

Such a class has no file to hash. Its pickle differs each time that it is defined, so its bytecode is hashed.
"""

import dis
import hashlib
import inspect
from collections.abc import Iterator
from types import CodeType
from typing import Any

CONSTANT = int | float | str | bytes | None


def class_hash(cls: type) -> str:
    """A hash of a class's code and constants, and of those that it uses from its own module."""
    return hashlib.sha256(repr(list(_constants_in(cls, cls.__module__, set()))).encode()).hexdigest()


def _constants_in(thing: Any, module: str, seen: set[int]) -> Iterator[object]:
    if isinstance(thing, CONSTANT):
        yield thing
    elif id(thing) not in seen:
        seen.add(id(thing))
        for inner in _contents(thing, module):
            yield from _constants_in(inner, module, seen)


def _contents(thing: Any, module: str) -> list[Any]:
    """What decides how a thing behaves. Line numbers and the name of a notebook's cell do not."""
    match thing:
        case list() | tuple():
            return list(thing)
        case dict():
            return [*thing, *thing.values()]
        case set() | frozenset():
            return sorted(part for part in map(repr, thing) if " at 0x" not in part)
        case CodeType():
            return [thing.co_code, thing.co_names, thing.co_consts]
        case property():
            return [thing.fget]
        case type() if thing.__module__ == module:
            members = {name: member for name, member in vars(thing).items() if not name.startswith("__")}
            return [*thing.__bases__, *members, *members.values()]
    function = inspect.unwrap(thing) if callable(thing) else getattr(thing, "func", None)
    if not inspect.isfunction(function) or function.__module__ != module:
        return []
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    used = [function.__globals__.get(name) for name in _global_names(function.__code__)]
    return [function.__code__, function.__defaults__, *closure, *used]


def _global_names(code: CodeType) -> Iterator[str]:
    """The global names that a function loads, in its comprehensions too."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _global_names(inner)
