"""Finding students' code in whatever they handed in: folders, zips, notebooks and misnamed files."""

import contextlib
import json
import os
import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fourfold.errors import InputError
from fourfold.files import read_text
from fourfold.labs.lab import HANDOUT, SCENARIO, Lab

MB = 2**20
LARGEST = {".py": MB, ".txt": MB, "": MB, ".ipynb": 20 * MB, ".zip": 200 * MB}  # other files are never read
MOST_MEMBERS = 200_000  # of one zip
CLASS_ROOM, STUDENT_ROOM = 2000 * MB, 200 * MB  # for what a zip unpacks to
MOST_FILES = 200  # read for one student
DEEPEST = 20  # folders in folders
LITTER = {"__macosx", "__pycache__", "site-packages", "venv", "thumbs.db", "desktop.ini"}
PAPERWORK = {
    ".csv",
    ".html",
    ".json",
    ".md",
    ".xlsx",
    ".yaml",
    ".yml",
}  # beside a class's work, these are no one's


class Code(NamedTuple):
    """A file that may be the answer."""

    name: str
    text: str


class Submission(NamedTuple):
    """All the code that one student handed in, and why any could not be read."""

    files: list[Code]
    faults: list[str]

    def answer(self, lab: Lab) -> Code | None:
        """The likeliest file: it has the lab's class, is not the bare starter, and has the right name."""

        def is_named(code: Code) -> bool:
            return PurePosixPath(code.name).name.lower() == lab.file

        scripts = [code for code in self.files if code.name.lower().endswith(".py")]
        likely = [code for code in self.files if lab.is_answered_in(code.text) or is_named(code)]
        return min(
            likely or (scripts if len(scripts) == 1 else []),
            key=lambda code: (
                code.text.split() == lab.starter.split(),
                not is_named(code),
                code.name.count("/"),
            ),
            default=None,
        )

    def is_for(self, lab: Lab) -> bool:
        return any(lab.is_answered_in(code.text) or code.name.endswith(lab.file) for code in self.files)


def likeliest_lab(submissions: Iterable[Submission], labs: Sequence[Lab], place: Path) -> Lab:
    """The lab that most of the submissions answer."""
    votes = Counter(lab for work in submissions for lab in labs if work.is_for(lab)).most_common(2)
    if not votes:
        raise InputError(
            "there is no lab's work here", "Check the path, or name the lab with --lab.", file=place
        )
    if len(votes) > 1 and votes[0][1] == votes[1][1]:
        cause = f"there is work here for the labs '{votes[0][0].name}' and '{votes[1][0].name}'"
        raise InputError(cause, "Choose one with --lab.", file=place)
    return votes[0][0]


def read_submission(path: Path) -> Submission:
    """One student's folder, zip or file."""
    work = Submission([], [])
    _gather(path, "", work, zips=True)
    return work


def read_class(path: Path, leave_out: Sequence[Path] = ()) -> dict[str, Submission]:
    """Each student's work by name, from a folder or zip with a folder, zip or file for each."""
    with contextlib.nullcontext(path) if path.is_dir() else unpacked(path, CLASS_ROOM) as folder:
        entries = _students_in(folder, {place.resolve() for place in leave_out})
        if not entries:
            raise InputError(
                "there is no one's work here", "Give each student a folder, zip or file.", file=path
            )
        names = [entry.name if entry.is_dir() else entry.stem for entry in entries]
        uses = Counter([*names, *(entry.name for entry in entries if not entry.is_dir())])
        return {
            name if uses[name] == 1 else entry.name: read_submission(entry)
            for name, entry in zip(names, entries, strict=True)
        }


def _students_in(folder: Path, leave_out: set[Path]) -> list[Path]:
    """A folder's entries, inside any folder that only wraps them."""
    entries = [
        entry
        for entry in sorted(folder.iterdir())
        if not _is_litter(entry.name)
        and entry.resolve() not in leave_out
        and (entry.is_dir() or entry.suffix.lower() not in PAPERWORK)
    ]
    if len(entries) == 1 and entries[0].is_dir() and not entries[0].is_symlink():
        is_a_student = any(any(entries[0].glob(pattern)) for pattern in (HANDOUT, SCENARIO, "my_*.py"))
        if not is_a_student and len(inner := _students_in(entries[0], leave_out)) > 1:
            return inner
    return entries


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name.lower() in LITTER


