"""Examples that are kept one to a file, in a folder for each class."""

import hashlib
from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from fourfold import InputError, Items, Source, remark
from fourfold_data.dataset import Examples, as_items
from fourfold_data.supervised import ClassificationDataset

LITTER = {"thumbs.db", "desktop.ini", "__macosx"}  # what file managers leave in folders


def files_in(folder: Path) -> list[Path]:
    """The files in a folder and in those below it, in the order of their paths."""

    def is_wanted(file: Path) -> bool:
        parts = file.relative_to(folder).parts
        return file.is_file() and not any(part.startswith(".") or part.lower() in LITTER for part in parts)

    return sorted(filter(is_wanted, folder.rglob("*")), key=Path.as_posix)


def by_class(folder: Path, files: list[Path]) -> tuple[list[Path], list[str]]:
    """Those of a folder's files that are in a class's folder, and the class of each."""
    paths = [file.relative_to(folder) for file in files]
    if strays := sum(len(path.parts) == 1 for path in paths):
        remark(f"{folder}: files in no class's folder are left out: {strays:,}.")
    paths = [path for path in paths if len(path.parts) > 1]
    if {"train", "test"} <= {path.parts[0].lower() for path in paths if len(path.parts) > 2}:
        remedy = "Give the one as task.train, and the other as task.test."
        raise InputError("its folders 'train' and 'test' are not classes", remedy, file=folder)
    return [folder / path for path in paths], [path.parts[0] for path in paths]


class DataFile(NamedTuple):
    """A recording or an image, which features read when they need it."""

    path: Path
    sha256: str  # of its content
    name: str  # as it is shown

    @classmethod
    def at(cls, path: Path, name: str) -> Self:
        """The file at a path, which must exist."""
        if not path.is_file():
            raise InputError("there is no such file", "Check the path.", file=path)
        with path.open("rb") as file:
            return cls(path, hashlib.file_digest(file, "sha256").hexdigest(), name)


class ClassifyFiles(ClassificationDataset, base=True):
    """A dataset whose items are `DataFile`s, in a folder for each class. Equal files are copies."""

    suffixes: ClassVar[tuple[str, ...]]  # of the files that it reads
    copy_key: ClassVar[Any] = attrgetter("sha256")

    def read(self, path: Path) -> Examples:
        if not path.is_dir():
            raise InputError(
                "this is not a folder", "Give one that holds a folder for each class.", file=path
            )
        files, labels = self.labelled_files(path, self._files_in(path))
        return Examples(_data_files(files, path), labels)

    def labelled_files(self, folder: Path, files: list[Path]) -> tuple[list[Path], list[str]]:
        """Those of a folder's files that have a class, and the class of each."""
        return by_class(folder, files)

    def questions(self, source: Source) -> Items:
        """One file, the files in a folder, or those that a list names, one to a line."""
        if source.path and source.path.is_dir():
            return _data_files(self._files_in(source.path), source.path)
        if source.path and source.path.suffix.lower() in self.suffixes:
            return _data_files([source.path], source.path.parent)
        folder = source.path.parent if source.path else Path()
        return as_items(DataFile.at(folder / line.strip('"'), line) for _, line in source.lines())

    def items_of(self, values: Any) -> None:
        """A program gives paths, which `questions` reads."""

    def describe(self, item: Any) -> str:
        return str(item.name)

    def _files_in(self, folder: Path) -> list[Path]:
        found, kinds = files_in(folder), ", ".join(self.suffixes)
        if not (files := [file for file in found if file.suffix.lower() in self.suffixes]):
            raise InputError(f"it has no files that end in {kinds}", "Is it the right folder?", file=folder)
        if others := len(found) - len(files):
            remark(f"{folder}: files that do not end in {kinds} are left out: {others:,}.")
        return files


def _data_files(paths: Iterable[Path], folder: Path) -> Items:
    return as_items(DataFile.at(path, path.relative_to(folder).as_posix()) for path in paths)
