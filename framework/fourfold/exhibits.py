"""What a plugin shows of its own objects. Terminal, report, web page and notebook each draw these.

Every string but `svg` is plain text, and is escaped wherever it is shown.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

MOST_DIGITS = 12  # significant digits. Numbers that agree on this many differ only by rounding noise


@dataclass(frozen=True)
class Picture:
    """One object, such as a board or a tree: as text for terminals and, if it has one, as a drawing."""

    text: str
    svg: str = ""
    title: str = ""


@dataclass(frozen=True)
class Replay:
    """An episode, as one picture for each step."""

    title: str
    frames: Sequence[Picture]


@dataclass(frozen=True)
class Table:
    """Rows of text and numbers."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""
    headline: bool = False  # also print it in the terminal when a run ends
    shaded: bool = False  # shade each number by its size, as in a confusion matrix


@dataclass(frozen=True)
class Series:
    """One line or cloud of points, with an optional band around it."""

    x: Sequence[float]
    y: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()


@dataclass(frozen=True)
class Plot:
    """Named series on one pair of axes."""

    title: str
    x_label: str
    y_label: str
    series: Mapping[str, Series]
    style: Literal["lines", "points"] = "lines"
    log_x: bool = False
    log_y: bool = False
    levels: Mapping[str, float] = field(default_factory=dict)  # horizontal lines, such as a baseline
    note: str = ""


Exhibit = Picture | Replay | Table | Plot


def cell_text(value: object) -> str:
    """A table's cell as it is shown."""
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1e4 and abs(value) < 1e12 else f"{value + 0.0:.4g}"
    return f"{value:,}" if type(value) is int else str(value)


def row_texts(row: Sequence[object], usual: Callable[[Any], str] = cell_text) -> list[str]:
    """A row's cells as they are shown. Different numbers that would look equal get more digits."""
    texts = [usual(value) for value in row]
    alike: dict[str, dict[int, float]] = {}
    for column, value in enumerate(row):
        if isinstance(value, float):
            alike.setdefault(texts[column], {})[column] = value
    for numbers in alike.values():
        if (different := _count_different(numbers.values(), MOST_DIGITS)) > 1:
            enough = (n for n in range(4, MOST_DIGITS) if _count_different(numbers.values(), n) >= different)
            digits = next(enough, MOST_DIGITS)
            for column, number in numbers.items():
                texts[column] = f"{number:,.{digits}g}"
    return texts


def _count_different(numbers: Iterable[float], digits: int) -> int:
    return len({f"{number + 0.0:.{digits}g}" for number in numbers})
