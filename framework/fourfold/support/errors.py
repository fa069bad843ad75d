"""Expected errors: each names its cause and, where there is one, the remedy."""

import difflib
import importlib
import traceback
from collections.abc import Iterable, Sequence
from types import ModuleType

Key = tuple[str | int, ...]


class FourfoldError(Exception):
    """An error that is shown as a message, never as a traceback."""


class RunError(FourfoldError):
    """A run failed (exit status 1)."""


class Diverged(RunError):
    """The weights ran away."""


class InputError(FourfoldError, ValueError):
    """Bad input (exit status 2).

    A component that blames one of its options gives `key`, and the scenario supplies the file and line.
    For an option of several lines, such as a map, `line` then counts within that text, from 1.
    """

    def __init__(
        self,
        cause: str,
        remedy: str = "",
        *,
        file: object = None,
        line: int | None = None,
        key: Key | str = (),
    ) -> None:
        super().__init__(cause)
        self.cause, self.remedy, self.file, self.line = cause, remedy, file, line
        self.key: Key = (key,) if isinstance(key, str) else key

    def each(self) -> Sequence["InputError"]:
        """The single faults in this error."""
        return [self]

    def __str__(self) -> str:
        place = [str(self.file)] if self.file else []
        if self.line is not None:
            place.append(f"line {self.line}")
        parts = [", ".join(place), ".".join(map(str, self.key)), self.cause]
        text = ": ".join(part for part in parts if part)
        return f"{text.removesuffix('.')}. {self.remedy}" if self.remedy else text


class Outdated(InputError):
    """`restore` was given state that another version of a library saved, and that this one cannot use."""


class InputErrors(InputError):
    """Several faults, found in one pass."""

    def __init__(self, faults: Sequence[InputError]) -> None:
        super().__init__("several faults")
        self.faults = faults

    def each(self) -> Sequence[InputError]:
        return self.faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class Unavailable(InputError):
    """Something that is needed, such as a corpus, is not on this computer and cannot be fetched."""


class MissingExtra(Unavailable):
    """A library that one of Fourfold's extras installs is not there."""


def raise_all(faults: Sequence[InputError]) -> None:
    """Raise the faults together, if there are any."""
    if faults:
        raise faults[0] if len(faults) == 1 else InputErrors(faults)


def suggest(name: object, choices: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest choice, or else the choices."""
    known = sorted(choices)
    if close := difflib.get_close_matches(str(name)[:100], known, n=1):
        return f"Did you mean '{close[0]}'?"
    if not known:
        return "There is nothing to choose from here: remove it."
    return f"Choose from: {', '.join(known[:40])}{', ...' if len(known) > 40 else '.'}"


def last_line_in(file: str, error: BaseException) -> int | None:
    """The last line of a Python file on the way to an exception."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    return lines[-1] if lines else None


def require(module: str, *, extra: str) -> ModuleType:
    """Import a library that one of Fourfold's extras installs, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        remedy = f'In Fourfold\'s folder, run: python -m pip install ".[{extra}]"'
        remedy += " (or give its wheel's file in place of the dot)"
        raise MissingExtra(f"this needs the '{extra}' extra ({error})", remedy) from error