def _gather(path: Path, prefix: str, work: Submission, *, zips: bool) -> None:
    files = [(file, file.relative_to(path).as_posix()) for file in _walk(path)]
    for file, name in (
        sorted(files, key=lambda pair: pair[1].count("/"))[:MOST_FILES]
        if path.is_dir()
        else [(path, path.name)]
    ):
        try:
            if file.suffix.lower() != ".zip":
                work.files.append(Code(prefix + name, _read_code(file)))
            elif zips:
                with unpacked(file, STUDENT_ROOM) as folder:
                    _gather(folder, f"{prefix}{name}/", work, zips=False)
        except InputError as error:
            work.faults.append(f"{prefix}{name}: {error.cause}.")


def _walk(folder: Path) -> Iterator[Path]:
    """The files that may hold code. Links are not followed: they could lead to someone else's."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_litter(name))
        for file in (Path(parent, name) for name in sorted(files) if not _is_litter(name)):
            if file.suffix.lower() in LARGEST and file.is_file() and not file.is_symlink():
                yield file


def _read_code(file: Path) -> str:
    text = read_text(file, LARGEST.get(file.suffix.lower(), MB))
    if file.suffix.lower() != ".ipynb":
        return text
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("this is not a notebook") from None
    written = [cell.partition("\n")[2] for cell in cells if re.match(r"%%writefile .*\.py\b", cell)]
    return (
        written[-1] if written else "\n".join(cell for cell in cells if not re.search(r"^[%!]", cell, re.M))
    )


@contextlib.contextmanager
def unpacked(path: Path, room: int) -> Iterator[Path]:
    """A zip's code, in a folder that lasts for the block. Any other file is left empty, to mark its place."""
    with tempfile.TemporaryDirectory(prefix="fourfold-zip-", ignore_cleanup_errors=True) as folder:
        try:
            with zipfile.ZipFile(path) as archive:
                _unpack(archive, Path(folder), room)
        except (OSError, zipfile.BadZipFile, UnicodeError, NotImplementedError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(
                f"cannot read this zip: {cause}", "Check the path and the file.", file=path
            ) from error
        yield Path(folder)


def _unpack(archive: zipfile.ZipFile, folder: Path, room: int) -> None:
    if len(archive.infolist()) > MOST_MEMBERS:
        raise InputError(
            f"this zip has more than {MOST_MEMBERS:,} files", "Unpack it first.", file=archive.filename
        )
    places = [(member, place) for member in archive.infolist() if (place := _place_of(member, folder))]
    wanted = {member for member, place in places if member.file_size <= LARGEST.get(place.suffix.lower(), -1)}
    if sum(member.file_size for member in wanted) > room:
        cause = f"this zip unpacks to more than {room // MB:,} MB of code"
        raise InputError(cause, "Is it the right file?", file=archive.filename)
    for member, place in places:
        with contextlib.suppress(Exception):  # a damaged or locked member costs only its owner, who is told
            (place if member.is_dir() else place.parent).mkdir(parents=True, exist_ok=True)
            with place.open("xb") as file:
                if member in wanted:
                    with archive.open(member) as packed:
                        file.write(packed.read(member.file_size))


def _place_of(member: zipfile.ZipInfo, folder: Path) -> Path | None:
    """Where a member goes: always inside the folder, whatever its name says."""
    name = member.filename
    with contextlib.suppress(UnicodeError):  # macOS writes UTF-8 names without saying so
        name = name.encode("cp437").decode("utf-8")
    parts = [re.sub(r'[:<>"|?*]', "_", part) for part in re.split(r"[/\\]", name) if part not in ("", ".")]
    if not parts or len(parts) > DEEPEST or any(map(_is_litter, parts)):  # ".." counts as litter
        return None
    return folder.joinpath(*parts)
