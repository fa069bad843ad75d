"""Training into a run folder: events and checkpoints as it goes, and a clean stop on Ctrl-C."""

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import structlog

from fourfold.errors import FourfoldError, RunError
from fourfold.messages import Lesson
from fourfold.runs.folder import RunFolder
from fourfold.runs.run import Run, Watcher
from fourfold.scenario.scenario import FORMAT

CHECKPOINT_SECONDS = 3.0  # between checkpoints, at least
CHECKPOINT_SHARE = 0.05  # of the time that goes on checkpoints, at most


class Interrupted(KeyboardInterrupt):
    """A signal stopped the run, after a checkpoint."""

    def __init__(self, folder: RunFolder, number: int) -> None:
        super().__init__(f"Stopped. To go on from here: fourfold resume {folder.path}")
        self.number = number


def record(run: Run, folder: RunFolder, data: dict[str, str], watch: Watcher | None = None) -> None:
    """Train to the end. `data` holds the hashes of the task's files."""
    with _events(folder) as log, _deferred_signals() as signals:
        log.info(
            "resumed" if run.clock.cycles else "started", scenario=run.scenario.name, seed=run.scenario.seed
        )
        logged, next_checkpoint = len(run.curve.points), time.monotonic() + CHECKPOINT_SECONDS
        try:
            for message in run.messages():
                if not isinstance(message, Lesson):
                    continue
                for point in run.curve.points[logged:]:
                    log.info(
                        "measured", **{key: value for key, value in point.items() if math.isfinite(value)}
                    )
                    logged += 1
                if watch:
                    watch(run)
                if signals or time.monotonic() > next_checkpoint:
                    now = time.monotonic()
                    folder.save_checkpoint(run, data)
                    log.info("checkpoint", **vars(run.clock))
                    next_checkpoint = now + max(
                        CHECKPOINT_SECONDS, (time.monotonic() - now) / CHECKPOINT_SHARE
                    )
                    if signals:
                        log.warning("interrupted", signal=signal.Signals(signals[0]).name)
                        raise Interrupted(folder, signals[0])
        except FourfoldError as error:
            log.error("failed", cause=str(error), exc_info=error.__cause__)
            raise
        folder.save_checkpoint(run, data)
        folder.save_agent(run)
        log.info(
            "finished", **vars(run.clock), measures={name: score.value for name, score in run.scores.items()}
        )


@contextmanager
def _events(folder: RunFolder) -> Iterator[Any]:
    """A logger that adds a line of JSON to events.jsonl for each event."""
    processors: list[Any] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
        structlog.processors.JSONRenderer(),
    ]
    try:
        with folder.events.open("a", encoding="utf-8", newline="\n") as file:
            logger = structlog.WriteLogger(file)
            yield structlog.wrap_logger(logger, processors, wrapper_class=structlog.BoundLogger).bind(
                format=FORMAT
            )
    except OSError as error:
        raise RunError(f"cannot write {folder.events}: {error.strerror}. Free some disk space.") from error


@contextmanager
def _deferred_signals() -> Iterator[list[int]]:
    """Note the first Ctrl-C or SIGTERM, so that the cycle can end. A second one stops the run at once."""
    received: list[int] = []

    def note(number: int, _: object) -> None:
        if received:
            raise KeyboardInterrupt
        received.append(number)

    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    previous = {number: signal.signal(number, note) for number in numbers}
    try:
        yield received
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
