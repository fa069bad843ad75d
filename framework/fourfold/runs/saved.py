"""agent.npz: the hypothesis, and what the task needs to put it to use."""

from pathlib import Path

from fourfold.component import State
from fourfold.errors import InputError
from fourfold.runs.archive import damaged, load_archive
from fourfold.scenario.build import describe
from fourfold.scenario.differences import ABSENT, flatten, value_text
from fourfold.scenario.scenario import Scenario
from fourfold.scenario.wire import LearnedAgent

AGENT = "agent.npz"


def agent_state(agent: LearnedAgent) -> State:
    """The content of agent.npz."""
    shape = {"task": agent.task.name, "hypothesis": describe(agent.hypothesis), "clock": vars(agent.clock)}
    return agent.states("task", "hypothesis") | {"learned": shape}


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
    for top, described in (("task", scenario.task.name), ("hypothesis", describe(scenario.hypothesis))):
        now = flatten(described, top)
        for key, then in flatten(learned[top], top).items():  # a later release may have added options
            if now.get(key, ABSENT) != then and key not in scenario.paths():  # a file may have moved
                cause = f"the saved agent learned with another {top}"
                with scenario.placing_errors():
                    raise InputError(
                        cause, f"Leave it as it was: {value_text(then)}", key=tuple(key.split("."))
                    )
    return saved
