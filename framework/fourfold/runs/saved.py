"""agent.npz: the hypothesis, and what the task needs to put it to use."""

import dataclasses
import io
from functools import partial
from pathlib import Path

import numpy as np

from fourfold.components.component import State
from fourfold.components.wiring import wire
from fourfold.runs.archive import damaged, load_archive, write_archive
from fourfold.runs.learned_agent import CHECKPOINTED, LearnedAgent
from fourfold.scenario.build import describe
from fourfold.scenario.differences import ABSENT, flatten, value_text
from fourfold.scenario.scenario import Scenario
from fourfold.support.errors import FourfoldError, InputError, RunError

AGENT = "agent.npz"
CHECKPOINT = "checkpoint.npz"


def _agent_state(agent: LearnedAgent) -> State:
    """The content of agent.npz."""
    shape = {"task": agent.task.name, "hypothesis": describe(agent.hypothesis), "clock": vars(agent.clock)}
    return agent.states("task", "hypothesis") | {"learned": shape}


def agent_file(agent: LearnedAgent) -> bytes:
    """The bytes of agent.npz, once new copies of the task and the hypothesis have been restored from them."""
    file = io.BytesIO()
    write_archive(file, _agent_state(agent))
    saved = load_archive(Path(AGENT), file)
    if place := _place_of_nan(saved):
        raise RunError(f"the agent cannot be saved: its {place} holds NaN, so it would give no answers")
    try:
        if saved["task"]:
            wire(agent.task.replace(), agent.task.context, saved)
        context = dataclasses.replace(agent.hypothesis.context, task=agent.task.view("critic"))
        wire(agent.hypothesis.replace(), context, saved)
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


def _checkpointed_states(run: Path) -> State:
    """The components' states in a run's checkpoint, which the user may have deleted."""
    try:
        return dict(load_archive(run / CHECKPOINT)["run"]["states"])
    except (InputError, KeyError, TypeError):
        return {}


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
    return saved | {CHECKPOINTED: partial(_checkpointed_states, run)}
