"""When something goes wrong inside a component: whose mistake it is, and on which line."""

import inspect
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import distribution
from typing import Any

from fourfold.components.component import Component
from fourfold.model.exploration import Exploration
from fourfold.support.errors import FourfoldError, InputError, RunError


@contextmanager
def blamed(component: Component, work: str) -> Iterator[None]:
    """Turn an exception during a component's work into a message that names the culprit."""
    try:
        yield
    except InputError as error:
        for fault in error.each():
            if fault.key and not fault.file and fault.key[0] in component.options():
                fault.key = (*component.context.key, *fault.key)
        raise
    except (FourfoldError, BrokenPipeError):
        raise
    except Exception as error:
        raise failure(component, work, error) from error


def failure(working: Component, work: str, error: Exception) -> RunError:
    """The message for an exception. Parts call each other, so it names the last plugin's that was called."""
    frames = list(traceback.walk_tb(error.__traceback__))
    selves = (frame.f_locals.get("self") for frame, _ in reversed(frames))
    called = (one for one in selves if isinstance(one, Component | Exploration))
    culprit = next((one for one in called if not _is_shipped(one.__module__)), working)
    own = [(frame, line) for frame, line in frames if frame.f_globals.get("__name__") == culprit.__module__]
    place = f"{own[-1][0].f_code.co_filename}, line {own[-1][1]}" if own else place_of(type(culprit))
    inside = f" (class {type(culprit).__name__}{', ' * bool(place)}{place})"
    name = culprit if isinstance(culprit, Component) else "the problem generator's rule of exploration"
    return RunError(f"{name} failed in {work}: {type(error).__name__}: {error}{inside}")


def place_of(code: Any) -> str:
    """The file and line where a class or function is defined, if it has a source file."""
    try:
        return f"{inspect.getsourcefile(code)}, line {inspect.getsourcelines(code)[1]}"
    except (OSError, TypeError):
        return ""


@cache
def _is_shipped(module: str) -> bool:
    packages = {entry.module.partition(".")[0] for entry in distribution("fourfold").entry_points}
    return module.partition(".")[0] in packages
