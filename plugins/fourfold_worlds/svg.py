"""The shapes that pictures of worlds are made of, as SVG."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from fourfold_worlds.environment import is_bounded
from fourfold_worlds.grid.maps import Place

SIDE = 64  # of a square
WIDEST_PICTURE = 560
MOST_GAUGES = 12
WALL_COLOUR, LINE_COLOUR, INK = "#55626f", "#b8c4d0", "#14212e"


def squares(colours: Mapping[Place, str]) -> str:
    """Coloured squares, in one path for each colour."""
    outlines = defaultdict[str, list[str]](list)
    for (x, y), colour in colours.items():
        outlines[colour].append(f"M{x * SIDE} {y * SIDE}h{SIDE}v{SIDE}h-{SIDE}z")
    return "".join(
        f'<path d="{"".join(outline)}" fill="{colour}" stroke="{LINE_COLOUR}"/>'
        for colour, outline in outlines.items()
    )


def specks(places: Iterable[Place]) -> str:
    """Dirt on these squares."""
    dots = "".join(f"M{x * SIDE + 22} {y * SIDE + 24}h0m19 5h0m-12 14h0" for x, y in places)
    return f'<path d="{dots}" stroke="#6b4a22" stroke-width="11" stroke-linecap="round"/>'


def label(place: Place, text: str, size: int, height: float = 0.5) -> str:
    """Text on a square. `height` is how far down the square its middle is."""
    x, y = (place[0] + 0.5) * SIDE, (place[1] + height) * SIDE + size / 3
    return f'<text x="{x:g}" y="{y:.0f}" font-size="{size}" fill="{INK}">{escape(text)}</text>'


def agent(place: Place) -> str:
    """The agent on its square."""
    x, y = (place[0] + 0.5) * SIDE, (place[1] + 0.5) * SIDE
    return (
        f'<circle cx="{x:g}" cy="{y:g}" r="{SIDE * 0.36:g}" fill="#56b4e9" stroke="{INK}" stroke-width="3"/>'
    )


def drawing(columns: int, rows: int, shapes: Iterable[str]) -> str:
    """A whole picture."""
    scale = min(1.25, WIDEST_PICTURE / (SIDE * max(columns, rows * 1.4)))
    width, height = columns * SIDE, rows * SIDE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.0f}" height="{height * scale:.0f}" '
        f'viewBox="-1 -1 {width + 2} {height + 2}" font-family="system-ui, sans-serif" text-anchor="middle">'
        f"{''.join(shapes)}</svg>"
    )


def gauges(numbers: Sequence[float], bounds: Sequence[tuple[float, float]]) -> str:
    """A whole picture of numbers, each a mark on a line from its low to its high."""
    shown, shapes = numbers[:MOST_GAUGES], []
    for row, number in enumerate(shown):
        x, y = (1.5 + 4 * _share(number, *bounds[row])) * SIDE, (row + 0.5) * SIDE / 2
        shapes += [
            f'<path d="M{1.5 * SIDE} {y}h{4 * SIDE}" stroke="{LINE_COLOUR}" stroke-width="4"/>',
            f'<circle cx="{x:.1f}" cy="{y}" r="8" fill="#0072b2"/>',
            label((0, 0), f"{number:.3f}", 15, y / SIDE),
        ]
    return drawing(6, (len(shown) + 1) // 2, shapes)


def _share(number: float, low: float, high: float) -> float:
    """How far a number is from low to high. An unbounded one is squeezed to fit."""
    if low < high and is_bounded(low, high):
        return min(1.0, max(0.0, (number - low) / (high - low)))
    return (1 + math.tanh(number / 2)) / 2
