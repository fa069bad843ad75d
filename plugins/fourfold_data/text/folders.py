"""Documents that are kept one to a file."""

from pathlib import Path

from fourfold import read_text, remark
from fourfold_data.class_folders import by_class, files_in
from fourfold_data.dataset import Examples
from fourfold_data.tables.reading import plain_text


def read_folder(folder: Path, encoding: str | None) -> list[str]:
    """The documents in a folder, in the order of their paths."""
    return _read_all(files_in(folder), encoding)


def read_classes(folder: Path, encoding: str | None) -> Examples:
    """The documents in a folder that holds a folder for each class."""
    files, labels = by_class(folder, files_in(folder))
    return Examples(_read_all(files, encoding), labels)


def _read_all(files: list[Path], encoding: str | None) -> list[str]:
    guesses: list[str] = []
    documents = [plain_text(read_text(file, encoding=encoding, tell=guesses.append), file) for file in files]
    if guesses:
        remark(guesses[0] + (f" {len(guesses) - 1:,} more files are not UTF-8." if guesses[1:] else ""))
    return documents
