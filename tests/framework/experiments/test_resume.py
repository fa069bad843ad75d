"""A run that is stopped in any way goes on to the same end, or is refused with the cause."""

import errno
import itertools
import json
import multiprocessing
import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import fourfold as ff
from fourfold.runs import record
from fourfold.runs.archive import INDEX
from fourfold.runs.locking import locked

posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals")
PLUGIN = ("--plugin", "probes.py")


class Killed(BaseException):
    """Stands for kill -9: nothing in Fourfold catches it."""


def outcome(folder, *names):
    return [Path(folder, name).read_bytes() for name in names or ("agent.npz", "curve.csv")]


def contents(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir() if file.name != ".lock"}


def stop_at(cycle):
    def watch(run):
        if run.clock.cycles == cycle:
            signal.raise_signal(signal.SIGINT)

    return watch


@pytest.fixture
def whole(probe):
    ff.run("mean.yaml", out="whole", **probe)
    return outcome("whole")


@pytest.fixture
def stopped(probe):
    with pytest.raises(KeyboardInterrupt, match="fourfold resume run"):
        ff.run("mean.yaml", out="run", watch=stop_at(50), **probe)
    return Path("run")


def test_ctrl_c_saves_the_cycle_and_resume_does_only_the_rest(stopped, whole, probe):
    cycles = []
    ff.resume(stopped, watch=lambda run: cycles.append(run.clock.cycles), **probe)
    assert cycles == list(range(51, 144))
    assert outcome(stopped) == whole


def fail_at_write(patch, number, error):
    """Make one replacement of a file fail, and give the paths that were tried."""
    tried, replace = [], Path.replace

    def failing(self, target):
        tried.append(target)
        if len(tried) == number:
            raise error
        return replace(self, target)

    patch.setattr(Path, "replace", failing)
    return tried


@pytest.mark.parametrize("error", [Killed(), OSError(errno.ENOSPC, "No space left on device")])
@pytest.mark.parametrize("is_new", [True, False])
def test_a_stop_at_each_write_from_first_to_last(whole, probe, monkeypatch, error, is_new):
    for number in itertools.count(1):
        out = Path(f"run-{number}")
        if not is_new:
            out.mkdir()
        with monkeypatch.context() as patch:
            tried = fail_at_write(patch, number, error)
            try:
                ff.run("mean.yaml", out=out, **probe)
                break
            except (Killed, ff.RunError) as stop:
                assert isinstance(stop, Killed) or "No space left" in str(stop)
        if (out / "scenario.yaml").exists():
            ff.resume(out, **probe)
        else:
            assert not (is_new and out.exists())
            ff.run("mean.yaml", out=out, **probe)
        assert outcome(out) == whole
    assert len(tried) >= 8 and tried[-1].name == "result.json"


def test_a_stop_at_each_write_of_an_extension(whole, probe, monkeypatch):
    longer = {"experience.episodes": 1500}
    ff.run("mean.yaml", out="longer", set=longer, **probe)
    for number in itertools.count(1):
        out = shutil.copytree("whole", f"run-{number}")
        with monkeypatch.context() as patch:
            fail_at_write(patch, number, Killed())
            try:
                ff.resume(out, set=longer, **probe)
                break
            except Killed:
                assert Path(out, "result.json").exists()
        ff.resume(out, set=longer if number == 1 else (), **probe)  # once begun, it is remembered
        assert outcome(out, "agent.npz", "scenario.yaml") == outcome("longer", "agent.npz", "scenario.yaml")
        assert json.loads(Path(out, "result.json").read_text())["episodes"] == 1500
    assert number > 6


@pytest.mark.parametrize("first", [3, 700, 1000])
@pytest.mark.parametrize("by_hand", [False, True])
def test_an_extended_run_is_what_its_scenario_says(probe, first, by_hand):
    ff.run("mean.yaml", out="run", set={"experience.episodes": first}, **probe)
    scenario = Path("run/scenario.yaml")
    if by_hand:
        scenario.write_text(scenario.read_text().replace(f"episodes: {first}", "episodes: 1200"))
    ff.resume("run", set={} if by_hand else {"experience.episodes": 1200}, **probe)
    assert ff.run(scenario, out="again", **probe).clock.episodes == 1200
    assert outcome("run", "agent.npz") == outcome("again", "agent.npz")


