"""Training into a run folder: events and checkpoints as it goes, and a clean stop on Ctrl-C."""

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

import structlog

from fourfold.model.messages import Lesson
from fourfold.model.protocols import TakesExamples
from fourfold.runs.folder import RunFolder
from fourfold.runs.run import Run, Watcher
from fourfold.runs.saved_agent import save_learner
from fourfold.scenario.scenario import FORMAT
from fourfold.support.errors import FourfoldError, RunError

CHECKPOINT_SECONDS = 3.0  # between checkpoints, at least
CHECKPOINT_SHARE = 0.05  # of the time that goes on checkpoints, at most


class Interrupted(KeyboardInterrupt):
    """A signal stopped the run, after a checkpoint."""

    def __init__(self, folder: RunFolder, number: int) -> None:
        super().__init__(f"Stopped. To go on from here: fourfold resume {folder.path}")
        self.number = number


def record(run: Run, folder: RunFolder, data: dict[str, str], watch: Watcher | None = None) -> None:
    """Train to the end. `data` holds the hashes of the run's input files."""
    with _events(folder) as log, _deferred_signals(run) as signals:
        recorder = _Recorder(run, folder, data, log)
        try:
            recorder.begin()
            for message in run.messages():
                if isinstance(message, Lesson):
                    if watch:
                        watch(run)
                    recorder.after_cycle(signals)
            recorder.end()
            if signals:  # it came during the last measurement
                raise KeyboardInterrupt
        except KeyboardInterrupt:
            if not signals:
                raise
            log.warning("interrupted", signal=signal.Signals(signals[0]).name)
            raise Interrupted(folder, signals[0]) from None
        except FourfoldError as error:
            with suppress(OSError):  # a full disk must not hide the cause
                log.error("failed", cause=str(error), exc_info=error.__cause__)
            raise


class _Recorder:
    """Decides what to log and when to save."""

    def __init__(self, run: Run, folder: RunFolder, data: dict[str, str], log: Any) -> None:
        self.run, self.folder, self.data, self.log = run, folder, data, log
        self.logged = len(run.curve.points)
        self.due = time.monotonic() + CHECKPOINT_SECONDS
        # A longer run would have the short batch whole, so it must go on from before that. A user's
        # answers cannot be had again, though.
        self.awaits_short_batch = not folder.before_short_batch.exists() and not run.interactive

    def begin(self) -> None:
        is_resumed = self.folder.events.stat().st_size > 0
        about = {"scenario": self.run.scenario.name, "seed": self.run.scenario.seed, **vars(self.run.clock)}
        self.log.info("resumed" if is_resumed else "started", **about)
        if is_resumed:  # its limits may be new
            self.folder.save_checkpoint(self.run, self.data)
        self._prepare_for_extension()

    def after_cycle(self, signals: list[int]) -> None:
        self._log_points()
        self._prepare_for_extension()
        if signals:
            self._save()
            raise KeyboardInterrupt
        if (now := time.monotonic()) > self.due and self.run.progress < 1:  # or else `end` is about to save
            try:
                self._save()
            except RunError as error:  # on Windows, a virus scanner or a backup may have the old one open
                if not isinstance(error.__cause__, PermissionError):
                    raise
                self.log.warning("checkpoint skipped", cause=str(error))
            self.due = now + max(CHECKPOINT_SECONDS, (time.monotonic() - now) / CHECKPOINT_SHARE)

    def end(self) -> None:
        self._log_points()
        if self.folder.before_short_batch.exists():
            if isinstance(self.run.task, TakesExamples):  # `agent.learn` goes on from after the short batch
                save_learner(self.folder.path, self.run.part_states(), self.run.clock)
            self.folder.rewind()
        else:
            self._save()
        scores = {name: score.value for name, score in self.run.scores.items()}
        self.log.info("finished", **vars(self.run.clock), measures=_finite(scores))

    def _save(self) -> None:
        self.folder.save_checkpoint(self.run, self.data)
        self.log.info("checkpoint", **vars(self.run.clock))

    def _prepare_for_extension(self) -> None:
        if self.awaits_short_batch and self.run.next_batch_is_short:
            self.folder.save_checkpoint(self.run, self.data, self.folder.before_short_batch)
            self.awaits_short_batch = False

    def _log_points(self) -> None:
        while self.logged < len(self.run.curve.points):
            self.log.bind(**_finite(self.run.curve.points[self.logged])).info("measured")
            self.logged += 1


def _finite(values: dict[str, float]) -> dict[str, float]:
    return {key: value for key, value in values.items() if math.isfinite(value)}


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
        with folder.events.open("a+b") as earlier:  # a kill or a full disk may have torn the last line
            earlier.seek(0)
            earlier.truncate(sum(len(line) for line in earlier if line.endswith(b"\n")))
        with folder.events.open("a", encoding="utf-8", newline="\n") as file:
            logger = structlog.WriteLogger(file)
            yield structlog.wrap_logger(logger, processors, wrapper_class=structlog.BoundLogger).bind(
                format=FORMAT
            )
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RunError(f"cannot write {folder.events}: {error.strerror}. Free some disk space.") from error


@contextmanager
def _deferred_signals(run: Run) -> Iterator[list[int]]:
    """Note the first Ctrl-C or SIGTERM, so that the cycle can end. A second one stops the run at once.

    So does the first if there is nothing to save yet, or if the cycle is waiting for the user.
    """
    received: list[int] = []
    usual, begun_at = signal.getsignal(signal.SIGINT), run.clock.cycles

    def note(number: int, frame: FrameType | None) -> None:
        received.append(number)
        if len(received) > 1 or run.clock.cycles == begun_at or run.interactive:
            (usual if callable(usual) else signal.default_int_handler)(number, frame)

    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    previous = {number: signal.signal(number, note) for number in numbers}
    try:
        yield received
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
