"""The process in which a student's code runs. It reports to the grader, a line of JSON at a time."""

import json
import linecache
import os
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

import numpy as np
import psutil

from fourfold.components.component import Component
from fourfold.labs.checks import Check, Mistake, Work, checks_in, hidden_checks, load_checks
from fourfold.labs.lab import CHECKS, SCENARIO, STARTER, Lab
from fourfold.labs.tripwires import Tripwires
from fourfold.plugins.loose import import_file
from fourfold.plugins.registry import Registry
from fourfold.support.errors import FourfoldError, last_line_in

REPORT_EVERY = 0.1  # seconds between reports of the time used
UNTIMED = ("compiler_lock.py", "<frozen importlib._bootstrap>")  # on the stack while compiling or importing
LONGEST_HINT = 600


class Worker:
    """Runs a lab's checks, from number `first`, on the file in the working folder."""

    def __init__(self, lab: str, hidden: str | None, seed: int, first: int, plugins: list[str]) -> None:
        self.lab, self.seed, self.first = Lab(Path(lab)), seed, first
        self.file = str(Path(self.lab.file).resolve())
        self.channel, self.sending = os.fdopen(os.dup(1), "w", encoding="utf-8"), threading.Lock()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # what the student prints goes nowhere
        self.registry, self.module = Registry(plugins), load_checks(self.lab.folder / CHECKS)
        self.checks = [*checks_in(self.module), *hidden_checks(Path(hidden) if hidden else None)]

    def send(self, **event: Any) -> None:
        with self.sending:
            print(json.dumps(event), file=self.channel, flush=True)

    def run(self) -> None:
        starter = getattr(import_file(self.lab.folder / STARTER, "starter"), self.lab.answer)
        wires = Tripwires(Path(self.file), lambda label: self.send(built_in=label))
        wires.guard_lab(self.module, starter.kind, self.registry)
        os.dup2(1, 2)
        self.send(ready=True)
        threading.Thread(target=self.report_time, daemon=True).start()
        try:
            student = import_file(Path(self.file), Path(self.file).stem)
            answer = self.answer_in(student, starter, wires)
        except BaseException as error:
            return self.send(unloadable=self.describe(error))
        self.send(loaded=True)
        for number, check in list(enumerate(self.checks))[self.first :]:
            rng = np.random.default_rng([self.seed, number])
            work = Work(answer, student, self.seed, rng, self.lab.folder / SCENARIO, self.registry)
            self.run_check(check, work)
        return None

    def answer_in(self, student: ModuleType, starter: type[Component], wires: Tripwires) -> type[Component]:
        """The student's class, even if it has been renamed, registered under the scenario's name for it."""
        classes = [c for c in vars(student).values() if isinstance(c, type) and issubclass(c, Component)]
        parts = [cls for cls in classes if getattr(cls, "kind", "") == starter.kind]
        own = [cls for cls in parts if cls.__module__ == student.__name__]
        named = [cls for cls in parts if cls is vars(student).get(self.lab.answer)]
        if not (found := named or own[-1:]):
            raise Mistake(f"The file defines no {starter.kind}. Keep the starter's class {self.lab.answer}.")
        if any(offer.thing is found[0] for offer in self.registry.components):
            wires.trip(found[0].__name__)
        found[0].name = starter.name
        self.registry.add(found[0])
        return found[0]

    def run_check(self, check: Check, work: Work) -> None:
        try:
            remark = check.function(work)
        except BaseException as error:
            is_verdict = isinstance(error, Mistake | AssertionError) and not last_line_in(self.file, error)
            credit = error.credit if is_verdict and isinstance(error, Mistake) else 0.0
            self.send(outcome="failed" if is_verdict else "error", credit=credit, hint=self.describe(error))
        else:
            self.send(outcome="passed", credit=1.0, hint=remark if isinstance(remark, str) else "")

    def describe(self, error: BaseException) -> str:
        """An exception as a hint, with the student's own line if it came from there."""
        own = next((cause for cause in _causes(error) if last_line_in(self.file, cause)), None)
        if own is not None:
            message = own.msg if isinstance(own, SyntaxError) else str(own)
            line = last_line_in(self.file, own) or 0
            code = linecache.getline(self.file, line).strip()  # a notebook's lines have no numbers
            text = f"Line {line}: {type(own).__name__}{message and f': {message}'}, in `{code}`"
        elif isinstance(error, Mistake | AssertionError | FourfoldError):
            text = str(error) or "An assertion failed."
        else:
            text = f"{type(error).__name__}: {error}"
        return text.replace(self.file, self.lab.file)[:LONGEST_HINT]

    def report_time(self) -> None:
        """Keep telling the grader the time and memory used. Compiling and importing are not timed."""
        main, last = threading.main_thread().ident or 0, (time.process_time(), time.monotonic())
        while True:
            time.sleep(REPORT_EVERY)
            now = time.process_time(), time.monotonic()
            timed, line = self.locate(sys._current_frames()[main])
            cpu, wall = ((new - old) * timed for new, old in zip(now, last, strict=True))
            try:
                self.send(cpu=cpu, wall=wall, line=line, memory=psutil.Process().memory_info().rss)
            except OSError:  # the grader has gone
                os._exit(1)
            last = now

    def locate(self, innermost: FrameType) -> tuple[bool, int | None]:
        """Whether the clock runs at this point, and the line of the student's file that led to it."""
        for frame, line in traceback.walk_stack(innermost):
            if frame.f_code.co_filename == self.file:
                return True, line
            if frame.f_code.co_filename.endswith(UNTIMED):
                return False, None
        return True, None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__


if __name__ == "__main__":
    Worker(**json.loads(sys.argv[1])).run()
