"""The agent's model of the house: what it can tell from its percepts and its own actions."""

from collections.abc import Iterator

from fourfold_worlds.grid.maps import DIRECTIONS, Place, beside
from fourfold_worlds.trace import NONE
from fourfold_worlds.vacuum.percepts import WALL, Percept


class Memory:
    """A map that grows as the agent goes. The place where it started is (0, 0)."""

    def __init__(self) -> None:
        self.here: Place = (0, 0)
        self.floors: dict[Place, str] = {}  # every open square that it has seen
        self.visited: dict[Place, int] = {}  # when it last stood on each
        self.time = 0

    def update(self, percept: Percept, last_action: int) -> bool:
        """Work out where the action led, and note what can be seen there. True on a first visit."""
        if last_action == NONE:
            self.here, self.floors, self.visited = (0, 0), {}, {}
        elif last_action < len(DIRECTIONS) and (there := beside(self.here)[last_action]) in self.floors:
            self.here = there
        is_new = self.here not in self.visited
        self.time += 1
        self.visited[self.here], self.floors[self.here] = self.time, percept.floor
        for place, floor in zip(beside(self.here), percept.around, strict=True):
            if floor != WALL:
                self.floors[place] = floor
        return is_new

    def unvisited(self) -> Iterator[tuple[Place, int, int]]:
        """Breadth-first search: the unvisited squares, nearest first, with distance and first move."""
        if len(self.visited) == len(self.floors):
            return
        reached, frontier = {self.here}, [(self.here, 0, NONE)]
        for place, distance, first_move in frontier:
            if place not in self.visited:
                yield place, distance, first_move
                continue
            for move, there in enumerate(beside(place)):
                if there in self.floors and there not in reached:
                    reached.add(there)
                    frontier.append((there, distance + 1, first_move if distance else move))
