"""What release 0.1.0 stored still opens, and gives that release's results. See format-1/README.md."""

import csv
import json
import shutil
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest

import fourfold as ff
from fourfold.experiments import compare, sweep

STORED = Path(__file__).with_name("format-1")
EXPECTED = {file.stem: json.loads(file.read_bytes()) for file in sorted(STORED.glob("expected/*.json"))}
FINISHED = [name for name in EXPECTED if "stored" in EXPECTED[name]]
SCIKIT_LEARN = "1.9."  # the version that fitted the stored estimators
SHORT = {"experience.batch": 16}
SWEEPS = {
    "grid": {
        "set": SHORT | {"experience.episodes": 64, "measures.return.episodes": 20},
        "vary": {"agent.critic": ["q-learning", "sarsa"]},
    },
    "text": {
        "set": SHORT | {"experience.passes": 2, "task.train": str(STORED / "data" / "notes.tsv")},
        "vary": {"agent.learning_element": ["perceptron", "logistic"]},
    },
}


@pytest.fixture
def folder(name, tmp_path):
    """A copy of the stored run."""
    if name.startswith("gymnasium"):
        pytest.importorskip("gymnasium")
    return shutil.copytree(STORED / "runs" / name, tmp_path / "old")


def moved(name):
    """The settings that say where the run's data files are now."""
    return {key: str(STORED / "data" / file) for key, file in EXPECTED[name]["files"].items()}


def is_exact(name):
    """Another version of scikit-learn may grow other trees from the same rows and seed."""
    return "forest" not in name or version("scikit-learn").startswith(SCIKIT_LEARN)


def check_answers(name, folder, expected):
    if not EXPECTED[name]["questions"]:
        return
    answers = ff.open_agent(folder).predict(EXPECTED[name]["questions"])
    if EXPECTED[name]["files"].get("task.train") == "prices.csv":
        tolerance = 1e-6 if is_exact(name) else 0.2
        assert list(map(float, answers)) == pytest.approx(list(map(float, expected)), rel=tolerance)
    elif is_exact(name):
        assert answers == expected
    else:
        assert np.mean(np.array(answers) == np.array(expected)) > 0.5


def check_scores(name, scores, expected):
    values = {measure: score.value for measure, score in scores.items()}
    assert values == pytest.approx(expected, rel=1e-6 if is_exact(name) else 0.3)


def check_finished(name, run):
    expected = EXPECTED[name]["resumed"]
    assert (run.clock.episodes, run.clock.steps) == (expected["episodes"], expected["steps"])
    check_scores(name, run.scores, expected["scores"])
    for file in STORED.glob(f"expected/{name}.npz"):
        with np.load(file) as arrays:
            for attribute, array in arrays.items():
                np.testing.assert_allclose(getattr(run.hypothesis, attribute), array, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("name", FINISHED)
def test_an_agent_answers_without_its_data_and_scores_as_it_did(name, folder):
    expected = EXPECTED[name]["stored"]
    check_answers(name, folder, expected["answers"])
    check_scores(name, ff.open_agent(folder, with_data=True, set=moved(name)).evaluate(), expected["scores"])


@pytest.mark.parametrize("name", EXPECTED)
def test_a_run_is_finished_or_extended_as_the_release_did_it(name, folder):
    check_finished(name, ff.resume(folder, set=moved(name) | EXPECTED[name]["extension"]))
    check_answers(name, folder, EXPECTED[name]["resumed"]["answers"])


@pytest.mark.parametrize("name", EXPECTED)
def test_a_stored_scenario_means_what_it_did(name, folder):
    check_finished(name, ff.run(folder / "scenario.yaml", set=moved(name) | EXPECTED[name]["extension"]))


@pytest.mark.parametrize("name", ["checkers", "text-passive-aggressive", "table-network", "table-rules"])
def test_a_new_run_starts_from_a_stored_agent(name, folder):
    idle = {"start_from": str(folder), "agent.learning_element": "none"}
    run = ff.run(folder / "scenario.yaml", set=moved(name) | idle)
    check_scores(name, run.scores, EXPECTED[name]["stored"]["scores"])


@pytest.mark.parametrize("name", ["checkers"])
def test_a_stored_run_is_compared_with_a_new_one(cli, folder):
    ff.run(folder / "scenario.yaml", seed=1, out="new")
    assert "vs_random" in cli("compare", folder, "new", "--rounds", 0).out


def results(folder, measure):
    """Each trial's score, by its folder."""
    with (folder / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["run"]: float(row[measure]) for row in csv.DictReader(file)}


def trial_files(folder):
    return {file: (file.stat().st_mtime_ns, file.read_bytes()) for file in folder.glob("trials/*/*/*")}


@pytest.mark.parametrize(("kind", "measure"), [("grid", "return"), ("text", "accuracy")])
def test_a_sweep_is_compared(kind, measure, tmp_path):
    folder = shutil.copytree(STORED / "sweeps" / kind, tmp_path / "old")
    found = [trial.scores[measure].value for setting in compare(folder).settings for trial in setting.trials]
    assert found == pytest.approx(list(results(STORED / "sweeps" / kind, measure).values()))


@pytest.mark.parametrize(
    ("kind", "scenario", "measure"), [("grid", "grid-4x3", "return"), ("text", "classify-text", "accuracy")]
)
def test_a_sweep_gains_a_seed_without_running_its_trials_again(kind, scenario, measure, tmp_path):
    folder = shutil.copytree(STORED / "sweeps" / kind, tmp_path / "old")
    files, before = trial_files(folder), results(folder, measure)
    sweep(scenario, seeds=3, out=folder, jobs=1, **SWEEPS[kind])
    after = results(folder, measure)
    assert len(after) == 6 and before.items() <= after.items()
    assert files.items() <= trial_files(folder).items()
