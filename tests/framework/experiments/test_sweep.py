"""Sweeps: what they run, what they record, and that it does not matter where they run."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import fourfold as ff
from fourfold.experiments import local, sweep
from fourfold.runs.locking import locked

RATE, FAULT = "agent.learning_element.rate", "agent.learning_element.fault"
COMMAND = ("sweep", "mean.yaml", "--plugin", "probes.py", "--jobs", 1, "--out", "out")
SHORT = {"experience.episodes": 70}


def rows(path="out/results.csv"):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def everything(folder):
    """The results table, and each trial's agent and curve."""
    files = [Path(folder, "results.csv"), *Path(folder).glob("trials/*/*/[ac]*")]
    return {file.relative_to(folder): file.read_bytes() for file in files}


@pytest.fixture
def ran(monkeypatch):
    """The seeds of the trials that run in this process."""
    seeds, run_trial = [], local.run_trial
    monkeypatch.setattr(
        local, "run_trial", lambda job, **rest: seeds.append(job.seed) or run_trial(job, **rest)
    )
    return seeds


def test_each_row_is_the_run_that_it_names(probe, cli):
    status, out, err = cli(
        *COMMAND, "--seeds", 3, "--vary", f"{RATE}=1e-3,0.1", "--vary", "experience.batch=5,9"
    )
    assert status == 0 and "12 of 12 trials" in err and "leads with" in out
    assert len(rows()) == 12 and list(rows()[0])[:5] == ["seed", "status", RATE, "experience.batch", "gap"]
    for row in rows():
        changes = [f"{key}={row[key]}" for key in ("seed", RATE, "experience.batch")]
        assert ff.run("mean.yaml", set=changes, **probe).scores["gap"].value == float(row["gap"])
        assert ff.open_agent(Path("out", row["run"]), with_data=True, **probe).measure("gap").value == float(
            row["gap"]
        )
    assert ff.Scenario.load("out/best.yaml", **probe).agent.learning_element.rate == 0.1


@pytest.mark.parametrize(
    ("section", "arguments", "labels"),
    [
        ("", ["--vary", "agent.learning_element=none,{use: nudge, rate: 0.5}"], ["none", "nudge(rate=0.5)"]),
        ("", ["--vary", f"{RATE}=[0.1, 0.2]"], ["0.1", "0.2"]),
        ("vary: {agent: {learning_element: {rate: [0.1, 0.2]}}}", [], ["0.1", "0.2"]),
        (f"vary: {{{RATE}: [0.1, 0.2]}}", ["--vary", f"{RATE}= 0.3, 0.4,"], ["0.3", "0.4"]),
        (f"vary: {{pace: {{usual: {{}}, fast: {{{RATE}: 0.5}}}}}}", [], ["usual", "fast"]),
    ],
)
def test_ways_to_write_a_variation(probe, cli, section, arguments, labels):
    with Path("mean.yaml").open("a") as file:
        file.write(f"sweep:\n  seeds: 1\n  {section}\n")
    assert cli(*COMMAND, *arguments).status == 0
    assert [list(row.values())[2] for row in rows()] == labels
    assert len({row["gap"] for row in rows()}) == 2


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        (f"{RATE}=0.1,fast", "'fast' is not allowed"),
        ("agent.learning_element.rat=1,2", "Did you mean 'rate'"),
        ("agent.critic=batch-mean,gap", "is of the kind 'measure'"),
        (f"{RATE}=1e-3,0.001", "the same setting"),
        ("task.file=numbers.txt,absent.txt", "there is no file"),
        ("seed=1,2", "--seeds"),
        (f"{RATE}=", "has no values"),
        (RATE, "there is no '='"),
        (f"{RATE}={','.join(map(str, range(10_001)))}", "at most 10,000 settings"),
    ],
    ids=lambda text: text[:40],
)
def test_every_combination_is_checked_before_any_work(probe, cli, vary, message):
    status, _, err = cli(*COMMAND, "--vary", vary)
    assert status == 2 and message in err and not Path("out").exists()


