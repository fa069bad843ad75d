"""The vacuum world: a house that the agent sees only a little of at a time."""

import re
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from fourfold import InputError, NonNegative, Picture, Probability, suggest
from fourfold_worlds import maps
from fourfold_worlds.environment import Environment, Outcome, StepLimit

Floor = Literal["tile", "wood", "carpet"]
Place = tuple[int, int]
Side = Annotated[int, Field(ge=1, le=maps.LONGEST_SIDE)]

FLOORS: tuple[Floor, ...] = ("tile", "wood", "carpet")
WALL = "wall"
MOVES = tuple(maps.DIRECTIONS.values())
ACTIONS = (*maps.DIRECTIONS, "suck", "wait")
SUCK, WAIT = ACTIONS.index("suck"), ACTIONS.index("wait")
SYMBOLS = {".": "tile", "=": "wood", "~": "carpet", "#": WALL, "S": "tile", "*": "tile"}
COLOURS = {"tile": "#f4f6f8", "wood": "#f3ddb5", "carpet": "#cfe6d3", WALL: maps.WALL_COLOUR}
ROOM = 16  # squares that share a floor, on average


class Percept(NamedTuple):
    """All that the agent senses. It has no map, and does not know where it is."""

    dirty: bool
    floor: str
    around: tuple[str, ...]  # the floor, or a wall, in each direction


# The environment gives a percept as its number in this list, so that a lookup table can learn here too.
PERCEPTS = [Percept(*parts) for parts in product((False, True), FLOORS, product((*FLOORS, WALL), repeat=4))]
NUMBERS = {percept: number for number, percept in enumerate(PERCEPTS)}


def beside(place: Place) -> list[Place]:
    """The four places next to this one, in the order of the actions."""
    x, y = place
    return [(x + dx, y + dy) for dx, dy in MOVES]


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
        self.layout = None if self.map is None else maps.read_map(self.map, SYMBOLS)
        self.chances = self.dirt if isinstance(self.dirt, dict) else dict.fromkeys(FLOORS, self.dirt)
        if missing := [floor for floor in FLOORS if floor not in self.chances]:
            raise InputError(f"there is no chance for {missing[0]}", "Give one for each floor.", key="dirt")

    def setup(self, task: Any) -> None:
        self.actions, self.states = ACTIONS, len(PERCEPTS)
        self.columns = len(self.layout[0]) if self.layout else self.width
        self.rows = len(self.layout) if self.layout else self.height

    def reset(self) -> int:
        drawn = {(x, y): symbol for y, row in enumerate(self.layout or ()) for x, symbol in enumerate(row)}
        self.floors = {place: SYMBOLS[s] for place, s in drawn.items() if s != "#"} or self._build()
        starts = [place for place in self.floors if drawn.get(place, "S") == "S"]
        self.here = starts[self.rng.integers(len(starts))]
        luck = dict(zip(self.floors, self.rng.random(len(self.floors)).tolist(), strict=True))
        chances: dict[Any, float] = self.chances
        self.dirty = {place for place, symbol in drawn.items() if symbol == "*"} or {
            place for place, floor in self.floors.items() if luck[place] < chances[floor]
        }
        return self._sense()

    def _build(self) -> dict[Place, str]:
        """A random house: a square has the floor of the nearest room's centre, and all can be reached."""
        from scipy.ndimage import label
        from scipy.spatial import KDTree

        blocked = self.rng.random((self.width, self.height)) < self.obstacles
        blocked[self.width // 2, self.height // 2] &= not blocked.all()
        parts, _ = label(~blocked)
        places = np.argwhere(parts == 1 + np.bincount(parts.ravel())[1:].argmax())
        centres = self.rng.random((max(len(FLOORS), blocked.size // ROOM), 2)) * blocked.shape - 0.5
        rooms = KDTree(centres).query(places)[1].tolist()
        return {
            (x, y): FLOORS[room % len(FLOORS)] for (x, y), room in zip(places.tolist(), rooms, strict=True)
        }

    def step(self, action: int) -> Outcome:
        reward = 0.0 if action == WAIT else -self.move_cost
        if action == SUCK and self.here in self.dirty:
            self.dirty.remove(self.here)
            reward += self.dirt_reward
        elif action < len(MOVES) and (there := beside(self.here)[action]) in self.floors:
            self.here = there
        return Outcome(self._sense(), reward)

    def _sense(self) -> int:
        around = tuple([self.floors.get(place, WALL) for place in beside(self.here)])
        return NUMBERS[Percept(self.here in self.dirty, self.floors[self.here], around)]

    def describe(self, percept: int) -> str:
        dirty, floor, around = PERCEPTS[percept]
        sides = ", ".join(f"{thing} {way}" for thing, way in zip(around, maps.DIRECTIONS, strict=True))
        return f"{'dirty' if dirty else 'clean'} {floor}, {sides}"

    def parse(self, text: str) -> int:
        """Such as `dirty carpet, wall up`. Unless it is named, the floor is tile, and the same all round."""
        words = re.findall(r"[^\s,;\"']+", text.lower())
        known = ("dirty", "clean", *FLOORS, WALL, *maps.DIRECTIONS)
        if stranger := next((word for word in words if word not in known), None):
            raise InputError(f"'{stranger[:60]}' is not part of a percept", suggest(stranger, known))
        here, sides = list[str](), dict[str, str]()
        for word in words:
            if word in maps.DIRECTIONS and word not in sides and here and here[-1] in (*FLOORS, WALL):
                sides[word] = here.pop()
            else:
                here.append(word)
        match sorted(here, key=known.index):
            case ["dirty" | "clean" as dirt, *floors] if len(floors) < 2 and set(floors) <= set(FLOORS):
                floor = floors[0] if floors else FLOORS[0]
                around = tuple(sides.get(way, floor) for way in maps.DIRECTIONS)
                return NUMBERS[Percept(dirt == "dirty", floor, around)]
        raise InputError(
            f"'{text[:60]}' is not a percept", "Write one such as: dirty carpet, wall up, tile left"
        )

    def draw(self, item: int) -> Picture:
        """A percept, as the little of the house that it shows."""
        dirty, floor, around = PERCEPTS[item]
        seen = {(1, 1): floor, **dict(zip(beside((1, 1)), around, strict=True))}
        return Picture(self.describe(item), _drawing(3, 3, seen, {(1, 1)} if dirty else set(), (1, 1)))

    def scene(self, percept: int) -> Picture:
        house = {(x, y): self.floors.get((x, y), WALL) for y in range(self.rows) for x in range(self.columns)}
        symbols = {floor: symbol for symbol, floor in reversed(SYMBOLS.items())}
        marks = {place: symbols[floor] for place, floor in house.items()} | dict.fromkeys(self.dirty, "*")
        marks[self.here] = "@"
        text = "\n".join(" ".join(marks[x, y] for x in range(self.columns)) for y in range(self.rows))
        return Picture(text, _drawing(self.columns, self.rows, house, self.dirty, self.here))


def _drawing(columns: int, rows: int, house: dict[Place, str], dirty: set[Place], here: Place) -> str:
    shapes = [maps.squares([at for at in house if house[at] == kind], COLOURS[kind]) for kind in COLOURS]
    return maps.drawing(columns, rows, [*shapes, maps.agent(*here), maps.specks(sorted(dirty))])
