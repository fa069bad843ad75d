"""The files that a run reads, and their hashes."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from fourfold.runs.learned_agent import LearnedAgent
from fourfold.runs.saved_agent import AGENT
from fourfold.support.errors import InputError


def input_hashes(run: LearnedAgent) -> dict[str, str]:
    """The hashes of the task's data, and of whatever else the scenario names, such as another saved run."""
    files = list(run.task.files)
    for key, paths in run.scenario.paths().items():
        if not (key.startswith("task.") and run.task.files):
            files += paths
    return hashes(files)


def hashes(files: Iterable[Path]) -> dict[str, str]:
    """The SHA-256 of each data file. A folder has one, over its files' names and contents."""
    return {str(path): _hash(path) for path in files}


def files_in(path: Path) -> list[Path]:
    """The files that a path stands for. Of a run folder, only the agent counts."""
    if (path / AGENT).is_file():
        return [path / AGENT, path / "scenario.yaml"]
    return sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]


def _hash(path: Path) -> str:
    if path.is_dir():
        listing = [(file.relative_to(path).as_posix(), _hash(file)) for file in files_in(path)]
        return hashlib.sha256(json.dumps(listing).encode()).hexdigest()
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"cannot read this file: {error.strerror}", "Check the path.", file=path) from None