def test_failures_are_recorded_and_retried_on_request(probe, ran):
    changes = SHORT | {"agent.learning_element.marker": "mended"}
    options = {
        "out": "out",
        "seeds": 2,
        "jobs": 1,
        "set": changes,
        "vary": {FAULT: ["raise", "diverge", "none"]},
    }
    found = sweep("mean.yaml", **options, **probe)
    assert [row["status"] for row in rows()] == ["ok", "failed", "ok", "diverged", "ok", "ok"]
    assert "ZeroDivisionError: a bug" in rows()[1]["message"] and rows()[1]["gap"] == ""
    assert found.best.label == "none" and len(found.trouble_table().rows) == 2
    Path("mended").touch()
    ran.clear()
    sweep("mean.yaml", **options, **probe)
    assert not ran
    sweep("mean.yaml", retry=True, **options, **probe)
    assert ran == [1] and [row["status"] for row in rows()] == ["ok", "ok", "ok", "diverged", "ok", "ok"]


def test_a_sweep_given_again_does_only_what_is_missing(probe, ran):
    options = {"jobs": 1, "set": SHORT, **probe}
    sweep("mean.yaml", out="out", seeds=2, vary={RATE: [0.1]}, **options)
    Path("out", rows()[0]["run"], "result.json").write_text("{")
    ran.clear()
    sweep("mean.yaml", out="out", seeds=3, vary={RATE: [0.2, 0.1]}, **options)
    assert sorted(ran) == [0, 0, 1, 2, 2]
    sweep("mean.yaml", out="afresh", seeds=3, vary={RATE: [0.2, 0.1]}, **options)
    assert everything("out") == everything("afresh")


@pytest.mark.parametrize(
    ("file", "added", "message"),
    [
        ("numbers.txt", " 5", "data was"),
        ("probes.py", "# edited", "plugin probes.py was"),
        ("mean.yaml", "start_from: null\nsweep: {vary: {experience.batch: [3]}}", "experience.batch was 7"),
    ],
)
def test_stale_results_are_neither_reused_nor_overwritten(probe, cli, file, added, message):
    cli(*COMMAND, "--seeds", 1)
    before = everything("out")
    Path(file).write_text(Path(file).read_text() + added)
    status, _, err = cli(*COMMAND, "--seeds", 1)
    assert status == 2 and message in err and everything("out") == before


def test_other_folders_are_refused(probe, cli):
    with locked(Path("out")):
        assert "another process" in cli(*COMMAND).err
    Path("out/results.csv").write_text("mine")
    assert "never overwrites" in cli(*COMMAND).err and Path("out/results.csv").read_text() == "mine"


@pytest.mark.parametrize("folds", [None, 3])
def test_on_data_the_test_set_has_no_say_in_the_choice(tmp_path, monkeypatch, folds):
    monkeypatch.chdir(tmp_path)
    texts = [(label, f"{word} item{i}") for i in range(30) for label, word in (("a", "apple"), ("b", "bean"))]
    Path("train.tsv").write_text("".join(f"{label}\t{text}\n" for label, text in texts))
    Path("test.tsv").write_text("b\tapple pie\na\tbean soup\n")  # here, learning nothing is best
    changes = {"task.train": "train.tsv", "task.test": "test.tsv"}
    vary = {"agent.learning_element": ["none", "perceptron"]}
    found = sweep("classify-text", set=changes, vary=vary, seeds=2, folds=folds, out="out", jobs=1)
    assert found.best.label == "perceptron"
    assert len(rows()) == 4 * (folds or 1) and {row["measured_on"] for row in rows()} == {"validation"}
    assert [(row["measured_on"], row["accuracy"]) for row in rows("out/test.csv")] == [("test", "0.0")] * 2
    assert ff.Scenario.load("out/best.yaml").task.validation is None


def test_processes_change_nothing_even_when_one_dies(probe):
    marker = Path("crashed").resolve()
    changes = SHORT | {FAULT: "crash-once", "agent.learning_element.marker": str(marker)}
    options = {"seeds": 4, "vary": {RATE: [0.1, 0.2]}, "set": changes, **probe}
    sweep("mean.yaml", out="two", jobs=2, **options)
    assert marker.exists()
    sweep("mean.yaml", out="one", jobs=1, **options)
    assert everything("one") == everything("two") and len(everything("one")) == 17


@pytest.mark.slow
def test_a_trial_that_always_kills_its_process_is_recorded(probe):
    sweep("mean.yaml", out="out", jobs=2, seeds=8, set=SHORT | {FAULT: "crash"}, **probe)
    assert [row["status"] for row in rows()] == ["ok", "failed", *["ok"] * 6]


