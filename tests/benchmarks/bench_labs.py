"""Time the marking of a class: python tests/benchmarks/bench_labs.py [STUDENTS] [LAB...]

Of every 20 students, one loops for ever, one crashes Python, one has a syntax error, two hand in the starter,
and the rest are right, some under another file name. The peer is the least that any grader must spend when it
gives each student a process of their own: starting Python and importing numpy and numba.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from pathlib import Path

import fourfold_labs

SOLUTIONS = Path(__file__).parents[1] / "labs" / "solutions"
CLASS = 200
LOOP = """
def _spin(self, *arguments):
    while True:
        pass

_answer = next(thing for name, thing in globals().items() if name.startswith("My"))
for _name in ("learn", "assess", "describe", "propose", "program"):
    setattr(_answer, _name, _spin)
"""


def hand_in(lab, students, path):
    right = (SOLUTIONS / f"{lab}.py").read_text(encoding="utf-8")
    starter = (Path(fourfold_labs.__file__).parent / lab / "starter.py").read_text(encoding="utf-8")
    kinds = [right + LOOP, f"{right}\nimport os; os._exit(1)", f"{right}\ndef (", starter, starter] + [
        right
    ] * 15
    with zipfile.ZipFile(path, "w") as archive:
        for student in range(students):
            name = "final version.py.txt" if student % 7 == 6 else f"my_{lab}.py"
            archive.writestr(f"student {student}/{name}", f"{kinds[student % 20]}\n# student {student}\n")


def timed(*command):
    """Processor seconds, children included (Windows does not count those), and seconds by the clock."""
    before, started = os.times(), time.perf_counter()
    subprocess.run([sys.executable, *map(str, command)], check=True, capture_output=True)
    return sum(os.times()[2:4]) - sum(before[2:4]), time.perf_counter() - started


def main(students=CLASS, *labs):
    students, least = int(students), timed("-c", "import numpy, numba")[0]
    for lab in labs or fourfold_labs.LABS:
        with tempfile.TemporaryDirectory() as folder:
            work, marks = Path(folder, "class.zip"), Path(folder, "marks.csv")
            hand_in(lab, students, work)
            cpu, wall = timed("-m", "fourfold", "lab", "grade", "--all", work, "--csv", marks)
            rows = csv.DictReader(marks.read_text(encoding="utf-8-sig").splitlines())
            outcomes, each = dict(Counter(row["outcome"] for row in rows)), cpu / students
            print(f"{lab}, {students} students: {cpu:.0f} s CPU, {wall:.0f} s by the clock. {outcomes}")
            print(f"  {each:.2f} s each, which is {each / least:.1f} times a bare process", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
