"""Which source files can feed a kernel. numba watches the kernel's own file, and misses those it imports."""

import ast
import functools
import hashlib
import importlib.util
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

Namespace = dict[str, Any]  # a module's globals


class Source(NamedTuple):
    """What one Python file holds."""

    digest: bytes
    imports: list[tuple[str, str]]  # (module, name) for `from module import name`; a plain import has no name
    mentions_fourfold: bool


def stamp(function: FunctionType) -> bytes:
    """A hash of the function's file, and of the files that it imports, directly or through others."""
    captured = [cell.cell_contents for cell in function.__closure__ or ()]
    homes = [sys.modules.get(getattr(value, "__module__", "")) for value in captured if callable(value)]
    waiting = [function.__globals__, *(vars(home) for home in homes if home)]
    digest, seen = hashlib.sha256(), set()
    while waiting:
        module = waiting.pop()
        digest.update(module.get("__name__", "").encode())  # compiled code imports its module by this name
        if id(module) not in seen and (source := _source_of(module)):
            seen.add(id(module))
            digest.update(source.digest)
            imported = (_home(*pair, module) for pair in source.imports)
            waiting += [vars(other) for other in imported if other and _can_feed(vars(other), module)]
    return digest.digest()


def _home(module_name: str, name: str, importer: Namespace) -> ModuleType | None:
    """The module that an import takes something from. One that only passes a function on does not count."""
    try:
        module = sys.modules.get(importlib.util.resolve_name(module_name, importer.get("__package__")))
    except ImportError:  # a relative import that the file tries, outside any package
        return None
    value = vars(module).get(name) if module else None
    if isinstance(value, ModuleType):
        return value
    home = sys.modules.get(getattr(value, "__module__", "")) if callable(value) else None
    return (
        home if home and getattr(value, "__name__", "") == name and vars(home).get(name) is value else module
    )


def _can_feed(module: Namespace, importer: Namespace) -> bool:
    """Whether a module is part of `fourfold.kernels`, a plugin or the user's own code, and not a library."""
    package = module["__name__"].partition(".")[0]
    if package in sys.stdlib_module_names or package in ("fourfold", "numpy", "numba"):
        return bool(module["__name__"].startswith("fourfold.kernels"))
    is_installed = f"-packages{os.sep}" in (module.get("__file__") or "")  # site-packages or dist-packages
    if not is_installed or package == importer["__name__"].partition(".")[0]:
        return True
    return bool((source := _source_of(module)) and source.mentions_fourfold)


def _source_of(module: Namespace) -> Source | None:
    file = Path(module.get("__file__") or "")
    return _read(file, file.stat().st_mtime_ns) if file.suffix == ".py" and file.is_file() else None


@functools.cache
def _read(file: Path, _modified: int) -> Source:
    text = file.read_bytes()
    return Source(hashlib.sha256(text).digest(), list(_imports(ast.parse(text))), b"fourfold" in text)


def _imports(node: ast.AST) -> Iterator[tuple[str, str]]:
    """The imports that run when a file is loaded."""
    match node:
        case ast.Import(names):
            yield from ((alias.name, "") for alias in names)
        case ast.ImportFrom(module, names, level):
            yield from (("." * level + (module or ""), alias.name) for alias in names)
        case ast.FunctionDef() | ast.expr() | ast.If(test=ast.Name("TYPE_CHECKING")):
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _imports(child)