def test_resuming_a_finished_run_changes_nothing(whole, probe):
    before = contents("whole")
    assert ff.resume("whole", **probe).clock.episodes == 1000
    assert contents("whole") == before


def test_an_unfinished_run_can_be_shortened_but_not_into_its_past(stopped, probe):
    with pytest.raises(ff.InputError, match="already had 350 episodes"):
        ff.resume(stopped, set={"experience.episodes": 300}, **probe)
    shorter = {"experience.episodes": 400}
    resumed, unbroken = ff.resume(stopped, set=shorter, **probe), ff.run("mean.yaml", set=shorter, **probe)
    assert resumed.hypothesis.weights == unbroken.hypothesis.weights


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("agent.learning_element.rate=0.5", "began with 0.01"),
        ("experience.batch=8", "began with 7"),
        ("seed=1", "began with 0"),
        ("experience.episodes=500", "already had"),
        ("experience.steps=999999", "allow no more"),
    ],
)
def test_other_changes_are_refused(whole, cli, change, message):
    before = contents("whole")
    status, _, err = cli("resume", "whole", "--set", change, *PLUGIN)
    assert status == 2 and message in err
    assert contents("whole") == before


def test_an_edited_scenario_is_refused_at_its_line(stopped, probe):
    scenario = stopped / "scenario.yaml"
    scenario.write_text(scenario.read_text().replace("rate: 0.01", "rate: 0.02"))
    with pytest.raises(ff.InputError, match=r"line \d+: agent.learning_element.rate: .* began with 0.01"):
        ff.resume(stopped, **probe)


def test_changed_data_is_refused_and_moved_data_is_not(stopped, whole, probe):
    shutil.copy("numbers.txt", "moved.txt")
    Path("numbers.txt").write_text("not even numbers")
    with pytest.raises(ff.InputError, match=r"numbers.txt: the data has changed"):
        ff.resume(stopped, **probe)
    Path("other.txt").write_text("1 2 3")
    with pytest.raises(ff.InputError, match="the data has changed"):
        ff.resume(stopped, set={"task.file": "other.txt"}, **probe)
    ff.resume(stopped, set={"task.file": "moved.txt"}, **probe)
    assert outcome(stopped) == whole
    assert "moved.txt" in (stopped / "scenario.yaml").read_text()


def test_a_damaged_checkpoint_is_refused_or_does_no_harm(stopped, whole, probe):
    sound, chance, refusals = (stopped / "checkpoint.npz").read_bytes(), random.Random(0), 0
    for number in range(60):
        damaged, at = bytearray(sound), chance.randrange(len(sound))
        damaged[at:] = b"" if number % 6 == 0 else bytes([sound[at] ^ 0xFF]) + sound[at + 1 :]
        copy = shutil.copytree(stopped, f"copy-{number}")
        Path(copy, "checkpoint.npz").write_bytes(damaged)
        try:
            ff.resume(copy, **probe)
            assert outcome(copy) == whole
        except ff.InputError as error:
            refusals += "damaged" in str(error)
    assert refusals > 30


def test_missing_foreign_and_newer_files_are_refused(stopped, whole, cli):
    def refusal(folder=stopped):
        status, _, err = cli("resume", folder, *PLUGIN)
        assert status == 2
        return err

    checkpoint = stopped / "checkpoint.npz"
    shutil.copy("whole/agent.npz", checkpoint)
    assert "holds no checkpoint" in refusal()
    np.savez(checkpoint, **{INDEX: np.frombuffer(b'{"format": 2}', np.uint8)})
    assert "format 2" in refusal()
    checkpoint.unlink()
    assert "missing or damaged" in refusal()
    Path("whole/result.json").write_text('{"format": 2}')
    assert "format 2" in refusal("whole")
    assert "no such folder" in refusal("nowhere") and not Path("nowhere").exists()


def test_a_torn_event_is_dropped(stopped, probe):
    with (stopped / "events.jsonl").open("a") as file:
        file.write('{"event": "meas')
    ff.resume(stopped, **probe)
    events = [json.loads(line)["event"] for line in (stopped / "events.jsonl").read_text().splitlines()]
    assert [event for event in events if event not in ("measured", "checkpoint")] == [
        "started", "interrupted", "resumed", "finished",
    ]  # fmt: skip


