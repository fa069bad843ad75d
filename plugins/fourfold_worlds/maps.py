"""Maps drawn as text, and drawn again as pictures."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from html import escape

from fourfold import InputError

DIRECTIONS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}  # columns and rows to move
ARROWS = "↑→↓←"
LONGEST_SIDE = 200
SIDE = 64  # of a square in a picture
WIDEST_PICTURE = 560
MOST_GAUGES = 12
WALL_COLOUR, INK = "#55626f", "#14212e"


def read_map(text: str, symbols: Collection[str]) -> list[str]:
    """The rows of the option `map`. Spaces between squares do not count, nor does the case of a letter."""
    known = {symbol.swapcase(): symbol for symbol in symbols} | {symbol: symbol for symbol in symbols}
    rows: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not (row := re.sub(r"\s", "", line)):
            continue
        if stranger := next((symbol for symbol in row if symbol not in known), None):
            raise map_error(f"{stranger!r} is not a kind of square", f"Use: {' '.join(symbols)}", number)
        if rows and len(row) != len(rows[0]):
            cause = f"this row has {len(row)} squares, but the first has {len(rows[0])}"
            raise map_error(cause, "Make the rows equally long; write '.' for an empty square.", number)
        if max(len(row), len(rows) + 1) > LONGEST_SIDE:
            raise map_error(f"a map is at most {LONGEST_SIDE} squares each way", "Make it smaller.", number)
        rows.append("".join(known[symbol] for symbol in row))
    if len(rows) == 1 and _looks_joined(text):
        remedy = "Write 'map: |' with the rows below it. If it is just one row, leave out the spaces."
        raise map_error("the map's rows seem to have been joined into one line", remedy, None)
    if not any("S" in row for row in rows):
        raise map_error("the map has no start", "Mark a square with S.", None)
    return rows


def _looks_joined(text: str) -> bool:
    """Without `|`, YAML turns line ends into spaces."""
    pieces = text.split()
    return len(pieces) > 1 and (not text.endswith("\n") or min(map(len, pieces)) > 1)


def map_error(cause: str, remedy: str, line: int | None) -> InputError:
    return InputError(cause, remedy, key="map", line=line)


def squares(places: Iterable[tuple[int, int]], colour: str) -> str:
    """Squares of one colour, as SVG."""
    outline = "".join(f"M{x * SIDE} {y * SIDE}h{SIDE}v{SIDE}h-{SIDE}z" for x, y in places)
    return f'<path d="{outline}" fill="{colour}" stroke="#b8c4d0"/>'


def specks(places: Iterable[tuple[int, int]]) -> str:
    """Dirt on these squares, as SVG."""
    dots = "".join(f"M{x * SIDE + 22} {y * SIDE + 24}h0m19 5h0m-12 14h0" for x, y in places)
    return f'<path d="{dots}" stroke="#6b4a22" stroke-width="11" stroke-linecap="round"/>'


def label(column: int, row: int, text: str, size: int, height: float = 0.5, colour: str = INK) -> str:
    """Text on a square, as SVG. `height` is how far down the square its middle is."""
    place = f'x="{(column + 0.5) * SIDE:g}" y="{(row + height) * SIDE + size / 3:.0f}"'
    return f'<text {place} font-size="{size}" fill="{colour}">{escape(text)}</text>'


def agent(column: int, row: int) -> str:
    """The agent on its square, as SVG."""
    place = f'cx="{(column + 0.5) * SIDE:g}" cy="{(row + 0.5) * SIDE:g}"'
    return f'<circle {place} r="{SIDE * 0.36:g}" fill="#56b4e9" stroke="{INK}" stroke-width="3"/>'


def drawing(columns: int, rows: int, shapes: Iterable[str]) -> str:
    """A whole picture, as SVG."""
    scale = min(1.25, WIDEST_PICTURE / (SIDE * max(columns, rows * 1.4)))
    width, height = columns * SIDE, rows * SIDE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.0f}" height="{height * scale:.0f}" '
        f'viewBox="-1 -1 {width + 2} {height + 2}" font-family="system-ui, sans-serif" text-anchor="middle">'
        f"{''.join(shapes)}</svg>"
    )


def gauges(numbers: Sequence[float], bounds: Sequence[tuple[float, float]]) -> str:
    """Each number as a mark on a line from its low to its high. Unbounded ones are squeezed to fit."""
    shapes = []
    for row, (number, (low, high)) in enumerate(zip(numbers[:MOST_GAUGES], bounds, strict=False)):
        bounded = 0 < high - low < 1e6
        share = (
            min(1.0, max(0.0, (number - low) / (high - low))) if bounded else (1 + math.tanh(number / 2)) / 2
        )
        y = (row + 0.5) * SIDE / 2
        shapes += [
            f'<path d="M{1.5 * SIDE} {y}h{4 * SIDE}" stroke="#b8c4d0" stroke-width="4"/>',
            f'<circle cx="{(1.5 + 4 * share) * SIDE:.1f}" cy="{y}" r="8" fill="#0072b2"/>',
            label(0, 0, f"{number:.3f}", 15, y / SIDE),
        ]
    return drawing(6, (min(len(numbers), MOST_GAUGES) + 1) // 2, shapes)
