"""Any board as text and as a drawing, with row 1 at the top."""

from collections.abc import Mapping
from html import escape
from typing import Any

from fourfold import Picture

CELL, MARGIN = 40, 20  # pixels
PAINT = {1: ("#1c1c1c", "#fff"), -1: ("#fff", "#1c1c1c")}  # by a piece's sign: its disc, and any letter on it


def column_name(column: int) -> str:
    return chr(ord("a") + column) if column < 26 else column_name(column // 26 - 1) + column_name(column % 26)


def square_name(row: int, column: int) -> str:
    return f"{column_name(column)}{row + 1}"


def draw_board(board: Any, pieces: Mapping[int, str], by_column: bool) -> Picture:
    """If moves are numbers, the columns are numbered, and a click on any square of a column chooses it."""
    rows, columns = board.shape
    tops = [str(column + 1) if by_column else column_name(column) for column in range(columns)]
    sides = ["" if by_column else str(row + 1) for row in range(rows)]
    cells = [[pieces.get(cell, str(cell)) for cell in row] for row in board.tolist()]
    width = max(len(text) for line in (tops, *cells) for text in line)
    lines = [
        f"{side:>{len(sides[-1])}} {' '.join(text.rjust(width) for text in line)}"
        for side, line in zip(["", *sides], [tops, *cells], strict=True)
    ]

    parts = [_text(MARGIN + (i + 0.5) * CELL, MARGIN / 2, top) for i, top in enumerate(tops)]
    parts += [_text(MARGIN / 2, MARGIN + (i + 0.5) * CELL, side) for i, side in enumerate(sides)]
    for column, top in enumerate(tops):
        if by_column:
            squares = [(top, range(rows))]
        else:
            squares = [(square_name(row, column), range(row, row + 1)) for row in range(rows)]
        for name, span in squares:
            x, y = MARGIN + column * CELL, MARGIN + span[0] * CELL
            parts.append(f'<g data-square="{name}"><rect x="{x}" y="{y}" width="{CELL}" ')
            parts.append(f'height="{len(span) * CELL}" fill="#8aa1b1" stroke="#52657a"/>')
            for row in span:
                parts.append(
                    _piece(x + CELL / 2, MARGIN + (row + 0.5) * CELL, int(board[row, column]), pieces)
                )
            parts.append("</g>")
    across, down = MARGIN + columns * CELL + 1, MARGIN + rows * CELL + 1
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
        f'viewBox="0 0 {across} {down}" font-family="sans-serif" font-size="14">'
        f'<rect width="{across}" height="{down}" fill="#fff"/>'
    )
    return Picture("\n".join(lines), f"{svg}{''.join(parts)}</svg>")


def _piece(x: float, y: float, piece: int, pieces: Mapping[int, str]) -> str:
    if piece not in pieces:
        return _text(x, y, str(piece))
    if piece == 0:
        return f'<circle cx="{x}" cy="{y}" r="2" fill="#52657a"/>'
    disc, ink = PAINT[1 if piece > 0 else -1]
    return f'<circle cx="{x}" cy="{y}" r="16" fill="{disc}"/>{_text(x, y, pieces[piece], ink)}'


def _text(x: float, y: float, text: str, ink: str = "#1c1c1c") -> str:
    return f'<text x="{x}" y="{y + 5}" text-anchor="middle" fill="{ink}">{escape(text)}</text>'
