"""The grid world."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from fourfold import (
    Exhibit,
    Floats,
    Hypothesis,
    InputError,
    Items,
    PerformanceElement,
    Picture,
    Probability,
)
from fourfold_worlds.acting.greedy import Greedy
from fourfold_worlds.dynamics import Dynamics, KnownEnvironment
from fourfold_worlds.grid import maps
from fourfold_worlds.grid.pictures import Painter
from fourfold_worlds.grid.squares import USUAL_SQUARES, Square
from fourfold_worlds.typed_numbers import read_whole_numbers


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
            if symbol == "S" and (kind.ends or kind.restart or kind.wall):
                raise InputError("the start cannot do this", "Give it only a reward.", key=("squares", "S"))
        self.kinds = USUAL_SQUARES | self.squares
        self.layout = maps.read_map(self.map, self.kinds)

    def setup(self, task: Any) -> None:
        self.symbols = maps.by_place(self.layout)
        self.places = [place for place, symbol in self.symbols.items() if not self.kinds[symbol].wall]
        self.numbers = {place: state for state, place in enumerate(self.places)}
        self.actions, self.states = tuple(maps.DIRECTIONS), len(self.places)
        self.columns, self.rows = len(self.layout[0]), len(self.layout)
        self.bounds = [(0.5, self.columns + 0.5), (0.5, self.rows + 0.5)]
        self.points = np.array([(x + 1, self.rows - y) for x, y in self.places], np.float64)
        self.dynamics = self._dynamics()

    def _neighbours(self, state: int) -> list[int]:
        """Where a move in each direction lands. At a wall or the edge, that is where it began."""
        return [self.numbers.get(place, state) for place in maps.beside(self.places[state])]

    def _dynamics(self) -> Dynamics:
        kinds = [self.kinds[self.symbols[place]] for place in self.places]
        ends, restart = np.array([[kind.ends, kind.restart] for kind in kinds]).T
        reward = np.array([self.step_reward if kind.reward is None else kind.reward for kind in kinds], float)
        first = np.array([state for state, place in enumerate(self.places) if self.symbols[place] == "S"])
        self.starts = np.flatnonzero(~ends & ~restart).tolist()
        neighbours = np.array([self._neighbours(state) for state in range(len(self.places))])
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
        place = column - 1, self.rows - row
        kind = self.kinds[self.symbols[place]]
        if kind.wall or kind.ends or kind.restart:
            cause = f"the agent never acts on ({column},{row}), which is '{self.symbols[place]}'"
            raise InputError(cause, "Give a column and a row, counted from 1 at the bottom left.")
        return self.numbers[place]

    def draw(self, item: int) -> Picture:
        return Painter(self.layout, self.kinds).agent_on(self.places[item])

    def exhibits(self, performer: PerformanceElement, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        if isinstance(performer, Greedy):
            predicted = hypothesis.predict(self.every_row(hypothesis))
            values, action_values = predicted.max(axis=1), self.action_values(predicted)
            yield self._values_and_policy("Learned values and policy", values, action_values)
        best = self.optimal_values()
        yield self._values_and_policy("Value iteration, for comparison", best, self.look_ahead(best))
        yield from super().exhibits(performer, hypothesis)

    def _values_and_policy(self, title: str, values: Floats, action_values: Floats) -> Picture:
        places, painter = [self.places[state] for state in self.starts], Painter(self.layout, self.kinds)
        return painter.values_and_policy(title, places, values[self.starts], action_values[self.starts])
