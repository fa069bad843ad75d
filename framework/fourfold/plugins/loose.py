"""Importing a loose plugin: a Python file that is not installed, and the files beside it that it uses."""

import ast
import importlib.util
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

ENTRY_POINT = re.compile(
    r"(?P<module>\w{1,99})(\.[\w.]+)?:[\w./-]+"
)  # such as "hall:Hall", which Gymnasium imports


class _LooseFolders:
    """Python asks this finder last, so a loose file never hides an installed module."""

    def __init__(self) -> None:
        self.folders: list[str] = []  # the latest first
        self.names: set[str] = set()  # the top-level modules that came from them

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self.folders) if path is None else None


_loose = _LooseFolders()


def import_file(path: Path, name: str) -> ModuleType:
    """Run a Python file as the module `name`."""
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def import_plugin(path: Path, loaded: Collection[Path]) -> tuple[ModuleType, list[Path]]:
    """A loose plugin, under its own name if that is free, and its source files.

    They are run afresh, in case they were edited, apart from those that the caller has already `loaded`.
    """
    _loose.folders = list(dict.fromkeys([str(path.parent), *_loose.folders]))
    sys.meta_path[:] = [*(finder for finder in sys.meta_path if finder is not _loose), _loose]
    importlib.invalidate_caches()
    files = [path]
    for file in files:  # the list grows as imports are found
        for name in _imported_names(file):
            beside = _module_files(path.parent, name)
            if beside and beside[0] not in files and (_claim(name, beside, loaded) or _is_from(name, beside)):
                files += beside
    if not _claim(path.stem, [path], loaded):
        return import_file(path, f"fourfold_plugin_{path.stem}"), files
    return sys.modules.get(path.stem) or import_file(path, path.stem), files


def _claim(name: str, files: list[Path], loaded: Collection[Path]) -> bool:
    """Keep a module's name for these files, unless an installed module or the user's program has it."""
    if name in _loose.names and not (files[0] in loaded and _is_from(name, files)):
        for earlier in [module for module in sys.modules if module.partition(".")[0] == name]:
            del sys.modules[earlier]
    if "." in name or (name in sys.modules and name not in _loose.names):
        return False
    spec = importlib.util.find_spec(name)
    if spec and spec.origin and not _is_from(name, files):  # a bare folder has no origin
        _loose.names.discard(name)
        return False
    _loose.names.add(name)
    return True


def _is_from(name: str, files: list[Path]) -> bool:
    """Whether importing a name gives one of these files."""
    spec = sys.modules[name].__spec__ if name in sys.modules else importlib.util.find_spec(name)
    return bool(spec and spec.origin and Path(spec.origin).resolve() in [file.resolve() for file in files])


def _module_files(folder: Path, name: str) -> list[Path]:
    """The source of the module or package of this name in a folder, if there is one."""
    file = folder / f"{name}.py"
    if file.is_file():
        return [file]
    is_package = (folder / name / "__init__.py").is_file() or any((folder / name).glob("*.py"))
    return sorted((folder / name).rglob("*.py")) if is_package else []


def _imported_names(file: Path) -> Iterator[str]:
    """The top-level modules that a file names, inside its functions too."""
    with suppress(SyntaxError, ValueError):  # importing it will say what is wrong
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Import(names):
                    yield from (alias.name.partition(".")[0] for alias in names)
                case ast.ImportFrom(str(module), level=0):
                    yield module.partition(".")[0]
                case ast.Constant(str(text)) if entry := ENTRY_POINT.fullmatch(text):
                    yield entry["module"]
