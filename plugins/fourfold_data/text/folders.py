"""Documents that are kept one to a file."""

from pathlib import Path

from fourfold import InputError, read_text, remark
from fourfold_data.dataset import Examples
from fourfold_data.tables.reading import plain_text

LITTER = {"thumbs.db", "desktop.ini", "__macosx"}  # what file managers leave in folders


def read_folder(folder: Path, encoding: str | None) -> list[str]:
    """The documents in a folder, in the order of their paths."""
    return _read_all(_files_in(folder), encoding)


def read_classes(folder: Path, encoding: str | None) -> Examples:
    """The documents in a folder that holds a folder for each class."""
    paths = [file.relative_to(folder) for file in _files_in(folder)]
    if strays := sum(len(path.parts) == 1 for path in paths):
        remark(f"{folder}: files in no class's folder are left out: {strays:,}.")
    paths = [path for path in paths if len(path.parts) > 1]
    if {"train", "test"} <= {path.parts[0].lower() for path in paths if len(path.parts) > 2}:
        remedy = "Give the one as task.train, and the other as task.test."
        raise InputError("its folders 'train' and 'test' are not classes", remedy, file=folder)
    return Examples(_read_all([folder / path for path in paths], encoding), (path.parts[0] for path in paths))


def _read_all(files: list[Path], encoding: str | None) -> list[str]:
    guesses: list[str] = []
    documents = [plain_text(read_text(file, encoding=encoding, tell=guesses.append), file) for file in files]
    if guesses:
        remark(guesses[0] + (f" {len(guesses) - 1:,} more files are not UTF-8." if guesses[1:] else ""))
    return documents


def _files_in(folder: Path) -> list[Path]:
    def is_document(file: Path) -> bool:
        parts = file.relative_to(folder).parts
        return file.is_file() and not any(part.startswith(".") or part.lower() in LITTER for part in parts)

    return sorted(filter(is_document, folder.rglob("*")), key=Path.as_posix)
