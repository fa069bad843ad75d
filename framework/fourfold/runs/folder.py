"""The run folder: what it holds, and how it is claimed, written and opened."""

import dataclasses
import itertools
import json
import math
import os
import platform
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fourfold.model.experience import Clock
from fourfold.model.task import History
from fourfold.plugins.registry import Plugins
from fourfold.runs.archive import damaged, is_archive, load_archive, save_archive
from fourfold.runs.history import read_history
from fourfold.runs.inputs import hashes
from fourfold.runs.learned_agent import LearnedAgent
from fourfold.runs.locking import is_free, locked
from fourfold.runs.run import Run
from fourfold.runs.saved_agent import AGENT, CHECKPOINT, read_agent
from fourfold.scenario.build import describe
from fourfold.scenario.merge import Changes
from fourfold.scenario.scenario import FORMAT, Scenario, other_format
from fourfold.support import ownership
from fourfold.support.errors import InputError, RunError
from fourfold.support.files import is_attached, read_text, unwritable, write_bytes, write_text

SWEEP = "sweep.json"  # marks a folder of trials

# The libraries that can bear on a result, by module. A run records those that it imported.
LIBRARIES = {
    "numpy": "numpy",
    "numba": "numba",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
    "pandas": "pandas",
}


class RunFolder:
    """The files of one run."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.scenario = self.path / "scenario.yaml"
        self.result = self.path / "result.json"
        self.curve = self.path / "curve.csv"
        self.events = self.path / "events.jsonl"
        self.agent = self.path / AGENT
        self.report = self.path / "report.html"
        self.checkpoint = self.path / CHECKPOINT
        self.before_short_batch = self.path / "checkpoint-whole-batches.npz"  # what a longer run goes on from

    @contextmanager
    def claimed(self, run: Run, data: dict[str, str]) -> Iterator[None]:
        """Hold a new or empty folder for a run. A new one can be resumed from the moment that it appears."""
        is_new = not self.path.exists()
        if is_new:
            draft = RunFolder(self.path.with_name(f".{self.path.name}.{os.getpid()}.part"))
            try:
                draft.path.mkdir(parents=True, exist_ok=True)
                draft._begin(run, data)
                draft.path.rename(self.path)  # of two runs that race for the folder, one fails here
            except OSError as error:
                self.check_free()
                raise unwritable(self.path, error) from None
            finally:
                shutil.rmtree(draft.path, ignore_errors=True)
        with locked(self.path):
            if not is_new:
                self.check_free()
                self._begin(run, data)
            yield

    def _begin(self, run: Run, data: dict[str, str]) -> None:
        for file in filter(is_attached, run.task.files):
            write_bytes(self.path / file.name, file.read_bytes())
        write_text(self.scenario, run.scenario.to_yaml(in_run_folder=True))
        self.save_checkpoint(run, data)

    def check_free(self) -> None:
        """Insist that a run here would overwrite nothing."""
        if not is_free(self.path):
            remedy = (
                "A run never overwrites: choose another --out, or finish a run there with `fourfold resume`."
            )
            raise InputError("this is not a new or empty folder", remedy, file=self.path)

    @staticmethod
    def next_path(scenario: Scenario) -> Path:
        """The first of runs/NAME, runs/NAME-2... that is free."""
        return next(path for path in numbered_paths(scenario.name) if not path.exists())

    def check_is_run(self) -> None:
        """Insist that a run began here."""
        if (self.path / SWEEP).is_file():
            remedy = "Give one of its trials or, to finish it, give the same `fourfold sweep` command again."
            raise InputError("this is a sweep, not a run", remedy, file=self.path)
        if not self.scenario.is_file():
            cause = (
                "this is not a run folder: it has no scenario.yaml"
                if self.path.exists()
                else "there is no such folder"
            )
            raise InputError(cause, "Give a folder that `fourfold run` wrote.", file=self.path)

    def check_resumable(self) -> None:
        """Insist that Fourfold made this folder. A scenario.yaml proves nothing: users have their own."""
        self.check_is_run()
        began = is_archive(self.checkpoint) or ownership.has_mark(self.events, ownership.EVENTS)
        if (
            not began
            and not ownership.has_mark(self.result, ownership.JSON)
            and not self._only_has_scenario()
        ):
            cause = "this is not a run folder: it has no checkpoint"
            raise InputError(cause, f"To start a run: fourfold run {self.scenario}", file=self.path)

    def check_replaceable(self) -> None:
        """Insist that no file of the user's has been put where the run is about to write."""
        ownership.check_replaceable(self.curve, ownership.CURVE)
        ownership.check_replaceable(self.report, ownership.PAGE)
        ownership.check_replaceable(self.events, ownership.EVENTS)
        if not self.finished() and not is_archive(self.agent):  # a finished run's is ours, even if damaged
            ownership.check_replaceable(self.agent)

    def _only_has_scenario(self) -> bool:
        """Whether this may be a run that was killed between writing its first two files."""
        names = [file.name for file in self.path.iterdir() if not file.name.startswith(".")]
        return names == [self.scenario.name] and ownership.has_mark(self.scenario, ownership.SCENARIO)

    def read_scenario(self, changes: Changes = (), plugins: Plugins = ()) -> Scenario:
        """The scenario that this folder ran."""
        self.check_is_run()
        return Scenario.load(self.scenario, set=changes, plugins=plugins)

    def finished(self) -> dict[str, Any] | None:
        """The content of result.json, which is written last, if it is there."""
        return read_json(self.result, "episodes", "steps", "measures") if self.result.exists() else None

    def holds_all_of(self, run: Run) -> bool:
        """Whether this run has already finished here, and no file has been lost since."""
        result = self.finished()
        if not result or result.get("experience") != run.scenario.experience.options():
            return False
        files = (self.agent, self.curve, self.report)
        return all(file.is_file() for file in files) and bool(load_archive(self.agent))

    def save_checkpoint(self, run: Run, data: dict[str, str], path: Path | None = None) -> None:
        """Save all that `resume` needs, and all that it checks. A run that has not begun has no state."""
        about = {
            "scenario": run.scenario.to_yaml(in_run_folder=True),
            "written": read_text(self.scenario),
            "data": data,
            "code": code_versions(run.scenario),
        }
        save_archive(path or self.checkpoint, about | {"run": run.checkpoint() if run.clock.cycles else {}})

    def rewind(self) -> None:
        """Make the state before the short batch the checkpoint."""
        try:
            self.before_short_batch.replace(self.checkpoint)
        except OSError as error:
            remedy = "Close the program that has the file open."
            raise RunError(f"cannot write {self.checkpoint}: {error.strerror}. {remedy}") from error

    def save_result(self, run: Run, data: dict[str, str]) -> None:
        """Write the agent, the curve, the scenario as it was run and, last of all, result.json."""
        write_bytes(self.agent, run.file_content())
        write_text(self.curve, run.curve.to_csv(list(run.scenario.measures)))
        write_text(self.scenario, run.scenario.to_yaml(in_run_folder=True))
        write_text(self.result, result_text(run, data))


