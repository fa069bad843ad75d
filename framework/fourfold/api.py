"""Running a scenario from Python. The commands call the same functions."""

from pathlib import Path

from fourfold.errors import InputError
from fourfold.files import write_text
from fourfold.runs.archive import load_archive
from fourfold.runs.folder import RunFolder, hashes
from fourfold.runs.run import Run, Watcher
from fourfold.scenario.merge import Changes
from fourfold.scenario.scenario import Plugins, Scenario
from fourfold.teaching.report import render_report


def run(
    scenario: Scenario | str | Path,
    *,
    seed: int | None = None,
    set: Changes = (),
    out: str | Path | None = None,
    threads: int | None = None,
    plugins: Plugins = (),
    watch: Watcher | None = None,
) -> Run:
    """Train and measure. With `out`, write a run folder there. `watch` is called after each cycle."""
    if isinstance(scenario, Scenario):
        scenario = scenario.changed(set)
    else:
        scenario = Scenario.load(scenario, set=set, plugins=plugins)
    if seed is not None:
        scenario = scenario.replace(seed=seed)
    if out is None:
        return Run(scenario, threads=threads).train(watch)
    RunFolder(out).check_free()
    started = Run(scenario, threads=threads, folder=Path(out))  # bad input leaves no folder behind
    return _finish(started, RunFolder.claim(out, scenario), watch)


def resume(
    folder: str | Path,
    *,
    set: Changes = (),
    threads: int | None = None,
    plugins: Plugins = (),
    watch: Watcher | None = None,
) -> Run:
    """Finish an interrupted run, with the same weights and curve as if it had never stopped."""
    files = RunFolder(folder)
    scenario = files.read_scenario(set, plugins)
    checkpoint = load_archive(files.checkpoint) if files.checkpoint.exists() else None
    resumed = Run(scenario, threads=threads, folder=files.path, checkpoint=checkpoint)
    if checkpoint and list(checkpoint["data"].values()) != list(hashes(resumed.task.files).values()):
        raise InputError(
            "the data has changed since this run began", "Restore it, or start a new run.", file=folder
        )
    return _finish(resumed, files, watch)


def _finish(run: Run, folder: RunFolder, watch: Watcher | None) -> Run:
    from fourfold.runs.record import record

    data = hashes(run.task.files)
    record(run, folder, data, watch)
    write_text(folder.report, render_report(run))
    folder.save_result(run, data)
    return run
