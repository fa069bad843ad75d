"""Reading users' text and writing files safely."""

import gzip
import math
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from fourfold.errors import InputError, RunError

LARGEST_FILE = 2**30
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # what people's programs save; the first that fits wins


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    """A text file, gzipped or not, with plain line ends. It may hold `limit` bytes, once unpacked."""
    try:
        _check_size(path.stat().st_size, path, limit)
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            return _decode(file, path, limit)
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


def _decode(file: BinaryIO | gzip.GzipFile, name: object, limit: int) -> str:
    from charset_normalizer import from_bytes

    data = bytearray()
    while chunk := file.read(2**20):
        data += chunk
        _check_size(len(data), name, limit)
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    text = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if text is None:
        raise InputError("this is not text in a known encoding", "Save it as UTF-8.", file=name)
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True)
class Source:
    """Questions for a learned agent: a file, some text, or else standard input."""

    path: Path | None = None
    content: str | None = None

    def __str__(self) -> str:
        return str(self.path or ("standard input" if self.content is None else "the text"))

    def text(self) -> str:
        """All of it."""
        if self.path is not None:
            return read_text(self.path)
        return _decode(sys.stdin.buffer, self, LARGEST_FILE) if self.content is None else self.content

    def lines(self) -> Iterator[tuple[int, str]]:
        """The numbered lines that are not blank, stripped. Standard input's come as they are typed."""
        live = self.path is None and self.content is None
        lines = (
            (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
            if live
            else self.text().split("\n")
        )
        return ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())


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
