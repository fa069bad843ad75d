"""What the vacuum agent senses, and how a user types it."""

import re
from itertools import product
from typing import Literal, NamedTuple

from fourfold import InputError, suggest
from fourfold_worlds.grid.maps import DIRECTIONS

Floor = Literal["tile", "wood", "carpet"]
FLOORS: tuple[Floor, ...] = ("tile", "wood", "carpet")
WALL = "wall"
WORDS = ("dirty", "clean", *FLOORS, WALL, *DIRECTIONS)


class Percept(NamedTuple):
    """All that the agent senses. It has no map, and does not know where it is."""

    dirty: bool
    floor: str
    around: tuple[str, ...]  # the floor, or a wall, in each direction


# The environment gives a percept as its number in this list, so that a lookup table can learn here too.
PERCEPTS = [Percept(*parts) for parts in product((False, True), FLOORS, product((*FLOORS, WALL), repeat=4))]
"""Every percept that the vacuum cleaner can have, in the order of their numbers."""
NUMBERS = {percept: number for number, percept in enumerate(PERCEPTS)}


def in_words(percept: Percept) -> str:
    """A percept as `read_percept` reads it."""
    sides = ", ".join(f"{thing} {way}" for thing, way in zip(percept.around, DIRECTIONS, strict=True))
    return f"{'dirty' if percept.dirty else 'clean'} {percept.floor}, {sides}"


def read_percept(text: str) -> Percept:
    """Such as `dirty carpet, wall up`. Unless it is named, the floor is tile, and the same all round."""
    here, sides = list[str](), dict[str, str]()
    for word in re.findall(r"[^\s,;\"']+", text.lower()):
        if word not in WORDS:
            raise InputError(f"'{word[:60]}' is not part of a percept", suggest(word, WORDS))
        if word in DIRECTIONS and word not in sides and here and here[-1] in (*FLOORS, WALL):
            sides[word] = here.pop()
        else:
            here.append(word)
    match sorted(here, key=WORDS.index):
        case ["dirty" | "clean" as dirt]:
            floor: str = FLOORS[0]
        case ["dirty" | "clean" as dirt, floor] if floor in FLOORS:
            pass
        case _:
            remedy = "Write one such as: dirty carpet, wall up, tile left"
            raise InputError(f"'{text[:60]}' is not a percept", remedy)
    return Percept(dirt == "dirty", floor, tuple(sides.get(way, floor) for way in DIRECTIONS))