def test_a_checkpoint_that_cannot_be_replaced_does_not_stop_the_run(whole, probe, monkeypatch):
    monkeypatch.setattr(record, "CHECKPOINT_SECONDS", 0)
    fail_at_write(monkeypatch, 3, PermissionError(errno.EACCES, "Access is denied"))
    ff.run("mean.yaml", out="run", **probe)
    assert outcome("run") == whole
    assert "checkpoint skipped" in Path("run/events.jsonl").read_text()


def test_a_held_folder_is_refused(stopped, cli):
    with locked(stopped):
        status, _, err = cli("resume", stopped, *PLUGIN)
    assert status == 2 and "another process" in err


PAUSE = """
import sys
import fourfold

@fourfold.hook
def fourfold_observe(run, message):
    if run.clock.cycles == 50 and not sys.stdin.closed:
        print("paused", flush=True)
        with sys.stdin:
            sys.stdin.read()
"""


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_real_signal(probe, cli, name, status):
    """The run pauses in one cycle until its input is closed, so that is where the signal arrives."""
    Path("pause.py").write_text(PAUSE)
    command = [sys.executable, "-m", "fourfold", "run", "mean.yaml", "--out", "run", "--plugin", "pause.py"]
    with subprocess.Popen([*command, *PLUGIN], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"paused\n"
        second = cli("resume", "run", *PLUGIN)
        process.send_signal(getattr(signal, name))
        process.communicate()
    assert "another process" in second.err and process.returncode == status
    resumed = ff.resume("run", **probe)
    assert resumed.hypothesis.weights == ff.run("mean.yaml", **probe).hypothesis.weights


def test_a_new_scenario_starts_from_a_saved_agent(whole, probe):
    learned = ff.open_agent("whole", **probe).hypothesis.weights
    changes = {"start_from": "whole", "agent.learning_element.rate": 0.0}
    started = ff.run("mean.yaml", set=changes, out="next", **probe)
    assert started.hypothesis.weights == learned != 0
    with pytest.raises(ff.InputError, match=r"hypothesis.start: .* another hypothesis"):
        ff.run("mean.yaml", set=changes | {"hypothesis.start": 1}, **probe)
    shutil.rmtree("whole")
    assert ff.open_agent("next", with_data=True, **probe).evaluate() == started.scores


def run_until_killed(name, changes, out, writes, last):
    """Count the run's writes to disk, and die by kill -9 just before write number `last`.

    Only a write changes what a kill leaves behind, so these moments stand for all others.
    """

    def on_call(frame, event, function):
        is_write = event == "c_call" and (function is os.replace or function.__name__ in ("write", "flush"))
        if is_write and out.exists() and not (out / "result.json").exists():
            writes.value += 1
            if writes.value == last:
                signal.raise_signal(signal.SIGKILL)

    record.time = SimpleNamespace(monotonic=itertools.count().__next__)  # checkpoints fall on fixed cycles
    sys.setprofile(on_call)
    ff.run(name, set=changes, out=out, threads=1)


@posix
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("name", ["checkers-lms", "cart-pole", "spam"])
def test_twenty_kills_at_random_moments(name, tmp_path, shared):
    changes = {
        "checkers-lms": {"experience.episodes": 3000, "measures.vs_material": None},
        "cart-pole": {"experience.steps": 12000, "measures.return.episodes": 5},
        "spam": {},
    }[name]
    if name == "spam":
        shared("sms-spam")

    def attempt(out, last):
        writes = multiprocessing.RawValue("i", 0)
        arguments = (name, changes, out, writes, last)
        process = multiprocessing.get_context("fork").Process(target=run_until_killed, args=arguments)
        process.start()
        process.join()
        assert process.exitcode == (-signal.SIGKILL if last else 0)
        return writes.value

    ff.run(name, set=changes, out=tmp_path / "whole", threads=1)
    total = attempt(tmp_path / "counted", last=None)
    for last in (1, *random.Random(0).sample(range(2, total), 18), total):
        attempt(out := tmp_path / f"run-{last}", last)
        ff.resume(out, threads=1)
        assert outcome(out) == outcome(tmp_path / "whole")
