"""Noticing that a student's code calls the built-in answer. Only the grading process is changed."""

import functools
import inspect
import pkgutil
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from fourfold.plugins.registry import Registry


class BuiltInUsed(Exception):
    """The student's code called what it was meant to replace."""


class Tripwires:
    """Wraps functions, so that the checks can still call them, and the student cannot."""

    def __init__(self, file: Path, alarm: Callable[[str], None]) -> None:
        self.module, self.file, self.alarm = file.stem, str(file), alarm

    def guard_lab(self, checks: ModuleType, kind: str, registry: Registry) -> None:
        """Guard components of the answer's kind unless `ALLOWED`, all in `BUILT_IN`, and the checks."""
        for offer in registry.of_kind(kind):
            if offer.name not in getattr(checks, "ALLOWED", ()):
                self.guard_class(offer.thing)
        for dotted in getattr(checks, "BUILT_IN", ()):
            if isinstance(thing := pkgutil.resolve_name(dotted), type):
                self.guard_class(thing)
            else:
                owner, _, name = dotted.rpartition(".")
                self.guard(pkgutil.resolve_name(owner), name, dotted)
        for name, thing in list(vars(checks).items()):
            if inspect.isfunction(thing) and thing.__module__ == checks.__name__:
                self.guard(checks, name, "the lab's checks")

    def guard_class(self, cls: type) -> None:
        for name, thing in list(vars(cls).items()):
            if inspect.isfunction(thing) and not name.startswith("__"):
                self.guard(cls, name, cls.__name__)

    def guard(self, owner: object, name: str, label: str) -> None:
        original = getattr(owner, name)

        @functools.wraps(original, updated=())  # a kernel's attributes would expose the original
        def guarded(*arguments: Any, **keywords: Any) -> Any:
            inherited = isinstance(owner, type) and arguments and type(arguments[0]).__module__ == self.module
            stack = traceback.walk_stack(sys._getframe())
            if inherited or any(frame.f_code.co_filename == self.file for frame, _ in stack):
                self.trip(label)
            return original(*arguments, **keywords)

        setattr(owner, name, guarded)

    def trip(self, label: str) -> None:
        self.alarm(label)  # first, since the student's code may catch the exception
        raise BuiltInUsed(label)
