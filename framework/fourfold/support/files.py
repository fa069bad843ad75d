"""Reading users' text and writing files safely."""

import gzip
import hashlib
import os
import re
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import BinaryIO

from fourfold.display.terminal import remark
from fourfold.support.errors import InputError, RunError

LARGEST_FILE = 2**30
LEAST_CONFIDENCE = 0.02
SIGNS_ALONE = re.compile(rb"[\x01-\xbf]*")  # in Windows-1252, ASCII and signs such as £ and °
NON_LATIN_WORD = re.compile(rb"[\x80-\xff]{3}")
NAME_THE_ENCODING = "Save it as UTF-8 or, for a task's data, set task.encoding."


def read_text(
    path: str | Path,
    limit: int = LARGEST_FILE,
    *,
    encoding: str | None = None,
    tell: Callable[[str], None] = remark,
) -> str:
    """A text file, gzipped or not, with plain line ends. It may hold `limit` bytes, once unpacked.

    A file that is not Unicode is read in `encoding`. By default that is guessed, and `tell` is told.
    """
    path = Path(path)
    try:
        _check_size(size := path.stat().st_size, path, limit)
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            return _decode(_read(file, path, limit, size), path, encoding, tell)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"cannot read this file: {cause}", "Check the path and the file.", file=path
        ) from error


def _check_size(size: int, name: object, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"this is larger than the limit of {limit:,} bytes", "Is it the right file?", file=name
        )


def _read(file: BinaryIO | gzip.GzipFile, name: object, limit: int, expected: int = 0) -> bytes:
    chunks, size = list[bytes](), 0
    while chunk := file.read(2**20 if chunks else expected + 1):  # most files at once, with no copy
        chunks.append(chunk)
        _check_size(size := size + len(chunk), name, limit)
    return b"".join(chunks)


def _decode(data: bytes, name: object, encoding: str | None, tell: Callable[[str], None]) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    enough = 2**16 if data.isascii() else len(data)  # bytes to judge by
    guess = chardet.detect(data, max_bytes=enough, encoding_era=era)
    found = guess["encoding"] or "utf-8"
    is_unsure = guess["confidence"] < LEAST_CONFIDENCE and not NON_LATIN_WORD.search(data)
    if is_unsure or (not data.isascii() and SIGNS_ALONE.fullmatch(data)):
        found = "Windows-1252"  # chardet has no setting that favours it: it reads £ as Polish, °C as Korean
    if encoding and not found.lower().startswith(("ascii", "utf")):
        found = encoding
    elif not found.lower().startswith(("ascii", "utf-8")):
        tell(f"{name} is read as {found}. If that is wrong, save it as UTF-8, or set task.encoding.")
    try:
        text = data.decode(found)
    except UnicodeError:
        raise InputError(f"this is not text in {found}", NAME_THE_ENCODING, file=name) from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


@dataclass(frozen=True)
class Source:
    """Questions for a learned agent: a file, some text, or else standard input."""

    path: Path | None = None
    content: str | None = None
    encoding: str | None = None  # of a file or of standard input, if it is not Unicode

    def __str__(self) -> str:
        return str(self.path or ("standard input" if self.content is None else "the text"))

    def text(self) -> str:
        """All of it."""
        if self.path is not None:
            return read_text(self.path, encoding=self.encoding)
        if self.content is not None:
            return self.content
        return _decode(_read(sys.stdin.buffer, self, LARGEST_FILE), self, self.encoding, remark)

    def lines(self) -> Iterator[tuple[int, str]]:
        """The numbered lines that are not blank, stripped. Standard input's come as they are typed."""
        live = self.path is None and self.content is None
        lines = (
            (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
            if live
            else self.text().split("\n")
        )
        return ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())


def below_title(
    lines: list[tuple[int, str]], is_title: Callable[[str], bool], file: object
) -> list[tuple[int, str]]:
    """Numbered lines, without the first few that are a title. If all seem to be one, none is."""
    first = next((place for place, (_, line) in enumerate(lines) if not is_title(line)), 0)
    if first:
        remark(f"{file}: what is above line {lines[first][0]} is read as a title.")
    return lines[first:]


def attach(name: str, content: bytes) -> Path:
    """A temporary file for data that came from Python. A run folder whose scenario names it keeps a copy."""
    digest = hashlib.sha256(content).hexdigest()[:16]
    path = Path(_attachments().name, f"attached-{digest}-{name}")
    if not path.exists():
        write_bytes(path, content)
    return path


def is_attached(path: Path) -> bool:
    """Whether `attach` named this file."""
    return bool(re.match(r"attached-[0-9a-f]{16}-", path.name))


@cache
def _attachments() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="fourfold-")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file whose content replaces `path` all at once, or not at all."""
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        remedy = "Free some disk space, or close the program that has the file open."
        raise RunError(f"cannot write {path}: {error.strerror or error}. {remedy}") from error
    finally:
        draft.unlink(missing_ok=True)


def write_bytes(path: Path, content: bytes) -> None:
    """Replace a file, all at once."""
    with replacing(path) as file:
        file.write(content)


def write_text(path: Path, text: str) -> None:
    """Replace a file with UTF-8 text, all at once."""
    write_bytes(path, text.encode("utf-8", "backslashreplace"))


def make_folder(folder: Path) -> None:
    """Make a folder, and those above it, if they are not there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from error


def unwritable(folder: Path, error: OSError) -> InputError:
    """The refusal of a folder that cannot be made or written."""
    remedy = "Choose another, or free some disk space."
    return InputError(f"cannot write in this folder: {error.strerror}", remedy, file=folder)
