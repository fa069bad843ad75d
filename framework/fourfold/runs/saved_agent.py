"""agent.npz: the hypothesis, and what the task needs to put it to use."""

import dataclasses
import io
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from fourfold.components.component import State
from fourfold.components.wiring import wire
from fourfold.display.terminal import remark
from fourfold.model.experience import Clock
from fourfold.runs.archive import damaged, is_archive, load_archive, save_archive, write_archive
from fourfold.runs.locking import is_free
from fourfold.scenario.build import describe
from fourfold.scenario.differences import ABSENT, flatten, value_text
from fourfold.scenario.scenario import Scenario
from fourfold.support import ownership
from fourfold.support.errors import FourfoldError, InputError, RunError
from fourfold.support.files import is_attached, make_folder, write_bytes, write_text

AGENT = "agent.npz"
CHECKPOINT = "checkpoint.npz"
LEARNER = "learner.npz"  # the last states of the agent's four parts, where no checkpoint has them
PART_STATES = "part states"  # in a saved agent, once it is read: a function that reads those states


def agent_file(scenario: Scenario, states: State, clock: Clock) -> bytes:
    """The bytes of agent.npz, once new copies of the task and the hypothesis have been restored from them."""
    task, hypothesis, file = scenario.task, scenario.hypothesis, io.BytesIO()
    learned = {"task": task.name, "hypothesis": describe(hypothesis), "clock": vars(clock)}
    write_archive(file, states | {"learned": learned})
    saved = load_archive(Path(AGENT), file)
    if place := _place_of_nan(saved):
        raise RunError(f"the agent cannot be saved: its {place} holds NaN, so it would give no answers")
    try:
        if saved["task"]:
            wire(task.replace(), task.context, saved)
        context = dataclasses.replace(hypothesis.context, task=task.view("critic"))
        wire(hypothesis.replace(), context, saved)
    except FourfoldError as error:
        raise RunError(f"the agent cannot be saved, since it could not be opened again: {error}") from error
    return file.getvalue()


def _place_of_nan(saved: State) -> str | None:
    """Where the hypothesis has a NaN, if it has one. Tasks and features may mark missing values so."""
    models = [key for key in saved if key.startswith("hypothesis") and "features" not in key.split(".")]
    return next(
        (f"{key}.{name}" for key in models for name in saved[key] if _has_nan(saved[key][name])), None
    )


def _has_nan(value: object) -> bool:
    if isinstance(value, dict | list | tuple):
        return any(map(_has_nan, value.values() if isinstance(value, dict) else value))
    is_float = isinstance(value, float) or (isinstance(value, np.ndarray) and value.dtype.kind == "f")
    return is_float and bool(np.isnan(np.asarray(value)).any())


def save_learner(folder: Path, states: State, clock: Clock) -> None:
    """Write the states of the agent's four parts, laid out as in a checkpoint."""
    if not is_archive(folder / LEARNER):
        ownership.check_replaceable(folder / LEARNER)
    save_archive(folder / LEARNER, {"run": {"states": states, "clock": vars(clock)}})


def save_agent(folder: Path, scenario: Scenario, agent: bytes, parts: State, clock: Clock) -> None:
    """Write an agent on its own, in a new folder or over one that this function wrote."""
    is_ours = is_archive(folder / LEARNER) and ownership.has_mark(
        folder / "scenario.yaml", ownership.SCENARIO
    )
    is_run = any((folder / name).exists() for name in (CHECKPOINT, "result.json"))
    if not is_free(folder) and (is_run or not is_ours):
        remedy = (
            "Give a new folder, or one that `save` wrote. A run keeps the agent that its report is about."
        )
        raise InputError("this folder holds other files", remedy, file=folder)
    text = scenario.replace(start_from=None).to_yaml(in_run_folder=True)
    make_folder(folder)
    save_learner(folder, parts, clock)
    write_text(folder / "scenario.yaml", text)
    write_bytes(folder / AGENT, agent)
    for file in (file for files in scenario.paths().values() for file in files):
        if is_attached(file) and file.exists():
            write_bytes(folder / file.name, file.read_bytes())


def _part_states(run: Path, episodes: int) -> State:
    """The latest states of the agent's four parts. The user may have deleted the files that hold them."""
    found = []
    for name in (LEARNER, CHECKPOINT):
        with suppress(InputError, KeyError, TypeError):
            saved = load_archive(run / name)["run"]
            if (behind := episodes - saved["clock"]["episodes"]) >= 0:
                found.append((behind, saved["states"]))
    behind, states = min(found, key=lambda one: one[0], default=(0, {}))
    if behind:
        remark(f"What the learning element kept lacks the last {behind:,} episodes of {run}.")
    return {key: state for key, state in states.items() if key.startswith("agent.")}


def read_agent(run: Path, scenario: Scenario) -> State:
    """A run's saved agent, which must have learned this scenario's task with this scenario's hypothesis."""
    if not (run / AGENT).exists():
        if not (run / "scenario.yaml").exists():
            raise InputError("this is not a run folder", "Give a folder that `fourfold run` wrote.", file=run)
        raise InputError(
            "this run did not finish, so it has no agent", f"Try: fourfold resume {run}", file=run
        )
    saved = load_archive(run / AGENT)
    learned = saved.get("learned")
    if not isinstance(learned, dict) or not learned.keys() >= {"task", "hypothesis", "clock"}:
        raise damaged(run / AGENT, "it holds no agent")
    if place := _place_of_nan(saved):
        raise damaged(run / AGENT, f"{place} holds NaN")
    for top, described in (("task", scenario.task.name), ("hypothesis", describe(scenario.hypothesis))):
        now = flatten(described, top)
        for key, then in flatten(learned[top], top).items():  # a later release may have added options
            if now.get(key, ABSENT) != then and key not in scenario.paths():  # a file may have moved
                cause = f"the saved agent learned with another {top}"
                with scenario.placing_errors():
                    raise InputError(
                        cause, f"Leave it as it was: {value_text(then)}", key=tuple(key.split("."))
                    )
    return saved | {PART_STATES: partial(_part_states, run, learned["clock"]["episodes"])}
