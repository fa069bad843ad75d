"""Printing. Users' text stays text: it is never markup, and its control characters are shown, not obeyed."""

import re
import sys
from typing import Any, TextIO

from fourfold.display.exhibits import Exhibit, Picture, Replay, Table
from fourfold.display.text import row_texts

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: object) -> str:
    """Text that cannot move the cursor or change the terminal."""
    return CONTROL_CHARACTERS.sub(lambda match: ascii(match[0])[1:-1], str(text))


def say(text: object = "") -> None:
    """Print a result to standard output."""
    _print(text, sys.stdout)


def remark(text: object) -> None:
    """Print progress or a warning to standard error."""
    _print(text, sys.stderr)


def show(exhibit: Exhibit) -> None:
    """Print an exhibit. Of a plot, a terminal gets only the title."""
    if exhibit.title:
        say(exhibit.title)
    if isinstance(exhibit, Table):
        _print_table(exhibit)
    elif isinstance(exhibit, Picture):
        say(exhibit.text)
    elif isinstance(exhibit, Replay):
        for frame in exhibit.frames:
            show(frame)


def _print(text: object, stream: TextIO) -> None:
    print(_encodable(printable(text), stream), file=stream, flush=True)


def _encodable(text: str, stream: TextIO) -> str:
    """A narrow console, such as one in cp1252, shows what it can, and the code of each other character."""
    encoding = stream.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def _print_table(table: Table) -> None:
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    grid = Grid(box=None, padding=(0, 0, 0, 2), header_style="dim", show_header=any(table.columns))
    first: Any = table.rows[0] if table.rows else table.columns
    for name, value in zip(table.columns, first, strict=True):
        grid.add_column(
            Text(printable(name)),
            justify="right" if isinstance(value, int | float) else "left",
            overflow="fold",
        )
    for row in table.rows:
        grid.add_row(*(Text(printable(text)) for text in row_texts(row)))
    console = Console(width=None if sys.stdout.isatty() else 200)
    with console.capture() as capture:
        console.print(grid)
    print(_encodable("\n".join(line.rstrip() for line in capture.get().splitlines()), sys.stdout), flush=True)
    if table.note:
        say(f"  {table.note}")
