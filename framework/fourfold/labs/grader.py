"""Grading: the teacher's checks run on a copy of the student's file, in a process that can be stopped."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from fourfold.labs.checks import DEFAULT_SECONDS, Check, checks_in, hidden_checks, load_checks
from fourfold.labs.lab import CHECKS, Lab, find_lab, installed_labs
from fourfold.labs.results import Grade, Mark, Outcome
from fourfold.labs.submissions import Submission, likeliest_lab, read_submission
from fourfold.plugins.registry import Plugins, Registry
from fourfold.support.errors import InputError, RunError

WAIT_FACTOR = 10  # code that waits, and so uses no processor, gets this many times the limit by the clock
LONGEST_STEP = 300  # seconds for one check, compiling included
MOST_MEMORY = 2 * 2**30
MOST_STOPS = 2  # after this many time-outs or crashes, the remaining checks are skipped
ENVIRONMENT = {  # one thread, so that processor time is fair; and the same results on every run
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "PYTHONHASHSEED": "0",
    "PYTHONOPTIMIZE": "",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING": "1",
}
Event = dict[str, Any]


class Stopped(Exception):
    """The student's code was stopped. If that is `final`, the whole lab earns 0."""

    def __init__(self, outcome: Outcome, hint: str, *, final: bool = False) -> None:
        self.outcome, self.hint, self.final = outcome, hint, final


class Grader:
    """One lab's checks, with the teacher's hidden ones and seed. Several threads may share it."""

    def __init__(
        self,
        lab: Lab,
        registry: Registry,
        hidden: Path | None = None,
        seed: int = 0,
        seconds: float | None = None,
    ) -> None:
        self.lab, self.seconds = lab, seconds
        self.checks = [*checks_in(load_checks(lab.folder / CHECKS)), *hidden_checks(hidden)]
        if not self.checks:
            raise InputError("this lab has no checks", "Mark a function @check(1).", file=lab.folder / CHECKS)
        self.job = {
            "lab": str(lab.folder),
            "hidden": hidden and str(hidden.resolve()),
            "seed": seed,
            "plugins": list(map(str, registry.files)),
        }

    def grade(self, work: Submission) -> Grade:
        if (code := work.answer(self.lab)) is None:
            hint = f"No file defines the class {self.lab.answer}. Hand in {self.lab.file}."
            return Grade(self.lab.name, self._zero_marks("missing", " ".join([hint, *work.faults[:3]])))
        return Grade(self.lab.name, self._marks(code.text), code.name)

    def _marks(self, source: str) -> list[Mark]:
        marks: list[Mark] = []
        for _ in range(MOST_STOPS):
            try:
                for mark in self._attempt(source, len(marks)):
                    marks.append(mark)
            except Stopped as stop:
                if stop.final:
                    return self._zero_marks(stop.outcome, stop.hint)
                marks.append(_mark(self.checks[len(marks)], stop.outcome, stop.hint))
            if len(marks) == len(self.checks):
                break
        hint = f"Not run, since the code had to be stopped {MOST_STOPS} times."
        return marks + [_mark(check, "skipped", hint) for check in self.checks[len(marks) :]]

    def _zero_marks(self, outcome: Outcome, hint: str) -> list[Mark]:
        return [_mark(check, outcome, hint) for check in self.checks]

    def _attempt(self, source: str, first: int) -> Iterator[Mark]:
        """The marks of the checks from `first` on, from one process."""
        with self._worker(source, first) as events:
            try:
                loading = _await(events, self.seconds or DEFAULT_SECONDS)
            except Stopped as stop:
                raise Stopped(stop.outcome, f"While the file was loading: {stop.hint}", final=True) from None
            if "unloadable" in loading:
                raise Stopped("error", loading["unloadable"], final=True)
            for check in self.checks[first:]:
                yield _mark(check, **_await(events, self.seconds or check.seconds))

    @contextlib.contextmanager
    def _worker(self, source: str, first: int) -> Iterator[queue.Queue[Event]]:
        """A process that is ready to load the student's file, in a folder that holds nothing else."""
        job = json.dumps({**self.job, "first": first})
        events = queue.Queue[Event]()
        with (
            tempfile.TemporaryDirectory(prefix="fourfold-lab-", ignore_cleanup_errors=True) as folder,
            tempfile.TemporaryFile() as log,
        ):
            Path(folder, self.lab.file).write_text(source, encoding="utf-8", errors="replace")
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "fourfold.labs.worker", job],
                cwd=folder,
                env=os.environ | ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
            )
            try:
                threading.Thread(target=_listen, args=(process.stdout, events), daemon=True).start()
                if "ready" not in _next(events, LONGEST_STEP):  # the student's code has not run yet
                    log.seek(0)
                    reason = log.read().decode(errors="replace").strip().rpartition("\n")[2]
                    raise RunError(f"the lab '{self.lab.name}' failed to start: {reason or 'no reason'}")
                yield events
            finally:
                process.kill()
                process.wait()


def _mark(check: Check, outcome: Outcome, hint: str, credit: float = 0.0) -> Mark:
    return Mark(check.title, round(credit * check.points, 2), check.points, outcome, hint, check.hidden)


def _listen(lines: IO[bytes], events: queue.Queue[Event]) -> None:
    with lines, contextlib.suppress(ValueError, TypeError):
        for line in lines:
            events.put(dict(json.loads(line)))
    events.put({"ended": True})


def _next(events: queue.Queue[Event], seconds: float) -> Event:
    try:
        return events.get(timeout=seconds)
    except queue.Empty:  # one endless operation, such as 9**9**9, silences the whole process
        return {"cpu": 0.0, "wall": float("inf"), "line": None, "memory": 0}


def _await(events: queue.Queue[Event], seconds: float) -> Event:
    """The result of the worker's present step, unless it breaks a limit first."""
    cpu, wall, where, deadline = 0.0, 0.0, "", time.monotonic() + LONGEST_STEP + WAIT_FACTOR * seconds
    while "cpu" in (event := _next(events, WAIT_FACTOR * seconds)):
        cpu, wall = cpu + event["cpu"], wall + event["wall"]
        where = f" at line {event['line']}" if event["line"] else where
        if event["memory"] > MOST_MEMORY:
            raise Stopped("crashed", f"Stopped{where}: over 2 GB of memory. Does a list grow without end?")
        if cpu > seconds or wall > WAIT_FACTOR * seconds or time.monotonic() > deadline:
            raise Stopped("time-out", f"Timed out{where} after {seconds:g} s. Is there an endless loop?")
    if "built_in" in event:
        hint = f"The code uses {event['built_in']}, a built-in answer, and so earns nothing. Write your own."
        raise Stopped("built-in", hint, final=True)
    if "ended" in event:
        raise Stopped("crashed", f"Python itself crashed or was told to exit{where}.")
    return event


def grade(
    work: str | Path,
    *,
    lab: str | None = None,
    hidden: str | Path | None = None,
    seed: int = 0,
    seconds: float | None = None,
    plugins: Plugins = (),
) -> Grade:
    """Grade one student's folder, zip or file. This runs their code with your rights.

    Without `lab`, the work shows which it is. `hidden` is a folder of more checks, and `seconds` replaces
    each check's time limit.
    """
    path, registry = Path(work), Registry.of(plugins)
    submission = read_submission(path)
    chosen = find_lab(lab, registry) if lab else likeliest_lab([submission], installed_labs(registry), path)
    return Grader(chosen, registry, Path(hidden) if hidden else None, seed, seconds).grade(submission)
