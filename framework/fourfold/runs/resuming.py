"""Taking a run up again, once it is sure that the run will still be what its scenario says."""

import math
from pathlib import Path

from fourfold.components.component import State
from fourfold.display.terminal import remark
from fourfold.model.experience import Experience
from fourfold.plugins.registry import Plugins
from fourfold.runs.archive import damaged, load_archive
from fourfold.runs.folder import RunFolder, code_versions
from fourfold.runs.inputs import hashes, input_hashes
from fourfold.runs.run import Run
from fourfold.scenario.build import describe
from fourfold.scenario.differences import differences, flatten, value_text
from fourfold.scenario.merge import Changes
from fourfold.scenario.scenario import Scenario
from fourfold.support.errors import InputError, RunError, raise_all
from fourfold.support.files import read_text

LIMITS = ("episodes", "steps", "passes")
MAY_CHANGE = {"name", "description", *(f"experience.{limit}" for limit in LIMITS)}


def reopen(folder: RunFolder, changes: Changes, plugins: Plugins, threads: int | None) -> Run:
    """The run at its checkpoint. Its scenario may have new limits, and its files may have moved."""
    scenario = folder.read_scenario(changes, plugins)
    if not folder.checkpoint.exists() and not folder.events.exists() and not folder.result.exists():
        if read_text(folder.scenario) != folder.read_scenario((), scenario.registry).to_yaml():
            cause = "this is not a run folder: it has no checkpoint"
            raise InputError(cause, f"To start a run: fourfold run {folder.scenario}", file=folder.path)
        return Run(scenario, threads=threads, folder=folder.path)  # it was stopped before it began
    saved = _read_checkpoint(folder.checkpoint)
    if saved["written"] == read_text(folder.scenario) != saved["scenario"]:  # an extension is under way
        scenario = Scenario.from_yaml(
            saved["scenario"], set=changes, plugins=scenario.registry, file=folder.scenario
        )
    before = Scenario.from_yaml(saved["scenario"], plugins=scenario.registry, file=folder.scenario)
    _check_unchanged(before, scenario, folder)
    if before.paths() == scenario.paths():  # before reading the data, which may no longer make sense
        present = [Path(file) for file in saved["data"] if Path(file).exists()]
        _check_data({str(file): saved["data"][str(file)] for file in present}, hashes(present), folder)
    new_limits = describe(before.experience) != describe(scenario.experience)
    rewind = new_limits and folder.before_short_batch.exists()
    state = (_read_checkpoint(folder.before_short_batch) if rewind else saved)["run"]
    try:
        run = Run(scenario, threads=threads, folder=folder.path, checkpoint=state)
    except (KeyError, TypeError, RunError) as error:
        cause = f"this checkpoint does not fit the installed plugins ({error})"
        raise InputError(cause, "Install those that the run began with.", file=folder.checkpoint) from error
    _check_data(saved["data"], input_hashes(run), folder)
    then, now = saved.get("code", {}), code_versions(scenario)
    if changed := [name for name in now if then.get(name, now[name]) != now[name]]:
        remark(f"Changed since the checkpoint: {', '.join(changed)}. That can change the result.")
    if new_limits:
        _check_limits(before.experience.in_episodes(run.task.size), run, folder)
    if rewind:
        folder.rewind()
    return run


def _read_checkpoint(path: Path) -> State:
    saved = load_archive(path)
    kinds = {"scenario": str, "written": str, "data": dict, "run": dict}
    if not all(isinstance(saved.get(key), kind) for key, kind in kinds.items()):
        raise damaged(path, "it holds no checkpoint")
    return saved


def _check_unchanged(before: Scenario, now: Scenario, folder: RunFolder) -> None:
    files = before.paths().keys() & now.paths().keys()  # they may have moved
    changed = differences([flatten(describe(before)), flatten(describe(now))])
    refused = [key for key in changed if key not in MAY_CHANGE | files]
    remedy = "A run can only be made longer. Put it back, or start a new run, perhaps with 'start_from'."
    faults = []
    for key in refused:
        if key.rpartition(".")[0] not in refused:  # a new component has new options too
            cause = f"the run in {folder.path} began with {value_text(changed[key][0])} here"
            faults.append(InputError(cause, remedy, key=tuple(key.split("."))))
    with now.placing_errors():
        raise_all(faults)


def _check_data(then: dict[str, str], now: dict[str, str], folder: RunFolder) -> None:
    if list(then.values()) != list(now.values()):
        file = next((file for file, digest in now.items() if digest not in then.values()), folder.path)
        raise InputError(
            "the data has changed since this run began", "Restore it, or start a new run.", file=file
        )


def _check_limits(before: Experience, run: Run, folder: RunFolder) -> None:
    """Insist that an unbroken run with the new limits would have come this way, and would go further."""
    now, clock = run.experience, run.clock
    needed = {"episodes": clock.episodes + int(now.batch), "steps": clock.steps + 1}
    for limit, least in needed.items():
        if _limit(now, limit) < min(least, _limit(before, limit)):
            cause = f"this run has already had {getattr(clock, limit):,} {limit}"
            raise InputError(cause, f"Give at least {least:,}, or start a new run.", file=folder.path)
    if result := folder.finished():
        for limit in needed:
            if _limit(now, limit) <= result[limit]:
                cause = f"this run has finished with {result[limit]:,} {limit}, and its limits allow no more"
                given = {name: getattr(run.scenario.experience, name) for name in LIMITS}
                limits = ", ".join(f"experience.{name}={at}" for name, at in given.items() if at is not None)
                raise InputError(cause, f"It ends at the first of these: {limits}.", file=folder.path)


def _limit(experience: Experience, name: str) -> float:
    limit: int | None = getattr(experience, name)
    return math.inf if limit is None else limit
