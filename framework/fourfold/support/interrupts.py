"""Ctrl-C stops the `fourfold` command whenever it comes. A Python program keeps Python's own behaviour.

Python raises KeyboardInterrupt wherever it happens to be. In a weak reference's callback the exception is
printed and lost, and an import or numba may turn it into another error.
"""

import _thread
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

STATUS = 130  # what shells give for Ctrl-C
REPEAT_SECONDS = 0.1


class _Handler:
    """Raises KeyboardInterrupt, and again each time that it turns out to have been lost."""

    pressed = repeated = over = False

    def __call__(self, _number: int, _frame: FrameType | None) -> None:
        repeated, self.repeated = self.repeated, False
        if not self.pressed:
            self.pressed = True
            _thread.start_new_thread(self._repeat, ())  # `threading` takes locks, which a handler must not
        if not repeated or not (self.over or _is_stopping()):
            raise KeyboardInterrupt

    def _repeat(self) -> None:
        time.sleep(REPEAT_SECONDS)
        while not self.over:
            self.repeated = True
            _thread.interrupt_main()
            time.sleep(REPEAT_SECONDS)


def _is_stopping() -> bool:
    """Whether the running code is cleaning up after a KeyboardInterrupt."""
    error = sys.exception()
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


@contextmanager
def exiting_on_ctrl_c() -> Iterator[None]:
    """After a Ctrl-C, the code inside cleans up and the process exits with 130, with no traceback."""
    previous, report, handler = signal.getsignal(signal.SIGINT), sys.unraisablehook, _Handler()
    if previous == signal.SIG_IGN or threading.current_thread() is not threading.main_thread():
        yield
        return
    sys.unraisablehook = lambda lost: None if handler.pressed else report(lost)
    try:
        signal.signal(signal.SIGINT, handler)
        yield
    except BaseException as error:
        handler.over = True
        is_sigterm = isinstance(error, SystemExit) and error.code == 128 + signal.SIGTERM
        if isinstance(error, KeyboardInterrupt) or (handler.pressed and not is_sigterm):
            sys.exit(STATUS)
        raise
    finally:
        handler.over = True
        signal.signal(signal.SIGINT, previous)
        sys.unraisablehook = report


def _is_the_command() -> bool:
    if sys.argv[:1] == ["-m"]:  # Python is still looking for the module that follows -m
        return sys.orig_argv[-len(sys.argv)] == "fourfold"
    return bool(sys.argv) and Path(sys.argv[0]).name in ("fourfold", "fourfold.exe")


# The package imports this file first. Before the command starts and after it ends, there is nothing to tidy.
_is_main = threading.current_thread() is threading.main_thread()
if _is_main and _is_the_command() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    signal.signal(signal.SIGINT, lambda *_: os._exit(STATUS))
