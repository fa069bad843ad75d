"""Canvas, Blackboard and Moodle exports give one row a student, zipped or not."""

import csv
import zipfile
from pathlib import Path

import pytest

from fourfold.labs.lab import find_lab
from fourfold.labs.submissions import Submission, read_class
from fourfold.plugins.registry import Registry

OLD, NEW = "class MyLMS: 'old'", "class MyLMS: 'new'"
ADA, ALAN = "Lab_1_a_l_attempt_2026-10-0", "Lab_1_turing_attempt_2026-10-01-13-00-00"
EXPORTS = {  # the files, and each student's name, ID, lateness and answer
    "canvas": (
        {
            "lovelaceada_12_999_my_lms.py": OLD,
            "lovelaceada_LATE_12_1000_my_lms-1.py": NEW,
            "lovelaceada_LATE_12_1001_draft_1_2000_b.py": OLD,
            "lovelaceada_13_1002_2026_10_my_lms.py": NEW,
            "ó_briain_LATE_14_text.html": "",
            "LATE_anon_x7Kq2_1003_answers.pdf": "",
            "emailed.py": NEW,
        },
        [
            ("anon_x7Kq2", "anon_x7Kq2", True, None),
            ("emailed", "", None, NEW),
            ("lovelaceada", "12", True, NEW),
            ("lovelaceada", "13", False, NEW),
            ("ó_briain", "14", True, None),
        ],
    ),
    "blackboard": (
        {
            f"{ADA}2-09-30-00.txt": "Name: Ada Lovelace (a_l)\nAssignment: Lab_1\n",
            f"{ADA}2-09-30-00_final.py": NEW,
            f"{ADA}1-12-00-00_my_lms.py": OLD,
            f"{ALAN}.txt": "Name: turing\n",
        },
        [("Ada Lovelace", "a_l", None, NEW), ("turing", "turing", None, None)],
    ),
    "moodle": (
        {
            "Zoë Ó_1_assignsubmission_file/my_lms.py": NEW,
            "Zoë Ó_1_assignsubmission_onlinetext/onlinetext.html": "",
            "Zoë Ó_2_assignsubmission_file_/lab/my_lms.py": OLD,
            "Al_3_assignsubmission_file_my_lms.py": NEW,
            "Al_3_assignsubmission_file_answers.pdf": "",
        },
        [("Al", "3", None, NEW), ("Zoë Ó", "1", None, NEW), ("Zoë Ó", "2", None, OLD)],
    ),
    "one student": ({"Al_3_assignsubmission_file/my_lms.py": NEW}, [("Al", "3", None, NEW)]),
    "dated": (
        {"lab_1_2026_ann.py": NEW, "lab_1_2026_bo.py": OLD},
        [("lab_1_2026_ann", "", None, NEW), ("lab_1_2026_bo", "", None, OLD)],
    ),
    "plain": (
        {"ann_1_2026_lab.py": NEW, "bo/my_lms-1.py": NEW, "bo/my_lms.py": OLD, "notes.md": ""},
        [("ann_1_2026_lab", "", None, NEW), ("bo", "", None, OLD)],
    ),
}


def export(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize("wrapper", ["", "week 1/"])
@pytest.mark.parametrize("system", EXPORTS)
def test_each_student_has_their_latest_attempt(system, wrapper, tmp_path):
    (files, expected), lab = EXPORTS[system], find_lab("lms", Registry())
    packed = export(tmp_path / "class.zip", {wrapper + name: text for name, text in files.items()})
    with zipfile.ZipFile(packed) as archive:
        archive.extractall(tmp_path / "class")
    for path in (packed, tmp_path / "class"):
        answers = [(one, Submission(one.files).answer(lab)) for one in read_class(path)]
        assert [(one.name, one.id, one.late, code and code.text) for one, code in answers] == expected


def test_the_due_time_says_who_was_late(cli):
    export("class.zip", {f"{ADA}2-09-30-00.txt": "", f"{ALAN}.txt": ""})
    command = ["lab", "grade", "--all", "class.zip", "--lab", "lms", "--due", "2026-10-01 13:00"]
    assert cli(*command, "--csv", "marks.csv").status == 0
    rows = csv.DictReader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["id"], row["late"], row["submitted"]) for row in rows] == [
        ("a_l", "yes", "2026-10-02 09:30:00"),
        ("turing", "no", "2026-10-01 13:00:00"),
    ]
    export("class.zip", EXPORTS["moodle"][0])
    assert "only a Blackboard export" in cli(*command).err
