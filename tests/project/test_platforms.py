"""What Windows and macOS do differently, brought about on any system."""

import errno
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fourfold as ff

TOY = Path(__file__).parents[1] / "framework" / "toy"
SPAWNING = """
import multiprocessing
import fourfold
from fourfold.experiments import sweep

def distance(seed):
    return fourfold.run("toy.yaml", seed=seed, plugins=["toy.py"]).scores["distance"]

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    with multiprocessing.Pool(2) as pool:
        print([score.value for score in pool.map(distance, range(2))])
        try:
            pool.apply(fourfold.run, ["checkers-lms"], {"set": ["seed=x", "task=y"]})
        except fourfold.InputError as error:
            print(len(error.each()))
    trials = sweep("toy.yaml", seeds=2, jobs=2, out="sweep", plugins=["toy.py"]).settings[0].trials
    print([trial.scores["distance"].value for trial in trials])
"""


@pytest.fixture
def folder(cli, tmp_path, monkeypatch):
    """A working folder with spaces and accents in its name, that holds the toy plugin."""
    path = tmp_path / "Zoë's travaux dirigés"
    path.mkdir()
    for suffix in (".py", ".yaml"):
        shutil.copy(TOY.with_suffix(suffix), path)
    monkeypatch.chdir(path)
    return path


@pytest.fixture
def held_open(monkeypatch):
    """The names of files that cannot be replaced, as on Windows when a spreadsheet has one open."""
    names, replace = set(), Path.replace

    def refusing(self, target):
        if Path(target).name in names:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", refusing)
    return names


@pytest.mark.slow
def test_spawned_processes_give_the_same_results(folder):
    Path("script.py").write_text(SPAWNING, encoding="utf-8")
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=True)
    expected = [ff.run("toy.yaml", seed=seed, plugins=["toy.py"]).scores["distance"].value for seed in (0, 1)]
    assert list(map(json.loads, done.stdout.splitlines())) == [expected, 2, expected]


class Console(io.TextIOWrapper):
    def __init__(self):
        super().__init__(io.BytesIO(), encoding="cp1252")

    def isatty(self):
        return True

    def shown(self):
        self.flush()
        return self.buffer.getvalue().decode("cp1252")


def test_a_cp1252_console_shows_what_it_can(cli, monkeypatch):
    out, err = Console(), Console()
    monkeypatch.setattr(sys, "stdout", out)
    monkeypatch.setattr(sys, "stderr", err)
    short = ["--set", "experience.episodes=64", "--set", "name=λ é"]
    assert cli("run", "checkers-lms", *short, "--out", "λ").status == 0
    assert "\\u03bb é: 64 episodes" in out.shown()
    assert cli("play", "λ", stdin="hint\n11-15\nwhy\n").status == 0
    for command in (["list"], ["run", "--help"], ["sweep", "grid-4x3", "--seeds", "2", "--jobs", "1"]):
        assert cli(*command).status == 0
    assert cli("run", "λ.yaml").status == 2 and "\\u03bb.yaml" in err.shown()
    ff.explain("checkers-lms").show()
    assert "w_i \\u2190 w_i + rate × t_i × error" in out.shown()


@pytest.mark.slow
def test_no_file_is_read_or_written_in_the_systems_own_encoding(folder):
    python = [
        sys.executable,
        "-X",
        "warn_default_encoding",
        "-W",
        "always::EncodingWarning",
        "-m",
        "fourfold",
    ]
    for command in (
        ["run", "toy.yaml", "--set", "description=λ é", "--out", "run"],
        ["resume", "run", "--set", "experience.passes=21"],
        ["sweep", "toy.yaml", "--seeds", "2", "--jobs", "1", "--out", "sweep"],
        ["new", "critic", "mine"],
        ["lab", "start", "lms", "lab"],
    ):
        done = subprocess.run([*python, *command, "--plugin", "toy.py"], capture_output=True, check=True)
        places = [
            line.partition(b".py:")[0] for line in done.stderr.splitlines() if b"EncodingWarning" in line
        ]
        assert not [
            place for place in places if os.fsencode(f"{os.sep}fourfold") in place.rpartition(b"site-")[2]
        ]
    assert "λ é" in Path("run/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["report.html", "curve.csv", "agent.npz", "result.json"])
def test_a_run_file_that_is_held_open_costs_no_work(cli, folder, held_open, name):
    longer = ["--set", "experience.passes=40", "--plugin", "toy.py"]
    assert cli("run", "toy.yaml", *longer, "--out", "whole").status == 0
    assert cli("run", "toy.yaml", "--plugin", "toy.py", "--out", "run").status == 0
    before = Path("run", name).read_bytes()
    held_open.add(name)
    status, _, err = cli("resume", "run", *longer)
    assert status == 1 and name in err and "close the program" in err and "fourfold resume run" in err
    assert Path("run", name).read_bytes() == before and not list(Path("run").glob("*.part"))
    held_open.clear()
    assert cli("resume", "run", "--plugin", "toy.py").status == 0
    assert Path("run/agent.npz").read_bytes() == Path("whole/agent.npz").read_bytes()


def test_a_sweep_keeps_its_trials_while_its_results_are_held_open(cli, folder, held_open):
    command = ["sweep", "toy.yaml", "--seeds", "3", "--jobs", "1", "--out", "sweep", "--plugin", "toy.py"]
    held_open.add("results.csv")
    status, _, err = cli(*command)
    assert status == 1 and "results.csv" in err and "close the program" in err
    written = {file: file.stat().st_mtime_ns for file in Path("sweep").glob("trials/*/*/result.json")}
    held_open.clear()
    assert cli(*command).status == 0 and len(Path("sweep/results.csv").read_bytes().splitlines()) == 4
    assert len(written) == 3 and all(file.stat().st_mtime_ns == time for file, time in written.items())


def test_marks_that_are_held_open_are_noticed_before_grading(cli, held_open):
    assert cli("lab", "start", "lms", "class/ann").status == 0
    earlier = "\N{BYTE ORDER MARK}student,score,max_score,outcome,file,a check,feedback\n".encode()
    Path("marks.csv").write_bytes(earlier)
    held_open.add("marks.csv")
    status, out, err = cli("lab", "grade", "--all", "class", "--csv", "marks.csv")
    assert status == 1 and "close the program" in err and not out
    assert Path("marks.csv").read_bytes() == earlier
