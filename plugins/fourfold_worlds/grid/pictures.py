"""A grid world as text and as a drawing: the agent on it, or each square's value and best actions."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from fourfold import Floats, Picture
from fourfold_worlds import svg
from fourfold_worlds.grid.maps import Place

if TYPE_CHECKING:
    from fourfold_worlds.grid.world import Grid, Square

ARROWS = "↑→↓←"
GREEN, ORANGE = (0, 158, 115), (230, 120, 40)
MOST_LABELLED = 1600  # squares; on a larger map, words would be too small to read
TIE = 1e-9  # actions this close in value are drawn as equally good


def agent_on(grid: "Grid", here: Place) -> Picture:
    """The map, with the agent on it."""
    shapes = [*_map(grid, {}), svg.agent(here)]
    return Picture(_text(grid, {here: "@"}), svg.drawing(grid.columns, grid.rows, shapes))


def values_and_policy(grid: "Grid", title: str, values: Floats, action_values: Floats) -> Picture:
    """Each square's value and its best actions."""
    best = (action_values >= action_values.max(axis=1, keepdims=True) - TIE).tolist()
    scale = np.abs(values[grid.starts]).max() or 1.0
    decimals = 3 if scale < 10 else 1
    cells, colours, labels = {}, {}, []
    for state in grid.starts:
        place, value = grid.places[state], float(values[state])
        arrows = "".join(arrow for arrow, good in zip(ARROWS, best[state], strict=True) if good)
        number = f"{value:.{decimals}f}"
        cells[place], colours[place] = arrows[0] + number, _shade(value, 0.45 * abs(value) / scale)
        if len(grid.starts) <= MOST_LABELLED:
            labels.append(svg.label(place, arrows, 26 if len(arrows) < 3 else 16, height=0.33))
            labels.append(svg.label(place, number, 15, height=0.76))
    drawing = svg.drawing(grid.columns, grid.rows, [*_map(grid, colours), *labels])
    return Picture(_text(grid, cells), drawing, title)


def _text(grid: "Grid", cells: dict[Place, str]) -> str:
    """The map, with some squares replaced by words."""
    width = max(map(len, cells.values()))
    return "\n".join(
        " ".join(cells.get((x, y), symbol).center(width) for x, symbol in enumerate(row))
        for y, row in enumerate(grid.layout)
    )


def _map(grid: "Grid", colours: dict[Place, str]) -> Iterator[str]:
    """The map's shapes. Squares that are given colours are left without words."""
    usual = {symbol: _colour(kind) for symbol, kind in grid.kinds.items()}
    yield svg.squares({place: usual[symbol] for place, symbol in grid.symbols.items()} | colours)
    for place, symbol in grid.symbols.items():
        kind = grid.kinds[symbol]
        if place not in colours and not kind.wall and (symbol != "." or kind.reward):
            yield svg.label(place, symbol if kind.reward is None else f"{kind.reward:+g}", 20)


def _colour(kind: "Square") -> str:
    if kind.wall:
        return svg.WALL_COLOUR
    return _shade(kind.reward or 0, 0.8 if kind.reward or kind.ends else 0)


def _shade(value: float, strength: float) -> str:
    """Green for good and orange for bad, mixed with white."""
    colour = GREEN if value >= 0 else ORANGE
    return "#" + "".join(f"{round(255 + (part - 255) * strength):02x}" for part in colour)
