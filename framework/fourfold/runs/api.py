"""Running a scenario from Python. The commands call the same functions."""

from pathlib import Path

from fourfold.display.report import render_report
from fourfold.plugins.registry import Plugins
from fourfold.runs.folder import RunFolder
from fourfold.runs.inputs import input_hashes
from fourfold.runs.locking import locked
from fourfold.runs.resuming import reopen
from fourfold.runs.run import Run, Watcher
from fourfold.scenario.merge import Changes
from fourfold.scenario.scenario import Scenario, ScenarioLike
from fourfold.support.errors import RunError
from fourfold.support.files import write_text


def run(
    scenario: ScenarioLike,
    *,
    seed: int | None = None,
    set: Changes = (),
    out: str | Path | None = None,
    threads: int | None = None,
    plugins: Plugins = (),
    watch: Watcher | None = None,
) -> Run:
    """Train and measure. With `out`, write a run folder there. `watch` is called after each cycle."""
    scenario = Scenario.load(scenario, seed=seed, set=set, plugins=plugins)
    if out is None:
        return Run(scenario, threads=threads).train(watch)
    folder = RunFolder(out)
    folder.check_free()
    started = Run(scenario, threads=threads, folder=folder.path)  # bad input leaves no folder behind
    started.set_up_measures()
    data = input_hashes(started)
    with folder.claimed(started, data):
        return _finish(started, folder, data, watch)


def resume(
    folder: str | Path,
    *,
    set: Changes = (),
    threads: int | None = None,
    plugins: Plugins = (),
    watch: Watcher | None = None,
) -> Run:
    """Finish an interrupted run, with the same weights and curve as if it had never stopped.

    To extend a run, `set` a higher limit on its experience.
    """
    files = RunFolder(folder)
    files.check_resumable()
    with locked(files.path):
        resumed = reopen(files, set, plugins, threads)
        if files.holds_all_of(resumed):
            return resumed.train()  # at most its short batch, in memory
        files.check_replaceable()
        return _finish(resumed, files, input_hashes(resumed), watch)


def _finish(run: Run, folder: RunFolder, data: dict[str, str], watch: Watcher | None) -> Run:
    from fourfold.runs.record import record

    try:
        record(run, folder, data, watch)
        write_text(folder.report, render_report(run))
        folder.save_result(run, data)
    except RunError as error:
        if isinstance(error.__cause__, OSError):
            raise RunError(f"{error} Then: fourfold resume {folder.path}") from error.__cause__
        raise
    return run
