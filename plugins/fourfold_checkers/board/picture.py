"""A board as text and as SVG, with Black at the top."""

from fourfold_checkers.board.squares import SQUARES, row_and_column

Squares = frozenset[int]
CELL = 44  # pixels
CROWN = "m-9 6l-2-12 6 5 5-8 5 8 6-5-2 12z"


def as_text(black: Squares, red: Squares, kings: Squares) -> str:
    """Men are b and r, and kings B and R. The squares' numbers stand beside the board."""
    letters = dict.fromkeys(black, "b") | dict.fromkeys(red, "r")
    pieces, numbers = [[" "] * 8 for _ in range(8)], [["  "] * 8 for _ in range(8)]
    for square in SQUARES:
        row, column = row_and_column(square)
        letter = letters.get(square, ".")
        pieces[row][column] = letter.upper() if square in kings else letter
        numbers[row][column] = f"{square:2}"
    return "\n".join(
        f"{' '.join(left)}    {''.join(right)}".rstrip() for left, right in zip(pieces, numbers, strict=True)
    )


def as_svg(black: Squares, red: Squares, kings: Squares) -> str:
    """Red's pieces are light and ringed, so the sides differ in more than hue."""
    size = 8 * CELL
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" viewBox="0 0 {size} {size}" '
        f'font-family="sans-serif" font-size="9"><rect width="{size}" height="{size}" fill="#f0e6d2"/>'
    ]
    for square in SQUARES:
        row, column = row_and_column(square)
        parts.append(
            f'<g data-square="{square}" transform="translate({column * CELL} {row * CELL})">'
            f'<rect width="{CELL}" height="{CELL}" fill="#8aa1b1"/><text x="1" y="9">{square}</text>'
        )
        if square in black or square in red:
            paint = 'fill="#1c1c1c"' if square in black else 'fill="#f2705f" stroke="#fff" stroke-width="3"'
            parts.append(f'<circle cx="23" cy="24" r="15" {paint}/>')
        if square in kings:
            parts.append(f'<path d="M23 24{CROWN}" fill="#fff"/>')
        parts.append("</g>")
    return "".join(parts) + "</svg>"
