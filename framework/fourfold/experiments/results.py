"""Finished trials, read back from run folders and sweep folders. Reading them needs no plugin."""

import csv
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from fourfold.experiments.statistics import Scores, SharedData
from fourfold.model.measure import Score
from fourfold.model.rows import Floats
from fourfold.runs.archive import damaged
from fourfold.runs.folder import SWEEP, RunFolder, read_json
from fourfold.scenario.differences import flatten
from fourfold.scenario.read import plain_value, read_yaml
from fourfold.support.errors import InputError

FAILURE = "failure.json"  # stands in for result.json in a trial that did not finish
INCIDENTAL = (
    "format",
    "plugins",
    "name",
    "description",
    "seed",
)  # runs that differ only in these are one setting
NO_SCORE = Score(math.nan, math.nan, math.nan, 0)


@dataclass(frozen=True, slots=True)
class Trial:
    """One setting on one seed and, in cross-validation, one fold."""

    folder: Path
    seed: int
    fold: int | None
    status: str  # ok, diverged or failed
    error: str
    episodes: int
    steps: int
    scores: dict[str, Score]
    lower_is_better: list[str]
    test_sampling: str | None = None  # the task's. Release 0.1.0 did not record it

    def curve(self) -> dict[str, Floats]:
        """The columns of its curve.csv. What was not measured is not a number."""
        path = RunFolder(self.folder).curve
        try:
            with path.open(encoding="utf-8", newline="") as file:
                names, *rows = csv.reader(file)
            table = np.array([[cell or "nan" for cell in row] for row in rows], float).reshape(-1, len(names))
            columns = dict(zip(names, table.T, strict=True))
            return columns | {x: columns[x] for x in ("episodes", "steps")}
        except (OSError, ValueError, KeyError, csv.Error) as error:
            raise damaged(path, error) from error


@dataclass
class Setting:
    """A scenario, apart from its seed, with its trials."""

    label: str
    options: dict[str, Any]  # the scenario, by dotted key
    values: dict[str, str] = field(default_factory=dict)  # of the keys that a sweep varied
    trials: list[Trial] = field(default_factory=list)
    missing: int = 0  # how many planned trials have not run

    @property
    def finished(self) -> list[Trial]:
        """The trials that neither failed nor diverged."""
        return [trial for trial in self.trials if trial.status == "ok"]

    def scores(self, measure: str) -> Scores:
        """The score on each seed that gave one. A seed's folds are averaged, and must all be there."""
        return trial_scores(self, measure, [trial.scores.get(measure, NO_SCORE) for trial in self.trials])


def trial_scores(setting: Setting, measure: str, scores: list[Score]) -> Scores:
    """A score for each of a setting's trials, gathered by seed."""
    by_trial = {(one.seed, one.fold): score for one, score in zip(setting.trials, scores, strict=True)}
    lower_is_better = any(measure in trial.lower_is_better for trial in setting.trials)
    return Scores(by_trial, _shared_data(setting), lower_is_better)


def _shared_data(setting: Setting) -> SharedData:
    folds, validation, fraction, train, test = (
        setting.options.get(f"task.{key}")
        for key in ("folds", "validation", "test_fraction", "train", "test")
    )
    held_out = 1 / folds if folds else validation or fraction or 0.0
    sampling = next((trial.test_sampling for trial in setting.trials if trial.test_sampling), None)
    if sampling == "fresh" and "data" in setting.options:  # no seed can draw new items from a file
        sampling = None
    if sampling is None and (folds or validation or train or test):  # the options tell
        sampling = "fixed" if test and not (folds or validation) else "resplit"
    if sampling is None:  # a task's own data may be split in either way, so allow for both
        return SharedData(held_out, fixed_test=bool(held_out))
    return SharedData(held_out if sampling == "resplit" else 0.0, fixed_test=sampling == "fixed")


def unfinished(setting: Setting) -> str:
    """Such as "diverged on 2 of 8 seeds", or nothing if every trial that has run finished."""
    stopped = [trial for trial in setting.trials if trial.status != "ok"]
    how = " or ".join(sorted({trial.status for trial in stopped}))
    some, every = (len({trial.seed for trial in trials}) for trials in (stopped, setting.trials))
    return f"{how} on {some} of {every} seeds" if stopped else ""


def read_trial(folder: Path, fold: int | None = None) -> Trial | None:
    """The trial or run in a folder, or None if it has not ended."""
    path = next((file for file in (RunFolder(folder).result, folder / FAILURE) if file.exists()), None)
    if path is None:
        return None
    result = read_json(path)
    try:
        scores = {name: _score(found) for name, found in result["measures"].items()}
        outcome = result.get("status", "ok"), result.get("error", ""), result["episodes"], result["steps"]
        about = result.get("lower_is_better", []), result.get("test_sampling")
        return Trial(folder, int(result["seed"]), fold, *outcome, scores, *about)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise damaged(path, error) from error


def _score(found: dict[str, Any]) -> Score:
    value, low, high = (
        math.nan if found[end] is None else float(found[end]) for end in ("value", "low", "high")
    )
    return Score(value, low, high, int(found["n"]))


def read_run(path: Path) -> Setting:
    """A run, as a setting with one trial."""
    folder = RunFolder(path)
    folder.check_is_run()
    if (trial := read_trial(path)) is None:
        raise InputError("this run did not finish", f"Try: fourfold resume {path}", file=path)
    if not isinstance(described := read_yaml(folder.scenario).plain(), dict):
        raise damaged(folder.scenario, "it holds no scenario")
    data = (folder.finished() or {}).get("data", {})
    return Setting(path.resolve().name, setting_options(described, data), {}, [trial])


def setting_options(described: dict[str, Any], data: dict[str, str]) -> dict[str, Any]:
    """What identifies a setting: its scenario by dotted key, and the start of each input's hash."""
    options = flatten({key: part for key, part in described.items() if key not in INCIDENTAL})
    return options | ({"data": " ".join(digest[:12] for digest in data.values())} if data else {})


def read_settings(sweep: Path, part: str = "settings", *, with_trials: bool = True) -> list[Setting]:
    """A sweep's settings, with the trials that have ended. The part "tested" holds the chosen setting."""
    try:
        planned = read_json(sweep / SWEEP, part)[part]
        planned = planned if with_trials else [plan | {"trials": {}} for plan in planned]
        labels = short_labels([one["values"] for one in planned]) if part == "settings" else ["test"]
        return [_read_setting(sweep, label, plan) for label, plan in zip(labels, planned, strict=False)]
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise damaged(sweep / SWEEP, error) from error


def _read_setting(sweep: Path, label: str, plan: dict[str, Any]) -> Setting:
    folds = plan["trials"]
    trials = [trial for name, fold in folds.items() if (trial := read_trial(sweep / name, fold))]
    return Setting(label, dict(plan["options"]), dict(plan["values"]), trials, len(folds) - len(trials))


def short_labels(values: list[dict[str, str]]) -> list[str]:
    """A name for each combination of values, such as "td, rate=0.1". If two are alike, all get numbers."""

    def short(key: str, value: str) -> str:
        return value if isinstance(plain_value(value), str) else f"{key.rpartition('.')[2]}={value}"

    labels = [", ".join(short(*pair) for pair in one.items()) for one in values]
    if len(set(labels)) < len(labels):
        labels = [f"{number}: {label}" for number, label in enumerate(labels, 1)]
    return labels
