"""Documents that are kept one to a file."""

from pathlib import Path

from fourfold import InputError, Source, remark
from fourfold_data.dataset import Examples
from fourfold_data.tables.spreadsheet import text_of

LITTER = {"thumbs.db", "desktop.ini", "__macosx"}  # what file managers leave in folders


def read_folder(folder: Path) -> list[str]:
    """The documents in a folder, in the order of their paths."""
    return [text_of(Source(file)) for file in _files_in(folder)]


def read_classes(folder: Path) -> Examples:
    """The documents in a folder that holds a folder for each class."""
    paths = [file.relative_to(folder) for file in _files_in(folder)]
    if strays := sum(len(path.parts) == 1 for path in paths):
        remark(f"{folder}: files in no class's folder are left out: {strays:,}.")
    paths = [path for path in paths if len(path.parts) > 1]
    if {"train", "test"} <= {path.parts[0].lower() for path in paths if len(path.parts) > 2}:
        remedy = "Give the one as task.train, and the other as task.test."
        raise InputError("its folders 'train' and 'test' are not classes", remedy, file=folder)
    return Examples((text_of(Source(folder / path)) for path in paths), (path.parts[0] for path in paths))


def _files_in(folder: Path) -> list[Path]:
    def is_document(file: Path) -> bool:
        parts = file.relative_to(folder).parts
        return file.is_file() and not any(part.startswith(".") or part.lower() in LITTER for part in parts)

    return sorted(filter(is_document, folder.rglob("*")), key=Path.as_posix)
