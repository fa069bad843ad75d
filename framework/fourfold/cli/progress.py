"""A progress bar on standard error, when that is a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from fourfold.display.terminal import printable, remark
from fourfold.model.measure import Score
from fourfold.runs.run import Run, Watcher

REFRESH_SECONDS = 0.1


@contextmanager
def progress_bar() -> Iterator[Watcher | None]:
    """A watcher that draws the bar. It keeps away from a run that talks to the user."""
    if not sys.stderr.isatty():
        yield None
        return
    bar = _bar()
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


@contextmanager
def trial_counter() -> Iterator[Callable[[int, int], None]]:
    """A bar for a sweep's trials. Where there is no terminal, as in a log, a line for each tenth."""
    bar = _bar() if sys.stderr.isatty() else None
    task, tenths, due = bar and bar.add_task(""), None, 0.0

    def watch(done: int, total: int) -> None:
        nonlocal tenths, due
        text = f"{done:,} of {total:,} trials"
        if bar is not None:
            bar.update(task, completed=done, total=total, description=text)
            if time.monotonic() >= due:
                due = time.monotonic() + REFRESH_SECONDS
                bar.start()
                bar.refresh()
        elif tenths != (tenths := 10 * done // total):
            remark(text)

    try:
        yield watch
    finally:
        if bar is not None:
            bar.stop()


def _bar() -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = (
        BarColumn(24),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}", markup=False),
    )
    return Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    )
