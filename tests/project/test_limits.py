"""Input past a stated limit is refused, by a process that has little memory and time to do it in."""

import gzip
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")]
CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (768 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from fourfold.cli import main
main()
"""
BASE = "extends: checkers-lms\n"
MANY = str(list(range(1, 999)))
SCENARIOS = {
    "larger than the limit": BASE + "# padding\n" * 30_000,
    "nested more than": BASE + "seed: " + "[" * 200_000,
    "aliases expanded": "a0: &a0 x\n"
    + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]\n" for i in range(99)),
    "over 20,000 values": BASE + "description: [" + "x," * 100_000 + "]",
    "a batch holds at most": BASE + "experience: {batch: 1e12}",
    "at most 10,000 settings": BASE + "sweep: {vary: {experience: {batch: &n " + MANY + ", steps: *n}}}",
}


@pytest.fixture
def capped(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        done = subprocess.run(
            [sys.executable, "-c", CAPPED, *arguments], capture_output=True, text=True, env=env
        )
        assert "Traceback" not in done.stderr
        return done.returncode, done.stderr

    return call


@pytest.mark.parametrize("cause", SCENARIOS)
def test_a_scenario_past_a_limit_is_refused(capped, cause):
    Path("mine.yaml").write_text(SCENARIOS[cause])
    status, err = capped("validate", "mine.yaml")
    assert status == 2 and cause in err


def test_a_scenario_just_within_the_limits_is_read(capped):
    Path("0.yaml").write_text(BASE + "# padding\n" * 26_000)
    for number in range(30):
        Path(f"{number + 1}.yaml").write_text(f"extends: {number}.yaml\nseed: {number}")
    assert capped("validate", "30.yaml") == (0, "")


def test_a_small_file_that_unpacks_to_a_huge_scenario_is_refused(capped):
    Path("mine.yaml.gz").write_bytes(gzip.compress(b" " * 2**24) * 1000)
    status, err = capped("validate", "mine.yaml.gz")
    assert status == 2 and "larger than the limit" in err


@pytest.mark.parametrize(
    ("scenario", "key", "name"),
    [
        ("classify-table", "task.train", "huge.csv"),
        ("classify-text", "task.train", "huge.tsv"),
        ("pos-tagging", "task.train", "huge.conllu"),
        ("parsing", "task.train", "huge.mrg"),
    ],
)
def test_a_huge_data_file_is_refused_unread(capped, scenario, key, name):
    with Path(name).open("wb") as file:
        file.truncate(2**31)
    status, err = capped("run", scenario, "--set", f"{key}={name}")
    assert status == 2 and "larger than the limit" in err and not Path("runs").exists()


WORD = "{}\tword\t_\tNOUN\tNN\t_\t0\t_\t_\t_\n"
FILES = {
    "columns": ("classify-table", lambda: ("a," * 200_000 + "b\n") * 3),
    "the limit is 1,000": ("classify-text", lambda: "".join(f"c{n}\tsome words {n}\n" for n in range(2000))),
    "10,000": ("pos-tagging", lambda: "".join(map(WORD.format, range(1, 20_000)))),
    "400": ("parsing", lambda: "(S " * 100_000 + "(NN a)" + ")" * 100_000),
    "1,000": ("parsing", lambda: "(S " + "(NN a) " * 5000 + ")"),
    "100 deep": ("checkers-from-games", lambda: "1. 11-15 " + "(9-13 " * 100_000 + ")" * 100_000 + " *"),
}


@pytest.mark.parametrize("limit", FILES)
def test_a_data_file_past_a_limit_of_its_format_is_refused(capped, limit):
    scenario, text = FILES[limit]
    Path("mine.txt").write_text(text())
    status, err = capped("run", scenario, "--set", "task.train=mine.txt")
    assert status == 2 and limit in err


def test_a_map_past_its_limit_is_refused(capped):
    Path("mine.yaml").write_text("extends: grid-4x3\ntask:\n  map: |\n    S+\n" + "    ..\n" * 20_000)
    status, err = capped("run", "mine.yaml")
    assert status == 2 and "200" in err


def test_a_saved_agent_that_claims_a_huge_array_is_refused(capped):
    assert capped("run", "grid-4x3", "--set", "experience.episodes=1", "--out", "run")[0] == 0
    header = b"{'descr': '|u1', 'fortran_order': False, 'shape': (100000000000,)}\n"
    with zipfile.ZipFile("run/agent.npz", "w") as archive:
        archive.writestr("index.npy", b"\x93NUMPY\x01\x00" + len(header).to_bytes(2, "little") + header)
    status, err = capped("evaluate", "run")
    assert status == 2 and "damaged" in err


def test_running_out_of_memory_is_a_message(capped):
    status, err = capped("run", "checkers-lms", "--set", "experience={episodes: 9e6, batch: 9e6}")
    assert status == 1 and "MemoryError" in err
