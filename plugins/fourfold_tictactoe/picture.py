"""A board as text and as a drawing. Empty squares show their numbers. `data-square` lets them be clicked."""

from fourfold import Picture

GRID = '<path d="M60 6V174M120 6V174M6 60H174M6 120H174" stroke="#52657a" stroke-width="2"/>'
SQUARE = '<rect x="-30" y="-30" width="60" height="60" fill="#fff"/>'
MARKS = {
    "X": '<path d="M-16-16L16 16M16-16L-16 16" stroke="#0072b2" stroke-width="6" stroke-linecap="round"/>',
    "O": '<circle r="17" fill="none" stroke="#d55e00" stroke-width="6"/>',
}
NUMBER = '<text y="5" text-anchor="middle" font-family="sans-serif" font-size="14" fill="#8595a6">{}</text>'


def draw_board(position: str) -> Picture:
    squares = "".join(
        f'<g data-square="{i + 1}" transform="translate({30 + i % 3 * 60} {30 + i // 3 * 60})">{SQUARE}'
        f"{MARKS.get(mark) or NUMBER.format(i + 1)}</g>"
        for i, mark in enumerate(position)
    )
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="180" height="180" viewBox="0 0 180 180">'
    text = "\n".join(" ".join(position[row : row + 3]) for row in (0, 3, 6))
    return Picture(text, f"{svg}{squares}{GRID}</svg>")
