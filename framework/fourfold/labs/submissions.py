"""Finding students' code in whatever they handed in: folders, zips, notebooks and misnamed files."""

import io
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fourfold.labs import notebooks
from fourfold.labs.exports import Student, students_in
from fourfold.labs.folders import File, Folder, list_path, list_zip
from fourfold.labs.lab import HANDOUT, SCENARIO, Lab
from fourfold.support.errors import InputError
from fourfold.support.files import read_text

MB = 2**20
LARGEST = {".py": MB, ".txt": MB, "": MB, ".ipynb": 20 * MB, ".zip": 200 * MB}  # other files are never read
LARGEST_CLASS, LARGEST_SUBMISSION = 2000 * MB, 200 * MB  # of the code in a zip
MOST_FILES = 200  # read for one student


class Code(NamedTuple):
    """A file that may be the answer."""

    name: str
    text: str
    cells: list[str] | None = None  # if it is a notebook


class Submission:
    """All the code that one student handed in, and why any could not be read."""

    def __init__(self, folder: Folder) -> None:
        self.files, self.faults = list[Code](), list[str]()
        self._read(folder, "")

    def _read(self, folder: Folder, zip_name: str) -> None:
        for name, file in sorted(_code_files(folder, zip_name), key=lambda f: f[0].count("/"))[:MOST_FILES]:
            suffix = PurePosixPath(name).suffix.lower()
            try:
                if file.size > LARGEST[suffix]:
                    raise InputError(f"this is larger than the limit of {LARGEST[suffix] // MB} MB")
                with file.open() as stream:
                    content = stream.read(file.size)
                if suffix != ".zip":
                    text = _as_text(content)
                    cells = notebooks.code_cells(text) if suffix == ".ipynb" else None
                    self.files.append(Code(name, text if cells is None else "\n".join(cells), cells))
                elif not zip_name:
                    self._read(_open_zip(io.BytesIO(content), LARGEST_SUBMISSION), f"{name}/")
            except Exception as error:  # a damaged or locked file costs only its owner, who is told
                self.faults.append(f"{name}: {error.cause if isinstance(error, InputError) else error}.")

    def answer(self, lab: Lab) -> Code | None:
        """The likeliest file: not the untouched starter, rightly named, in the top folder, and the newest."""

        def is_named(code: Code) -> bool:  # Canvas renames a second upload to my_lms-1.py
            return re.sub(r"-\d+(?=\.py$)", "", PurePosixPath(code.name).name.lower()) == lab.file

        def rank(code: Code) -> tuple[bool, bool, int]:
            return code.text.split() == lab.starter.split(), not is_named(code), code.name.count("/")

        scripts = [code for code in self.files if code.name.lower().endswith(".py")] or [
            code for code in self.files if code.cells
        ]
        likely = [code for code in self.files if lab.is_answered_in(code.text) or is_named(code)]
        best = min(likely or (scripts if len(scripts) == 1 else []), key=rank, default=None)
        return Code(best.name, notebooks.answer_in(best.cells, lab)) if best and best.cells else best

    def is_for(self, lab: Lab) -> bool:
        return any(lab.is_answered_in(code.text) or code.name.endswith(lab.file) for code in self.files)


def likeliest_lab(submissions: Iterable[Submission], labs: Sequence[Lab], place: Path) -> Lab:
    """The lab that most of the submissions answer."""
    votes = Counter(lab for work in submissions for lab in labs if work.is_for(lab)).most_common(2)
    if not votes:
        remedy = "Check the path, or name the lab with --lab."
        raise InputError("there is no lab's work here", remedy, file=place)
    if len(votes) > 1 and votes[0][1] == votes[1][1]:
        cause = f"there is work here for the labs '{votes[0][0].name}' and '{votes[1][0].name}'"
        raise InputError(cause, "Choose one with --lab.", file=place)
    return votes[0][0]


def read_submission(path: Path) -> Submission:
    """One student's folder, zip or file."""
    if not path.exists():
        raise InputError("there is no such file or folder", "Check the path.", file=path)
    work = list_path(path)
    return Submission(work if isinstance(work, dict) else {path.name: work})


def read_class(path: Path, leave_out: Iterable[Path] = ()) -> list[Student]:
    """The students in a folder or zip. `leave_out` are the teacher's own files and folders."""
    folder = list_path(path, link_depth=1) if path.is_dir() else _open_zip(path, LARGEST_CLASS)
    assert isinstance(folder, dict)
    if students := _unwrapped(folder, path.resolve(), {place.resolve() for place in leave_out}):
        return students
    raise InputError("there is no one's work here", "Give each student a folder, zip or file.", file=path)


def _unwrapped(folder: Folder, path: Path, leave_out: set[Path]) -> list[Student]:
    """A folder's students, looking inside a lone folder that only wraps the class."""
    students = students_in({name: entry for name, entry in folder.items() if path / name not in leave_out})
    if len(students) == 1 and isinstance(inside := folder.get(students[0].name), dict):
        is_work = any(name in (HANDOUT, SCENARIO) or re.fullmatch(r"my_.*\.py", name) for name in inside)
        inner = [] if is_work else _unwrapped(inside, path / students[0].name, leave_out)
        if len(inner) > 1 or any(student.id for student in inner):
            return inner
    return students


def _as_text(content: bytes) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "submission").write_bytes(content)
        return read_text(Path(folder, "submission"), tell=lambda _: None)  # do not report its encoding


def _open_zip(source: Path | io.BytesIO, limit: int) -> Folder:
    folder = list_zip(source)
    sizes = ((file.size, LARGEST[PurePosixPath(name).suffix.lower()]) for name, file in _code_files(folder))
    if sum(size for size, largest in sizes if size <= largest) > limit:
        cause = f"this zip unpacks to more than {limit // MB:,} MB of code"
        raise InputError(cause, "Is it the right file?", file=source)
    return folder


def _code_files(folder: Folder, prefix: str = "") -> Iterator[tuple[str, File]]:
    for name, entry in folder.items():
        if isinstance(entry, dict):
            yield from _code_files(entry, f"{prefix}{name}/")
        elif PurePosixPath(name).suffix.lower() in LARGEST:
            yield prefix + name, entry
