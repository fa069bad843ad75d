"""Grid worlds, drawn as text."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fourfold import (
    Exhibit,
    Floats,
    Hypothesis,
    InputError,
    Items,
    Options,
    PerformanceElement,
    Picture,
    Probability,
)
from fourfold_worlds import maps
from fourfold_worlds.dynamics import Dynamics, KnownEnvironment
from fourfold_worlds.environment import read_whole_numbers
from fourfold_worlds.greedy import Greedy

MOST_LABELLED = 1600  # squares; on a larger map, words would be too small to read
TIE = 1e-9  # actions this close in value are drawn as equally good


class Square(Options):
    """A kind of square."""

    reward: float | None = None
    """What a move onto it earns, in place of the step reward."""
    ends: bool = False
    """Whether the episode ends there."""
    restart: bool = False
    """Whether the agent is sent back to the first start square."""
    wall: bool = False
    """Whether it cannot be entered."""


USUAL_SQUARES = {
    ".": Square(),
    "S": Square(),
    "#": Square(wall=True),
    "+": Square(reward=1, ends=True),
    "-": Square(reward=-1, ends=True),
    "G": Square(ends=True),
    "C": Square(reward=-100, restart=True),
}


class Grid(KnownEnvironment):
    """A grid world. The agent knows its square, and moves up, right, down or left; a wall leaves it in place.

    A square is named by its column and row, counted from 1 at the bottom left.
    """

    map: str
    """A line for each row: . floor, # wall, S start, + ends with +1, - ends with -1, G ends, C cliff."""
    slip: Probability = 0.0
    """The chance that a move goes at right angles instead, half to each side."""
    step_reward: float = -0.04
    """What a move earns, unless it lands on a square that has a reward of its own."""
    squares: dict[str, Square] = {}  # noqa: RUF012 (each instance gets a copy)
    """More kinds of square, or new meanings for the usual ones, such as `T: {reward: 5, ends: true}`."""

    def validate(self) -> None:
        for symbol, kind in self.squares.items():
            if len(symbol) != 1 or symbol.isspace():
                raise InputError("this is not one character", "Use one, such as T.", key=("squares", symbol))
            if kind.ends + kind.restart + kind.wall > (symbol != "S"):
                remedy = "Give at most one of 'ends', 'restart' and 'wall', and none for S."
                raise InputError("a square cannot do this", remedy, key=("squares", symbol))
        self.kinds = USUAL_SQUARES | self.squares
        self.layout = maps.read_map(self.map, self.kinds)

    def setup(self, task: Any) -> None:
        self.places = [
            (x, y) for y, row in enumerate(self.layout) for x in range(len(row)) if not self._kind(x, y).wall
        ]
        self.numbers = {place: state for state, place in enumerate(self.places)}
        self.actions, self.states = tuple(maps.DIRECTIONS), len(self.places)
        self.columns, self.rows = len(self.layout[0]), len(self.layout)
        self.bounds = [(0.5, self.columns + 0.5), (0.5, self.rows + 0.5)]
        self.points = np.array([(x + 1, self.rows - y) for x, y in self.places], np.float64)
        self.dynamics = self._dynamics()

    def _kind(self, x: int, y: int) -> Square:
        return self.kinds[self.layout[y][x]]

    def _dynamics(self) -> Dynamics:
        kinds = [self._kind(*place) for place in self.places]
        ends, restart = np.array([[kind.ends, kind.restart] for kind in kinds]).T
        reward = np.array([self.step_reward if kind.reward is None else kind.reward for kind in kinds], float)
        first = np.array([state for state, (x, y) in enumerate(self.places) if self.layout[y][x] == "S"])
        self.starts = np.flatnonzero(~ends & ~restart).tolist()
        neighbours = np.array(
            [
                [self.numbers.get((x + dx, y + dy), state) for dx, dy in maps.DIRECTIONS.values()]
                for state, (x, y) in enumerate(self.places)
            ]
        )
        ways = [[way, (way - 1) % 4, (way + 1) % 4] for way in range(4)]  # ahead, to the left, to the right
        lands = np.ascontiguousarray(neighbours[:, ways])
        chance = np.ones(lands.shape) * [1 - self.slip, self.slip / 2, self.slip / 2]
        return Dynamics(chance, np.where(restart[lands], first[0], lands), reward[lands], ends[lands], first)

    def coordinates(self, percepts: Items) -> Floats:
        return self.points[np.asarray(percepts, np.int64)]

    def describe(self, percept: int) -> str:
        return "({:.0f},{:.0f})".format(*self.points[percept])

    def parse(self, text: str) -> int:
        column, row = read_whole_numbers(text, [range(1, self.columns + 1), range(1, self.rows + 1)])
        state = self.numbers.get((column - 1, self.rows - row), -1)
        if state not in self.starts:
            cause = f"the agent never acts on ({column},{row}), which is '{self.layout[-row][column - 1]}'"
            raise InputError(cause, "Give a column and a row, counted from 1 at the bottom left.")
        return state

    def draw(self, item: int) -> Picture:
        here = self.places[item]
        text = self._text({here: "@"})
        return Picture(text, maps.drawing(self.columns, self.rows, [*self._shapes({}), maps.agent(*here)]))

    def exhibits(self, performer: PerformanceElement, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        if isinstance(performer, Greedy):
            predicted = hypothesis.predict(self.every_row(hypothesis))
            yield self.chart(
                "Learned values and policy", predicted.max(axis=1), self.action_values(predicted)
            )
        best = self.optimal_values()
        yield self.chart("Value iteration, for comparison", best, self.look_ahead(best))
        yield from super().exhibits(performer, hypothesis)

    def chart(self, title: str, values: Floats, action_values: Floats) -> Picture:
        """Each square's value and its best actions."""
        best = action_values >= action_values.max(axis=1, keepdims=True) - TIE
        scale, cells, colours, labels = np.abs(values[self.starts]).max() or 1.0, {}, {}, []
        for state in self.starts:
            place, value = self.places[state], values[state]
            arrows = "".join(arrow for arrow, good in zip(maps.ARROWS, best[state], strict=True) if good)
            number = f"{value:.{3 if scale < 10 else 1}f}"
            cells[place], colours[place] = f"{arrows[0]}{number}", _shade(value, 0.45 * abs(value) / scale)
            labels += [maps.label(*place, arrows, 26 if len(arrows) < 3 else 16, 0.33)]
            labels += [maps.label(*place, number, 15, 0.76)]
        shapes = [*self._shapes(colours), *(labels if len(cells) <= MOST_LABELLED else ())]
        return Picture(self._text(cells), maps.drawing(self.columns, self.rows, shapes), title)

    def _text(self, cells: dict[tuple[int, int], str]) -> str:
        width = max(map(len, cells.values()))
        return "\n".join(
            " ".join(cells.get((x, y), symbol).center(width) for x, symbol in enumerate(row))
            for y, row in enumerate(self.layout)
        )

    def _shapes(self, colours: dict[tuple[int, int], str]) -> Iterator[str]:
        """The map. Squares that are given colours are left without words."""
        for y, row in enumerate(self.layout):
            for x, symbol in enumerate(row):
                kind = self.kinds[symbol]
                plain = _shade(kind.reward or 0, 0.8 if kind.reward or kind.ends else 0)
                yield maps.squares([(x, y)], maps.WALL_COLOUR if kind.wall else colours.get((x, y), plain))
                if (x, y) not in colours and not kind.wall and (symbol != "." or kind.reward):
                    yield maps.label(x, y, symbol if kind.reward is None else f"{kind.reward:+g}", 20)


def _shade(value: float, strength: float) -> str:
    """Green for good and orange for bad, mixed with white."""
    colour = (0, 158, 115) if value >= 0 else (230, 120, 40)
    return "#" + "".join(f"{round(255 + (part - 255) * strength):02x}" for part in colour)
