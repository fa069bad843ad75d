"""A folder or a zip as nested dictionaries of files. A zip is never unpacked to disk."""

import contextlib
import re
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from fourfold.support.errors import InputError

MOST_MEMBERS = 200_000  # of one zip
DEEPEST = 20  # folders within folders
IGNORED = {"__macosx", "__pycache__", "site-packages", "venv", "thumbs.db", "desktop.ini"}


class File(NamedTuple):
    size: int
    open: Callable[[], Any]


Folder = dict[str, "File | Folder"]


def list_path(path: Path, depth: int = 0, link_depth: int = 0) -> File | Folder:
    """What is at a path. Links below `link_depth` are not followed: they could lead to another's work."""
    with contextlib.suppress(OSError):
        if depth > DEEPEST or (depth > link_depth and path.is_symlink()):
            return {}
        if path.is_file():
            return File(path.stat().st_size, partial(path.open, "rb"))
        entries = (entry for entry in sorted(path.iterdir(), key=_by_stem) if not _is_ignored(entry.name))
        return {entry.name: list_path(entry, depth + 1, link_depth) for entry in entries}
    return {}


def list_zip(source: Path | BinaryIO) -> Folder:
    try:
        archive = zipfile.ZipFile(source)
    except (OSError, zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        cause = f"cannot read this zip: {getattr(error, 'strerror', None) or error}"
        raise InputError(cause, "Check the path and the file.", file=source) from error
    if len(archive.infolist()) > MOST_MEMBERS:
        raise InputError(f"this zip has more than {MOST_MEMBERS:,} files", "Unpack it first.", file=source)
    top: Folder = {}
    for member in sorted(archive.infolist(), key=lambda member: _by_stem(member.filename)):
        path = member.filename
        with contextlib.suppress(UnicodeError):  # macOS writes UTF-8 names without saying so
            path = path.encode("cp437").decode("utf-8")
        *parents, name = [part for part in re.split(r"[/\\]+", path) if part != "."] or [""]
        if len(parents) <= DEEPEST and not any(map(_is_ignored, [*parents, name])):
            folder: File | Folder = top
            for parent in filter(None, parents):
                folder = folder.setdefault(parent, {}) if isinstance(folder, dict) else folder
            if name and isinstance(folder, dict):
                folder[name] = File(member.file_size, partial(archive.open, member))
    return top


def _by_stem(path: Path | str) -> list[str]:
    return str(path).rsplit(".", 1)  # so that my_lms.py comes before my_lms-1.py


def _is_ignored(name: str) -> bool:
    return name.startswith(".") or name.lower() in IGNORED
