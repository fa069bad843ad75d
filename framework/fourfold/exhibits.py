"""What a plugin shows of its own objects. Terminal, report, web page and notebook each draw these.

Every string but `svg` is plain text, and is escaped wherever it is shown.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal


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
