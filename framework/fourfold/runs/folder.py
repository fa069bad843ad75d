"""The run folder: what it holds, and how it is claimed, written and opened."""

import hashlib
import itertools
import json
import math
import platform
import re
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from fourfold.errors import InputError
from fourfold.experience import Clock
from fourfold.files import write_text
from fourfold.runs.archive import load_archive, save_archive
from fourfold.runs.run import Run
from fourfold.scenario.build import describe
from fourfold.scenario.merge import Changes
from fourfold.scenario.scenario import Plugins, Scenario
from fourfold.scenario.wire import LearnedAgent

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
        self.agent = self.path / "agent.npz"
        self.report = self.path / "report.html"
        self.checkpoint = self.path / "checkpoint.npz"

    @classmethod
    def claim(cls, path: str | Path, scenario: Scenario) -> Self:
        """Start a run in a new or empty folder."""
        folder, text = cls(path), scenario.to_yaml()
        folder.check_free()
        try:
            folder.path.mkdir(parents=True, exist_ok=True)
            folder.events.touch(exist_ok=False)  # of two runs that race for the folder, one fails here
        except OSError as error:
            raise InputError(
                f"cannot make this folder: {error.strerror}", "Choose another --out.", file=path
            ) from None
        write_text(folder.scenario, text)
        return folder

    def check_free(self) -> None:
        """Insist that a run here would overwrite nothing."""
        if self.path.is_file() or (self.path.is_dir() and any(self.path.iterdir())):
            remedy = (
                "A run never overwrites: choose another --out, or finish a run there with `fourfold resume`."
            )
            raise InputError("this is not a new or empty folder", remedy, file=self.path)

    @staticmethod
    def next_path(scenario: Scenario) -> Path:
        """The first of runs/NAME, runs/NAME-2... that is free."""
        name = re.sub(r"[^\w-]+", "-", scenario.name)[:80].strip("-") or "run"
        paths = (Path("runs", name if number == 1 else f"{name}-{number}") for number in itertools.count(1))
        return next(path for path in paths if not path.exists())

    def read_scenario(self, changes: Changes = (), plugins: Plugins = ()) -> Scenario:
        """The scenario that this folder ran."""
        if not self.scenario.is_file():
            cause = (
                "this is not a run folder: it has no scenario.yaml"
                if self.path.exists()
                else "there is no such folder"
            )
            raise InputError(cause, "Give a folder that `fourfold run` wrote.", file=self.path)
        return Scenario.load(self.scenario, set=changes, plugins=plugins)

    def save_checkpoint(self, run: Run, data: dict[str, str]) -> None:
        """Save all that `resume` needs."""
        save_archive(self.checkpoint, run.checkpoint() | {"data": data})

    def save_agent(self, run: Run) -> None:
        """Save the hypothesis, and what the task needs to put it to use."""
        shape = {"task": run.task.name, "hypothesis": describe(run.hypothesis), "clock": vars(run.clock)}
        save_archive(self.agent, run.states("task", "hypothesis") | {"learned": shape})

    def save_result(self, run: Run, data: dict[str, str]) -> None:
        """Write curve.csv and, last of all, result.json: a folder that has it is finished."""
        write_text(self.curve, run.curve.to_csv(list(run.scenario.measures)))
        write_text(
            self.result, to_json(run.result() | {"packages": _versions(run.scenario), "data": data}) + "\n"
        )


def open_agent(
    run: str | Path,
    *,
    set: Changes = (),
    plugins: Plugins = (),
    threads: int | None = None,
    with_data: bool = False,
) -> LearnedAgent:
    """The agent that a run learned. To be measured, and not only asked, it needs its task's data."""
    folder = RunFolder(run)
    scenario = folder.read_scenario(set, plugins)
    if not folder.agent.exists():
        raise InputError(
            "this run did not finish, so it has no agent", f"Try: fourfold resume {run}", file=run
        )
    saved = load_archive(folder.agent)
    learned = saved.get("learned", {})
    for key, now in (("task", scenario.task.name), ("hypothesis", describe(scenario.hypothesis))):
        if not _holds(now, learned.get(key)):
            with scenario.placing_errors():
                raise InputError(
                    f"the saved agent learned with another {key}", "Leave it as it was.", key=key
                )
    if with_data:
        scenario.check_files()
    return LearnedAgent(
        scenario, threads=threads, saved=saved, clock=Clock(**learned["clock"]), with_data=with_data
    )


def _holds(now: Any, then: Any) -> bool:
    """Whether a description is as it was, apart from options that a later release has added."""
    if isinstance(now, dict):
        then = then if isinstance(then, dict) else {"use": then}
        return all(_holds(now.get(key), value) for key, value in then.items())
    return bool(now == then)


def hashes(files: Iterable[Path]) -> dict[str, str]:
    """The SHA-256 of each data file. A folder has one, over its files' names and contents."""
    found = {}
    for path in files:
        if path.is_dir():
            inside = hashes(sorted(file for file in path.rglob("*") if file.is_file()))
            listing = [(Path(file).relative_to(path).as_posix(), digest) for file, digest in inside.items()]
            found[str(path)] = hashlib.sha256(json.dumps(listing).encode()).hexdigest()
        else:
            with path.open("rb") as file:
                found[str(path)] = hashlib.file_digest(file, "sha256").hexdigest()
    return found


def to_json(value: Any) -> str:
    """Strict JSON, in which a number that is not finite is null."""

    def finite(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: finite(inner) for key, inner in part.items()}
        if isinstance(part, list):
            return [finite(inner) for inner in part]
        return None if isinstance(part, float) and not math.isfinite(part) else part

    return json.dumps(finite(describe(value)), indent=2)


def _versions(scenario: Scenario) -> dict[str, str]:
    packages = scenario.registry.packages
    names = {"fourfold", *(packages[plugin] for plugin in scenario.plugins() if plugin in packages)}
    names |= {name for module, name in LIBRARIES.items() if module in sys.modules}
    names |= {name for _, part in scenario.components() for name in part.libraries}
    return {"python": platform.python_version(), **{name: version(name) for name in sorted(names)}}