def numbered_paths(name: str) -> Iterator[Path]:
    """runs/NAME, runs/NAME-2..."""
    name = file_name(name) or "run"
    return (Path("runs", name if number == 1 else f"{name}-{number}") for number in itertools.count(1))


def file_name(text: str) -> str:
    """A user's text, made safe as the name of a file."""
    return re.sub(r"[^\w-]+", "-", text)[:80].strip("-")


def open_agent(
    run: str | Path,
    *,
    set: Changes = (),
    plugins: Plugins = (),
    threads: int | None = None,
    with_data: bool = False,
) -> LearnedAgent:
    """The agent that a run learned. To be measured, and not only asked, it needs its task's data."""
    scenario = RunFolder(run).read_scenario(set, plugins).replace(start_from=None)
    saved = read_agent(Path(run), scenario)
    history = History(**saved.get("history", {"complete": False}))
    if with_data:
        history = dataclasses.replace(read_history(Path(run), saved, scenario), will_train=False)
        scenario.check_files(but=history.changed_files)  # the task may not need those
    clock = Clock(**saved["learned"]["clock"])
    agent = LearnedAgent(
        scenario, threads=threads, saved=saved, clock=clock, with_data=with_data, history=history
    )
    if not with_data and "history" not in saved:
        agent.recall_history = partial(read_history, Path(run), saved, scenario)
    return agent


def result_text(run: Run, data: dict[str, str]) -> str:
    """The content of result.json."""
    return to_json(run.result() | {"packages": _versions(run.scenario), "data": data}) + "\n"


def read_json(path: Path, *keys: str) -> dict[str, Any]:
    """One of Fourfold's own JSON files, which must have these keys."""
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        if content["format"] == FORMAT:
            return content | {key: content[key] for key in keys}
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise damaged(path, error) from error
    raise other_format(content["format"], file=path)


def to_json(value: Any) -> str:
    """Strict JSON, in which a number that is not finite is null."""

    def finite(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: finite(inner) for key, inner in part.items()}
        if isinstance(part, list):
            return [finite(inner) for inner in part]
        return None if isinstance(part, float) and not math.isfinite(part) else part

    return json.dumps(finite(describe(value)), indent=2)


def code_versions(scenario: Scenario) -> dict[str, str]:
    """The version of each library in use, and the hash of each loose plugin."""
    loose = {
        Path(file).name: digest
        for file, digest in hashes(filter(Path.exists, scenario.registry.files)).items()
    }
    return _versions(scenario) | loose


def _versions(scenario: Scenario) -> dict[str, str]:
    packages = scenario.registry.packages
    names = {"fourfold", *(packages[plugin] for plugin in scenario.plugins() if plugin in packages)}
    names |= {name for module, name in LIBRARIES.items() if module in sys.modules}
    names |= {name for _, part in scenario.components() for name in part.libraries}
    return {"python": platform.python_version(), **{name: _version(name) for name in sorted(names)}}


_version = cache(version)
