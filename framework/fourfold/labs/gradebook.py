"""A class's results on disk: a spreadsheet for the teacher, and a file of feedback for each student."""

import re
from collections.abc import Sequence
from pathlib import Path

from fourfold.display.spreadsheets import to_csv
from fourfold.labs.exports import Student
from fourfold.labs.results import Grade
from fourfold.support.files import make_folder, write_bytes, write_text
from fourfold.support.ownership import check_replaceable

LONGEST_NAME = 60  # characters of a feedback file's name, each of up to four bytes
BOM = "\N{BYTE ORDER MARK}"  # without it, Excel misreads accents


def check_writable(path: Path, mark: bytes) -> None:
    """Fail before any grading if a result could not be written here."""
    make_folder(path.parent)
    check_replaceable(path, mark)
    if path.exists():  # a spreadsheet program may have it locked
        write_bytes(path, path.read_bytes())


def feedback_folder(sheet: Path) -> Path:
    return sheet.with_name(f"{sheet.stem}-feedback")


def feedback_files(students: Sequence[Student], sheet: Path) -> list[Path]:
    """A file for each student, under a name that any system allows and no one else has."""
    files: dict[str, Path] = {}
    for student in students:
        name = re.sub(r"[^\w .,()@-]", "_", student.label)[:LONGEST_NAME]
        while name.casefold() in files:
            name += "_"
        files[name.casefold()] = feedback_folder(sheet) / f"{name}.txt"
    return list(files.values())


def write_gradebook(students: Sequence[Student], grades: Sequence[Grade], sheet: Path) -> None:
    """Write each student's feedback, and the spreadsheet. Only an export has the columns about attempts."""
    attempt = ["id", "late", "submitted"] if any(student.id for student in students) else []
    rows = []
    for student, grade, file in zip(students, grades, feedback_files(students, sheet), strict=True):
        write_text(file, f"{student.label}\n{grade}\n")
        late = {True: "yes", False: "no", None: ""}[student.late]
        who = [student.name, student.id, late, student.submitted] if attempt else [student.name]
        fault, scores = grade.first_fault, [f"{mark.score:g}" for mark in grade.marks]
        outcome, hint = (fault.outcome, fault.hint) if fault else ("passed", "")
        rows.append([*who, f"{grade.score:g}", f"{grade.points:g}", outcome, grade.file, *scores, hint])
    titles = [mark.title for mark in grades[0].marks]
    columns = ["student", *attempt, "score", "max_score", "outcome", "file", *titles, "feedback"]
    write_text(sheet, BOM + to_csv(columns, rows))
