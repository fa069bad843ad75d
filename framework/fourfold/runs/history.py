"""What a saved agent has trained on, for its task to keep out of the test set."""

import io
import json
from contextlib import redirect_stderr, suppress
from dataclasses import replace
from pathlib import Path

from fourfold.components.blame import blamed
from fourfold.components.component import Context, State
from fourfold.components.wiring import wire
from fourfold.model.task import History, Task
from fourfold.runs.archive import load_archive
from fourfold.runs.inputs import hashes
from fourfold.runs.saved_agent import AGENT
from fourfold.scenario.scenario import Scenario
from fourfold.support.errors import FourfoldError


def read_history(run: Path, saved: State, scenario: Scenario) -> History:
    """The history of a run's agent, which is now to be used in this scenario."""
    if type(scenario.task).recall_history is Task.recall_history:
        return History()
    recorded = _recorded_hashes(run)
    history = History(**saved["history"]) if "history" in saved else _recalled(run, scenario, recorded)
    return replace(history, changed_files=_changed_files(scenario.task, recorded))


def _recalled(run: Path, now: Scenario, recorded: set[str]) -> History:
    """Release 0.1.0 saved no history. The task works it out from the run's scenario and unchanged data."""
    with suppress(FourfoldError), redirect_stderr(io.StringIO()):  # the run has made its remarks already
        then = Scenario.load(run / "scenario.yaml", plugins=now.registry)
        changed, given = _changed_files(then.task, recorded), _files(now.task)
        moved = {
            name: given[name] for name, file in _files(then.task).items() if file in changed and name in given
        }
        task = then.task.replace(**moved)
        wire(task, Context(task, then.seed, ("task",), plugins=now.registry))
        task.training_history = replace(
            _of_parent(run, then, recorded), changed_files=_changed_files(task, recorded)
        )
        with blamed(task, "loading its data"):
            return task.recall_history()
    return History(complete=False)


def _of_parent(run: Path, scenario: Scenario, recorded: set[str]) -> History:
    """The history of the agent that a run started from, if that is still as it was."""
    if (parent := scenario.start_from) is None:
        return History()
    if _is_changed(parent, recorded) or parent.resolve() == run.resolve():
        return History(complete=False)
    return read_history(parent, load_archive(parent / AGENT), scenario)


def _recorded_hashes(run: Path) -> set[str]:
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        return set(json.loads((run / "result.json").read_bytes())["data"].values())
    return set()


def _files(task: Task) -> dict[str, Path]:
    return {name: value for name, value in task.options().items() if isinstance(value, Path)}


def _changed_files(task: Task, recorded: set[str]) -> frozenset[Path]:
    return frozenset(file for file in _files(task).values() if _is_changed(file, recorded))


def _is_changed(path: Path, recorded: set[str]) -> bool:
    return not path.exists() or hashes([path])[str(path)] not in recorded
