"""The vacuum world: a house that the agent sees only a little of at a time."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from fourfold import InputError, NonNegative, Picture, Probability
from fourfold_worlds import svg
from fourfold_worlds.environment import Environment, StepLimit, Transition
from fourfold_worlds.grid.maps import DIRECTIONS, LONGEST_SIDE, Place, beside, by_place, read_map
from fourfold_worlds.trace import Steps
from fourfold_worlds.vacuum.percepts import (
    FLOORS,
    NUMBERS,
    PERCEPTS,
    WALL,
    Floor,
    Percept,
    in_words,
    read_percept,
)

Side = Annotated[int, Field(ge=1, le=LONGEST_SIDE)]

ACTIONS = (*DIRECTIONS, "suck", "wait")
"""The names of the vacuum cleaner's actions, in the order of their numbers."""
SUCK, WAIT = ACTIONS.index("suck"), ACTIONS.index("wait")
MARKS = {"tile": ".", "wood": "=", "carpet": "~", WALL: "#"}
LEGEND = "@ agent   * dirt   # wall   . tile   = wood   ~ carpet"
SYMBOLS = {mark: floor for floor, mark in MARKS.items()} | {"S": "tile", "*": "tile"}
COLOURS = {"tile": "#f4f6f8", "wood": "#f3ddb5", "carpet": "#cfe6d3", WALL: svg.WALL_COLOUR}
ROOM = 16  # squares that share a floor, on average


class Vacuum(Environment):
    """A house to clean, new in each episode. The agent senses dirt under it, and what is on each side."""

    width: Side = 10
    """Squares from left to right."""
    height: Side = 10
    """Squares from top to bottom."""
    obstacles: Annotated[float, Field(ge=0, le=0.9)] = 0.1
    """The chance that a square is blocked."""
    dirt: dict[Floor, Probability] | Probability = 0.4
    """The chance that a square is dirty: one for all, or one for each of tile, wood and carpet."""
    map: str | None = None
    """One fixed house: S start, # wall, . tile, = wood, ~ carpet. If it has any *, only those are dirty."""
    dirt_reward: NonNegative = 10.0
    """What cleaning a dirty square earns."""
    move_cost: NonNegative = 1.0
    """What every action but `wait` costs."""
    max_steps: StepLimit | None = 100
    """How long the battery lasts."""
    values: Literal["actions", "states"] = "states"
    """What the hypothesis gives values to: each action, for reinforcement learning, or the percept alone."""

    def validate(self) -> None:
        self.layout = [] if self.map is None else read_map(self.map, SYMBOLS)
        chances = self.dirt if isinstance(self.dirt, dict) else dict.fromkeys(FLOORS, self.dirt)
        self.chances: dict[Any, float] = chances
        if missing := [floor for floor in FLOORS if floor not in self.chances]:
            raise InputError(f"there is no chance for {missing[0]}", "Give one for each floor.", key="dirt")

    def setup(self, task: Any) -> None:
        self.actions, self.states = ACTIONS, len(PERCEPTS)
        self.columns = len(self.layout[0]) if self.layout else self.width
        self.rows = len(self.layout) if self.layout else self.height
        self.drawn = {place: symbol for place, symbol in by_place(self.layout).items() if symbol != "#"}

    def reset(self) -> int:
        self.floors = {place: SYMBOLS[symbol] for place, symbol in self.drawn.items()} or self._build()
        starts = self._marked("S") or list(self.floors)
        self.here = starts[self.rng.integers(len(starts))]
        self.dirty = set(self._marked("*") or self._scatter_dirt())
        return self._sense()

    def _marked(self, mark: str) -> list[Place]:
        return [place for place, symbol in self.drawn.items() if symbol == mark]

    def _scatter_dirt(self) -> list[Place]:
        draws = zip(self.floors.items(), self.rng.random(len(self.floors)).tolist(), strict=True)
        return [place for (place, floor), luck in draws if luck < self.chances[floor]]

    def _build(self) -> dict[Place, str]:
        """A random house: a square has the floor of the nearest room's centre, and all can be reached."""
        from scipy.ndimage import label
        from scipy.spatial import KDTree

        blocked = self.rng.random((self.width, self.height)) < self.obstacles
        if blocked.all():
            blocked[self.width // 2, self.height // 2] = False
        parts, _ = label(~blocked)
        largest = 1 + np.bincount(parts.ravel())[1:].argmax()  # part 0 is the obstacles
        places = np.argwhere(parts == largest)
        centres = self.rng.random((max(len(FLOORS), blocked.size // ROOM), 2)) * blocked.shape - 0.5
        rooms = KDTree(centres).query(places)[1].tolist()
        return {
            (x, y): FLOORS[room % len(FLOORS)] for (x, y), room in zip(places.tolist(), rooms, strict=True)
        }

    def step(self, action: int) -> Transition:
        reward = 0.0 if action == WAIT else -self.move_cost
        if action == SUCK and self.here in self.dirty:
            self.dirty.remove(self.here)
            reward += self.dirt_reward
        elif action < len(DIRECTIONS) and (there := beside(self.here)[action]) in self.floors:
            self.here = there
        return Transition(self._sense(), reward)

    def _sense(self) -> int:
        around = tuple([self.floors.get(place, WALL) for place in beside(self.here)])
        return NUMBERS[Percept(self.here in self.dirty, self.floors[self.here], around)]

    def describe(self, percept: int) -> str:
        return in_words(PERCEPTS[percept])

    def parse(self, text: str) -> int:
        return NUMBERS[read_percept(text)]

    def draw(self, item: int) -> Picture:
        """A percept, as the little of the house that it shows."""
        dirty, floor, around = PERCEPTS[item]
        seen = {(1, 1): floor, **dict(zip(beside((1, 1)), around, strict=True))}
        return Picture(self.describe(item), _drawing(3, 3, seen, {(1, 1)} if dirty else set(), (1, 1)))

    def scene(self, percept: int) -> Picture:
        house = {(x, y): self.floors.get((x, y), WALL) for y in range(self.rows) for x in range(self.columns)}
        marks = {place: MARKS[floor] for place, floor in house.items()} | dict.fromkeys(self.dirty, "*")
        marks[self.here] = "@"
        text = "\n".join(" ".join(marks[x, y] for x in range(self.columns)) for y in range(self.rows))
        return Picture(text, _drawing(self.columns, self.rows, house, self.dirty, self.here))

    def replay(self, trace: Steps, episode: int) -> Sequence[Picture]:
        first, *later = super().replay(trace, episode)
        return [replace(first, text=f"{first.text}\n{LEGEND}"), *later]


def _drawing(columns: int, rows: int, house: dict[Place, str], dirty: set[Place], here: Place) -> str:
    floors = svg.squares({place: COLOURS[floor] for place, floor in house.items()})
    return svg.drawing(columns, rows, [floors, svg.agent(here), svg.specks(sorted(dirty))])
