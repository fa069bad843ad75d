"""Marking a whole class: a spreadsheet for the teacher, and a page of feedback for each student."""

import re
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fourfold.files import make_folder, write_text
from fourfold.labs.grades import Grade
from fourfold.labs.grading import Grader
from fourfold.labs.submissions import Submission
from fourfold.threads import usual_workers

LONGEST_NAME = 60  # characters of a feedback file's name, each of up to four bytes


def feedback_folder(sheet: Path) -> Path:
    """Where the feedback that goes with a spreadsheet is kept."""
    return sheet.with_name(f"{sheet.stem}-feedback")


def mark_class(
    grader: Grader, students: Mapping[str, Submission], jobs: int | None = None
) -> Iterator[tuple[str, Grade]]:
    """Each student's grade, in order, from several processes at once."""
    pool = ThreadPoolExecutor(jobs or usual_workers())
    try:
        yield from zip(students, pool.map(grader.grade, students.values()), strict=True)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def write_feedback(grades: Mapping[str, Grade], folder: Path) -> None:
    """A text file for each student, under a name that any system allows and no one else has."""
    make_folder(folder)
    taken = set[str]()
    for student, grade in grades.items():
        name = re.sub(r"[^\w .,()@-]", "_", student)[:LONGEST_NAME]
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        write_text(folder / f"{name}.txt", f"{student}\n{grade}\n")
