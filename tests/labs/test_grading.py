"""The grader, on a lab from a plugin: limits, hidden checks, Gradescope, and whole classes."""

import csv
import json
import zipfile
from pathlib import Path

import pytest

from fourfold import InputError, labs
from fourfold.labs import folders, gradebook, grader, submissions
from fourfold.labs.exports import Student
from fourfold.labs.lab import find_lab
from fourfold.labs.results import Grade, Mark
from fourfold.plugins.registry import Registry


def answer(body="return 2 * x", top=""):
    return f"from fourfold import Critic\n{top}\nclass Doubler(Critic):\n    def twice(x):\n        {body}\n"


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return Path(path)


@pytest.fixture
def grade(toy_lab, tmp_path):
    return lambda text, **more: labs.grade(write(tmp_path / "my_twice.py", text), plugins=[toy_lab], **more)


def outcomes(grade):
    return [mark.outcome for mark in grade.marks]


def test_a_plugin_lab_is_listed_started_and_given_partial_credit(cli, toy_lab):
    assert "twice     Double a number" in cli("lab", "list", "--plugin", toy_lab).out
    assert cli("lab", "start", "twice", "work", "--plugin", toy_lab).status == 0
    write("work/checks.py", "raise SystemExit")  # the student's own copies count for nothing
    write("work/numpy.py", "raise SystemExit")
    write("work/scenario.yaml", "seed: 99")
    status, out, _ = cli("lab", "grade", "work", "--seed", 7, "--plugin", toy_lab)
    assert status == 1
    assert "2.5 of 4" in out and "Three is not doubled." in out and "seed 7" in out


def test_starting_again_never_overwrites_work(cli):
    assert cli("lab", "start", "lms", "work").status == cli("lab", "start", "lms", "work").status == 0
    write("work/my_lms.py", "mine")
    status, _, err = cli("lab", "start", "lms", "work")
    assert status == 2 and "may be your work" in err
    assert Path("work/my_lms.py").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["start", "lsm", "x"], "Did you mean 'lms'?"),
        (["grade", "nowhere"], "no such file"),
        (["grade", "."], "no lab's work"),
        (["grade", "--all", "."], "no one's work"),
        (["grade", "--all", "nowhere.zip"], "cannot read this zip"),
        (["grade", ".", "--csv", "x.csv"], "Add --all"),
        (["grade", ".", "--lab", "lms", "--hidden", "nowhere"], "no checks here"),
    ],
)
def test_bad_input_is_explained(cli, arguments, message):
    status, _, err = cli("lab", *arguments)
    assert status == 2 and message in err


def test_an_endless_loop_is_a_time_out_and_later_checks_still_count(grade):
    result = grade(answer("while x == 3: print('noise')\n        return 2 * x"))
    assert outcomes(result) == ["passed", "time-out", "passed"]
    assert "line 5" in result.marks[1].hint


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (answer("while True: pass"), ["time-out", "time-out", "skipped"]),
        (answer(top="while True: pass"), ["time-out"] * 3),
        (answer("return __import__('time').sleep(99) if x == 3 else 0"), ["passed", "time-out", "passed"]),
        (answer("return 9 ** 9 ** (x * 3) if x == 3 else 0"), ["passed", "time-out", "passed"]),
        (answer("return __import__('os')._exit(0) if x == 3 else 0"), ["passed", "crashed", "passed"]),
        (answer("return input()"), ["error"] * 3),
        (answer(top="raise SystemExit(0)"), ["error"] * 3),
        (answer("return Doubler.twice(x)"), ["error"] * 3),
    ],
)
def test_code_that_never_returns_earns_nothing_for_that_check(grade, text, expected):
    assert outcomes(grade(text)) == expected


@pytest.mark.slow
def test_code_that_fills_the_memory_is_stopped(grade, monkeypatch):
    monkeypatch.setattr(grader, "MOST_MEMORY", 2**27)
    result = grade(
        answer("while x == 3: kept.append('x' * 2**20)\n        return 0", top="kept = []"), seconds=2
    )
    assert outcomes(result) == ["passed", "crashed", "passed"] and "memory" in result.marks[1].hint


def test_the_graders_own_memory_is_not_held_against_the_student(grade, monkeypatch):
    monkeypatch.setattr(grader, "MOST_MEMORY", 2**28)
    _held = b"x" * 2**29  # on Linux, a child inherits its parent's record of peak memory
    result = grade(answer("__import__('time').sleep(0.3 * (x == 3))\n        return 2 * x"))
    assert outcomes(result) == ["passed"] * 3


def test_gradescope_gets_hidden_checks_but_does_not_show_them(cli, toy_lab):
    write("work/my_twice.py", answer("return x * x if x < 2 else 6"))
    write(
        "hidden/more.py", "def test_ten(work):\n    assert work.module.Doubler.twice(10) == 20, '<b>Ten</b>'"
    )
    options = ["--hidden", "hidden", "--gradescope", "results/results.json", "--plugin", toy_lab]
    assert cli("lab", "grade", "work", *options).status == 1
    results = json.loads(Path("results/results.json").read_text())
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 4
    assert [test["visibility"] for test in results["tests"]] == ["visible"] * 3 + ["after_published"]
    assert results["tests"][-1]["output"] == "<b>Ten</b>" and results["test_output_format"] == "text"


