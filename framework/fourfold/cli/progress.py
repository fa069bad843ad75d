"""A progress bar on standard error, when that is a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from fourfold.measure import Score
from fourfold.runs.run import Run, Watcher
from fourfold.terminal import printable

REFRESH_SECONDS = 0.1


@contextmanager
def progress_bar() -> Iterator[Watcher | None]:
    """A watcher that draws the bar. It keeps away from a run that talks to the user."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = (
        BarColumn(24),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}", markup=False),
    )
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    )
    task, due = bar.add_task("", total=1.0), 0.0

    def watch(run: Run) -> None:
        nonlocal due
        if time.monotonic() >= due and not run.interactive:
            due = time.monotonic() + REFRESH_SECONDS
            scores = "".join(f"  {name} {Score.text(score.value)}" for name, score in run.scores.items())
            bar.update(
                task,
                completed=run.progress,
                description=printable(f"{run.clock.episodes:,} episodes{scores}"),
            )
            bar.start()
            bar.refresh()

    try:
        yield watch
    finally:
        bar.stop()
