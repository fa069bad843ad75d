"""One trial, wherever it runs. It gets plain data and gives back the bytes of its files."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from fourfold.components.component import Component
from fourfold.experiments.results import FAILURE
from fourfold.plugins.registry import Registry
from fourfold.runs.curve import Curve
from fourfold.runs.folder import RunFolder, result_text, to_json
from fourfold.runs.inputs import input_hashes
from fourfold.runs.run import Run
from fourfold.scenario.merge import as_node
from fourfold.scenario.scenario import FORMAT, Scenario
from fourfold.support.errors import Diverged, FourfoldError, RunError

Files = dict[str, bytes]  # by name. The last one says how the trial ended
NAMES = RunFolder("")  # gives the names of a run's files
_wiring = threading.Lock()  # a Dask worker runs trials in threads, and wiring imports and compiles


@dataclass(frozen=True)
class Job:
    """A trial to be run."""

    scenario: dict[str, Any]  # as `describe` gives it
    seed: int
    data: dict[str, str] | None  # the hashes that its inputs must have, if they could be read
    plugins: tuple[tuple[str, str], ...]  # the loose files, each with its hash
    classes: tuple[type[Component], ...]  # the components that a notebook or script defined
    paths: tuple[str, ...]  # every file and folder that it names or reads

    def failure(self, status: str, error: str, run: Run | None = None) -> Files:
        """The files of a trial that did not finish, with its curve as far as it came."""
        record = {"format": FORMAT, "seed": self.seed, "status": status, "error": error, "measures": {}}
        record |= {"episodes": run.clock.episodes if run else 0, "steps": run.clock.steps if run else 0}
        curve = (run.curve if run else Curve()).to_csv(list(self.scenario["measures"]))
        return {NAMES.curve.name: curve.encode(), FAILURE: to_json(record).encode()}


def run_trial(job: Job, moved: Mapping[str, str] | None = None, registry: Registry | None = None) -> Files:
    """Train and measure on one thread. `moved` maps each of the job's paths to its copy on this machine."""
    run, moved = None, moved or {}
    try:
        with _wiring:
            plugins = tuple((moved.get(file, file), digest) for file, digest in job.plugins)
            node = as_node(_relocated(job.scenario, moved) | {"seed": job.seed}, "the scenario")
            run = Run(Scenario.from_node(node, registry or _registry(plugins, job.classes)), threads=1)
            run.set_up_measures()
        data = input_hashes(run) if job.data is None else job.data
        if job.data and list(input_hashes(run).values()) != list(job.data.values()):
            raise RunError("this trial's data is not the data that the sweep began with")
        return _result_files(job, run.train(), data)
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, FourfoldError) else f"{type(error).__name__}: {error}"
        for original, copy in moved.items():
            cause = cause.replace(copy, original)
        return job.failure("diverged" if isinstance(error, Diverged) else "failed", cause, run)


def _result_files(job: Job, run: Run, data: dict[str, str]) -> Files:
    return {
        NAMES.agent.name: run.file_content(),
        NAMES.curve.name: run.curve.to_csv(list(run.scenario.measures)).encode(),
        NAMES.result.name: result_text(run, data).encode(),
    }


@lru_cache(maxsize=8)
def _registry(plugins: tuple[tuple[str, str], ...], classes: tuple[type[Component], ...]) -> Registry:
    """A worker loads the plugins once, and again only if a file's hash changes."""
    return Registry([*(Path(file) for file, _ in plugins), *classes])


def _relocated(described: Any, moved: Mapping[str, str]) -> Any:
    if isinstance(described, dict):
        return {key: _relocated(part, moved) for key, part in described.items()}
    if isinstance(described, list):
        return [_relocated(part, moved) for part in described]
    return moved.get(described, described) if isinstance(described, str) else described