def test_a_class_is_marked_from_a_zip_whatever_was_handed_in(cli, toy_lab, tmp_path):
    files = {
        "week 1/Zoë/lab/my_twice.py": answer(),
        "week 1/=SUM(1)/My_Twice (1).py.txt": answer("return x +").encode("utf-16"),
        "week 1/absent/essay.pdf": "%PDF",
        "__MACOSX/week 1/._absent": "",
    }
    status, out, _ = cli(
        "lab", "grade", "--all", zipped("class.zip", files), "--csv", "marks.csv", "--plugin", toy_lab
    )
    assert status == 0 and len(out.splitlines()) == 3
    rows = list(csv.DictReader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert {row["student"]: (row["score"], row["outcome"]) for row in rows} == {
        "Zoë": ("4", "passed"),
        "'=SUM(1)": ("0", "error"),
        "absent": ("0", "missing"),
    }
    assert "Line 5: SyntaxError" in Path("marks-feedback/_SUM(1).txt").read_text(encoding="utf-8")


def test_misnamed_and_nested_work_is_found(toy_lab, tmp_path):
    lab, folder = find_lab("twice", Registry([toy_lab])), tmp_path / "class"
    cells = [{"cell_type": "code", "source": ["%%writefile my_twice.py\n", answer()]}]
    write(folder / "ann_123_my_twice-1.py", answer())
    write(folder / "bo/my_twice.py", lab.starter)
    write(folder / "bo/final/really final.py", answer())
    write(folder / "cy/lab.ipynb", json.dumps({"cells": cells}))
    write(folder / "di/my_twice.py", answer().replace("\n", "\r\n").encode("utf-8-sig"))
    zipped(folder / "di.zip", {"deep\\er\\solution.py": answer()})
    write(folder / "ed.zip", "not a zip")
    write(folder / "submission_metadata.yml", "")
    students = {one.name: submissions.Submission(one.files) for one in submissions.read_class(folder)}
    assert list(students) == ["ann_123_my_twice-1", "bo", "cy", "di", "di.zip", "ed"]
    assert "cannot read this zip" in students.pop("ed").faults[0]
    assert {work.answer(lab).text for work in students.values()} == {answer()}


def test_a_zip_is_read_within_limits(tmp_path, monkeypatch):
    files = {"../escaped.py": "x", "a/huge.py": "#" * 2**21, "a/fine.py": "xy", "b/": ""}
    path = zipped(tmp_path / "class.zip", files)
    a, b = (submissions.Submission(student.files) for student in submissions.read_class(path))
    assert [code.name for code in a.files] == ["fine.py"] and "huge.py: this is larger" in a.faults[0]
    assert not b.files
    monkeypatch.setattr(submissions, "LARGEST_CLASS", 1)
    with pytest.raises(InputError, match="unpacks to more than"):
        submissions.read_class(path)
    monkeypatch.setattr(folders, "MOST_MEMBERS", 3)
    with pytest.raises(InputError, match="more than 3 files"):
        submissions.read_class(path)


@pytest.mark.parametrize("mine", ["marks.csv", "marks-feedback/ann.txt"])
def test_a_teachers_own_file_is_never_replaced(cli, toy_lab, mine):
    write("class/ann/my_twice.py", answer())
    write(mine, "student,score\nann,7\n")
    status, out, err = cli("lab", "grade", "--all", "class", "--csv", "marks.csv", "--plugin", toy_lab)
    assert status == 2 and "Fourfold did not write it" in err and not out
    assert Path(mine).read_text() == "student,score\nann,7\n"


def test_only_earlier_results_are_replaced(cli, toy_lab):
    for body, score in [("return x", "2.5"), ("return 2 * x", "4")]:
        write("class/ann/my_twice.py", answer(body))
        assert cli("lab", "grade", "--all", "class", "--csv", "class/m.csv", "--plugin", toy_lab).status == 0
        assert Path("class/m.csv").read_text(encoding="utf-8").splitlines()[1].startswith(f"ann,{score},4,")
    for file, status in [("r.json", 0), ("r.json", 0), ("class/ann/my_twice.py", 2)]:
        assert cli("lab", "grade", "class/ann", "--gradescope", file, "--plugin", toy_lab).status == status


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+2", "@A1", "\t=1", "\n=1", "a;=1", "<img src=x>\x1b[2J"])
def test_students_text_stays_text(text, tmp_path):
    grade = Grade("lab", [Mark("check", 0, 1, "error", text)], text)
    (tmp_path / "marks-feedback").mkdir()
    gradebook.write_gradebook([Student(text, {}, text)], [grade], tmp_path / "marks.csv")
    sheet = (tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines()
    cells = [cell for separator in ",;" for row in csv.reader(sheet, delimiter=separator) for cell in row]
    assert len(sheet) == 2 and not any(cell.strip().startswith(tuple("=+-@")) for cell in cells)
    assert "<img" not in grade._repr_html_() and "\x1b" not in str(grade) + "".join(sheet)


def test_each_student_gets_a_feedback_file_of_their_own(tmp_path):
    students = [Student(name, {}) for name in ["Al", "al", "a/l", "a:l", "../al"]]
    files = gradebook.feedback_files(students, tmp_path / "marks.csv")
    assert len({file.name.casefold() for file in files}) == 5
    assert {file.parent for file in files} == {tmp_path / "marks-feedback"}
