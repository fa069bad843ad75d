"""A grid world as text and as a drawing: the agent on it, or each square's value and best actions."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress

import numpy as np

from fourfold import Floats, Picture
from fourfold_worlds import svg
from fourfold_worlds.grid.maps import Place, by_place
from fourfold_worlds.grid.squares import Square

ARROWS = "↑→↓←"
GREEN, ORANGE = (0, 158, 115), (230, 120, 40)
MOST_LABELLED = 1600  # squares; on a larger map, words would be too small to read
TIE = 1e-9  # actions this close in value are drawn as equally good


class Painter:
    """Draws one map."""

    def __init__(self, layout: Sequence[str], kinds: Mapping[str, Square]) -> None:
        self.layout, self.kinds, self.size = layout, kinds, (len(layout[0]), len(layout))

    def agent_on(self, here: Place) -> Picture:
        """The map, with the agent on it."""
        return Picture(self._text({here: "@"}), svg.drawing(*self.size, [*self._shapes({}), svg.agent(here)]))

    def values_and_policy(self, title: str, places: Sequence[Place], values: Floats, Q: Floats) -> Picture:
        """Each place's value and its best actions."""
        best = (Q.max(axis=1, keepdims=True) - Q <= TIE).tolist()
        scale = np.abs(values).max() or 1.0
        cells, colours, labels = {}, {}, []
        for place, value, is_best in zip(places, values.tolist(), best, strict=True):
            arrows, number = "".join(compress(ARROWS, is_best)), f"{value:.{3 if scale < 10 else 1}f}"
            cells[place], colours[place] = arrows[0] + number, _shade(value, 0.45 * abs(value) / scale)
            if len(places) <= MOST_LABELLED:
                labels.append(svg.label(place, arrows, 26 if len(arrows) < 3 else 16, height=0.33))
                labels.append(svg.label(place, number, 15, height=0.76))
        return Picture(self._text(cells), svg.drawing(*self.size, [*self._shapes(colours), *labels]), title)

    def _text(self, cells: dict[Place, str]) -> str:
        """The map, with some squares replaced by words."""
        width = max(map(len, cells.values()))
        return "\n".join(
            " ".join(cells.get((x, y), symbol).center(width) for x, symbol in enumerate(row))
            for y, row in enumerate(self.layout)
        )

    def _shapes(self, colours: dict[Place, str]) -> Iterator[str]:
        """The map as SVG. Squares that are given colours are left without words."""
        symbols, usual = by_place(self.layout), {symbol: _colour(kind) for symbol, kind in self.kinds.items()}
        yield svg.squares({place: usual[symbol] for place, symbol in symbols.items()} | colours)
        for place, symbol in symbols.items():
            kind = self.kinds[symbol]
            if place not in colours and not kind.wall and (symbol != "." or kind.reward):
                yield svg.label(place, symbol if kind.reward is None else f"{kind.reward:+g}", 20)


def _colour(kind: Square) -> str:
    if kind.wall:
        return svg.WALL_COLOUR
    return _shade(kind.reward or 0, 0.8 if kind.reward or kind.ends else 0)


def _shade(value: float, strength: float) -> str:
    """Green for good and orange for bad, mixed with white."""
    colour = GREEN if value >= 0 else ORANGE
    return "#" + "".join(f"{round(255 + (part - 255) * strength):02x}" for part in colour)
