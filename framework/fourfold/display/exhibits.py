"""What a plugin shows of its own objects. Terminal, report, web page and notebook each draw these.

Every string but `svg` is plain text, and is escaped wherever it is shown.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from fourfold.display.notebook import Displayable
from fourfold.display.plots import Plot


@dataclass(frozen=True)
class Picture(Displayable):
    """One object, such as a state or a tree: as text for terminals and, if it has one, as a drawing."""

    text: str
    svg: str = ""
    title: str = ""
    headline: bool = False  # also print it in the terminal when a run ends


@dataclass(frozen=True)
class Replay(Displayable):
    """An episode, as one picture for each step."""

    title: str
    frames: Sequence[Picture]


@dataclass(frozen=True)
class Table(Displayable):
    """Rows of text and numbers."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""
    headline: bool = False  # also print it in the terminal when a run ends
    shaded: bool = False  # shade each number by its size, as in a confusion matrix


Exhibit = Picture | Replay | Table | Plot
"""Anything that a component can show."""