def test_components_written_in_python_reach_the_workers(probe):
    class Halve(ff.LearningElement):
        def learn(self, feedback, hypothesis):
            hypothesis.weights += (feedback.target - hypothesis.weights) / 2
            return ff.Lesson()

    vary = {"agent.learning_element": [Halve(), "none"]}
    assert sweep("mean.yaml", vary=vary, set=SHORT, seeds=2, jobs=2, out="out", **probe).best.label == "halve"


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_stopped_sweep_goes_on_and_leaves_no_workers(probe, cli, name, status):
    arguments = [*map(str, COMMAND), "--seeds", "20", "--set", "agent.performance_element.seconds=0.001"]
    process = subprocess.Popen(
        [sys.executable, "-m", "fourfold", *arguments, "--jobs", "2"], stderr=subprocess.PIPE
    )
    while process.poll() is None and not any(Path("out").glob("trials/*/*/result.json")):
        time.sleep(0.01)
    process.send_signal(getattr(signal, name))
    _, err = process.communicate(timeout=60)  # workers share the pipe, so they have all gone
    assert process.returncode == status and b"Traceback" not in err
    assert name == "SIGKILL" or (0 < len(rows()) < 20 and b"Warning" not in err)
    assert cli(*arguments).status == 0 and [row["status"] for row in rows()] == ["ok"] * 20


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, each a process of its own on loopback."""
    distributed = pytest.importorskip("distributed")
    home = tmp_path / "elsewhere"
    home.mkdir()
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    common += ["--scheduler-file", "scheduler.json"]
    worker = ["worker", "--nthreads", "1", "--no-nanny", "--local-directory", "."]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *role, *common], cwd=home, stderr=subprocess.DEVNULL)
        for role in (["scheduler", "--port", "0"], worker, worker)
    ]
    try:
        with distributed.Client(scheduler_file=home / "scheduler.json", timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
        yield json.loads((home / "scheduler.json").read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_dask_needs_no_shared_disk_and_survives_a_killed_worker(probe, cluster):
    address, workers = cluster
    ff.run("mean.yaml", set=SHORT, out="saved", **probe)
    changes = SHORT | {"start_from": "saved", "agent.performance_element.seconds": 0.005}
    options = {"seeds": 10, "vary": {FAULT: ["none", "raise"]}, "set": changes, **probe}
    sweep("mean.yaml", out="here", jobs=1, **options)

    def sabotage(done, total):
        if done == 1:  # from now on, only the workers' copies exist
            shutil.rmtree("saved")
            Path("numbers.txt").unlink()
            Path("probes.py").unlink()
        if done == 6:
            workers[0].kill()

    sweep("mean.yaml", out="there", scheduler=address, watch=sabotage, **options)
    assert workers[0].poll() is not None
    assert everything("here") == everything("there")
    game = {"seeds": 2, "set": {"experience.episodes": 128, "measures.vs_material": None}}
    for out, where in (("one", {"jobs": 1}), ("two", {"jobs": 2}), ("dask", {"scheduler": address})):
        sweep("checkers-lms", out=out, **game, **where)
    assert everything("one") == everything("two") == everything("dask")


NOTEBOOK = """
import fourfold as ff
from fourfold_learners import LMS
SCALE = {}
class Scaled(LMS):
    def learn(self, feedback, hypothesis):
        lesson = super().learn(feedback, hypothesis)
        hypothesis.weights[:] = [row * SCALE for row in hypothesis.weights]
        return lesson
"""


def test_a_notebooks_class_is_varied_and_is_not_mistaken_for_its_earlier_self(tmp_path):
    def values(cell):
        exec(cell, notebook := {"__name__": "__main__"})
        changes = {"agent.learning_element": notebook["Scaled"], "experience.episodes": 800}
        vary = {"agent.learning_element.rate": np.array([0.01, 0.1])}
        found = sweep("grid-4x3", seeds=1, set=changes, vary=vary, out=tmp_path / "out", jobs=1)
        assert [one.options["agent.learning_element.rate"] for one in found.settings] == [0.01, 0.1]
        return [(trial.folder, trial.scores["value"].value) for one in found.settings for trial in one.trials]

    assert values(NOTEBOOK.format(1)) == values("# moved down\n" + NOTEBOOK.format(1))
    with pytest.raises(ff.InputError, match="another sweep, in which class Scaled"):
        values(NOTEBOOK.format(0))
