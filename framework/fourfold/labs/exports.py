"""Whose work is whose, from the names that Canvas, Blackboard and Moodle give to exported files."""

import contextlib
import os
import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from fourfold.labs.folders import File, Folder

MOODLE = r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_(?P<file>.*))?"
BLACKBOARD = r"(?P<id>.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(\.txt|_(?P<file>.+))"
CANVAS = (  # no upload number follows the user's ID if the student typed into the page
    r"((?P<name>\w*?)_)??(?P<late>LATE_)?(?P<id>\d+|anon_[^\W_]+)_"
    r"((?P<upload>\d{3,})_(?P<file>.+)|text\.html|link\.html)"
)
TEACHERS_FILES = (".csv", ".html", ".json", ".md", ".xlsx", ".yaml", ".yml")  # these are no student's work


class Student(NamedTuple):
    """A student's latest attempt, and whatever the export says about it."""

    name: str
    files: Folder  # the newest first
    id: str = ""
    late: bool | None = None
    submitted: str = ""  # as in 2026-10-01 12:00:00

    @property
    def label(self) -> str:
        return self.name if self.id in ("", self.name) else f"{self.name} ({self.id})"


def students_in(folder: Folder) -> list[Student]:
    """The students in an export. Any other entry is one student's work, named after the student."""
    stems = {name: PurePosixPath(name).stem for name in folder if isinstance(folder[name], File)}
    others = {name for name in folder if name not in stems or not name.lower().endswith(TEACHERS_FILES)}
    entries_of = defaultdict[tuple[str, str], list[re.Match[str]]](list)
    for pattern in (MOODLE, BLACKBOARD, CANVAS):
        matches = [match for name in sorted(folder) if (match := re.fullmatch(pattern, name))]
        uploads = [match.group("id", "upload") for match in matches if match.groupdict().get("upload")]
        # A plain folder's names may fit by chance, but then few do, or the upload numbers repeat.
        if 2 * len(matches) > len(others) and (len(uploads) < 2 or len(set(uploads)) > 1):
            for match in matches:
                entries_of[match["id"], match.groupdict().get("name", "")].append(match)
                others.discard(match.string)
            break
    assignment = os.path.commonprefix([id or "" for id, _ in entries_of]).rpartition("_")[0]  # noqa: RUF071
    students = [_latest_attempt(entries, folder, assignment) for entries in entries_of.values()]
    uses = Counter([*others, *(stems[name] for name in others & stems.keys())])
    for name in others:
        is_unique = name in stems and uses[stems[name]] == 1
        files: Folder = entry if isinstance(entry := folder[name], dict) else {name: entry}
        students.append(Student(stems[name] if is_unique else name, files))
    return sorted(students, key=lambda student: (student.name, student.id))


def _latest_attempt(entries: list[re.Match[str]], folder: Folder, assignment: str) -> Student:
    """One student, from all their entries. Blackboard's names begin with the `assignment`'s."""
    if entries[0].re.pattern == BLACKBOARD:
        day, time = max(entry.group("day", "time") for entry in entries)
        entries = [entry for entry in entries if entry.group("day", "time") == (day, time)]
        name = user = entries[0]["id"].removeprefix(f"{assignment}_")
        if not entries[0]["file"] and isinstance(receipt := folder[entries[0].string], File):
            with contextlib.suppress(Exception), receipt.open() as file:  # the receipt is only a help
                name, user = re.findall(r"Name: (.+) \((.+)\)", file.readline(500).decode())[0]
        files = {entry["file"]: folder[entry.string] for entry in entries if entry["file"]}
        return Student(name, files, user, submitted=f"{day} {time.replace('-', ':')}")
    late = None
    if entries[0].re.pattern == CANVAS:
        entries = sorted(entries, key=lambda entry: -int(entry["upload"] or 0))
        late = bool(entries[0]["late"])
    files = {}
    for entry in entries:
        work = folder[entry.string]
        for name, file in (work if isinstance(work, dict) else {entry["file"] or "text.html": work}).items():
            files.setdefault(name, file)
    return Student(entries[0]["name"] or entries[0]["id"], files, entries[0]["id"] or "", late)
