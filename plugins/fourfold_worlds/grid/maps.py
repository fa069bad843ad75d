"""Maps drawn as text."""

import re
from collections.abc import Collection, Sequence

from fourfold import InputError

Place = tuple[int, int]
"""A column and a row, counted from 0 at the top left."""
DIRECTIONS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}  # columns and rows to move
LONGEST_SIDE = 200
TYPESET = {"−": "-", "–": "-", "…": "..."}  # what a word processor makes of a map


def beside(place: Place) -> list[Place]:
    """The four places next to this one, in the order of the actions."""
    x, y = place
    return [(x + dx, y + dy) for dx, dy in DIRECTIONS.values()]


def by_place(rows: Sequence[str]) -> dict[Place, str]:
    """Each square's symbol, row by row."""
    return {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}


def read_map(text: str, symbols: Collection[str]) -> list[str]:
    """The rows of the option `map`. Spaces between squares do not count, nor does the case of a letter."""
    spellings = TYPESET | {symbol.swapcase(): symbol for symbol in symbols} | {s: s for s in symbols}
    lines = {number: line.rstrip() for number, line in enumerate(text.splitlines(), 1) if line.strip()}
    rows: list[str] = []
    for number, line in lines.items():
        row = "".join(spellings.get(typed, typed) for typed in line if not typed.isspace())
        if stranger := next((symbol for symbol in row if symbol not in symbols), None):
            raise _error(f"{stranger!r} is not a kind of square", f"Use: {' '.join(symbols)}", number)
        if rows and len(row) != len(rows[0]):
            cause = f"this row has {len(row)} squares, but the first has {len(rows[0])}"
            raise _error(cause, "Make the rows equally long; write '.' for an empty square.", number)
        if max(len(row), len(rows) + 1) > LONGEST_SIDE:
            raise _error(f"a map is at most {LONGEST_SIDE} squares each way", "Make it smaller.", number)
        rows.append(row)
    _refuse_gaps(lines)
    if len(rows) == 1 and _looks_joined(text):
        remedy = "Write 'map: |' with the rows below it. If it is just one row, leave out the spaces."
        raise _error("the map's rows seem to have been joined into one line", remedy)
    if not any("S" in row for row in rows):
        raise _error("the map has no start", "Mark a square with S.")
    return rows


def _refuse_gaps(lines: dict[int, str]) -> None:
    """In a rectangle whose squares do not line up, the spaces may well be meant as floor."""
    if len({len(line) for line in lines.values()}) > 1:
        return
    columns = {
        number: [found.start() for found in re.finditer(r"\S", line)] for number, line in lines.items()
    }
    for number in columns:
        if columns[number] != columns[min(columns)]:
            remedy = "Line them up. A space is no square: write '.' for an empty one."
            raise _error("this row's squares are not below the first row's", remedy, number)


def _looks_joined(text: str) -> bool:
    """Without `|`, YAML turns line ends into spaces."""
    pieces = text.split()
    return len(pieces) > 1 and (not text.endswith("\n") or min(map(len, pieces)) > 1)


def _error(cause: str, remedy: str, line: int | None = None) -> InputError:
    return InputError(cause, remedy, key="map", line=line)
