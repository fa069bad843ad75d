"""The reference solution of the lab `vacuum`."""

from collections.abc import Collection

from fourfold_worlds import ACTIONS, NONE, Percept, VacuumProgram

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}  # in the order of `percept.around`


class MyVacuum(VacuumProgram):
    """Cleans a house that it can see only a little of."""

    def new_house(self):
        self.path, self.visited = [(0, 0)], {(0, 0)}  # the way back to the start

    def beside(self, way):
        (x, y), (dx, dy) = self.path[-1], STEPS[way]
        return x + dx, y + dy

    def update(self, last_action):
        if last_action in STEPS:
            there = self.beside(last_action)
            self.path = self.path[:-1] if there in self.path[-2:] else [*self.path, there]
            self.visited.add(there)

    def choose(self, percept):
        if percept.dirty:
            return ["suck"]
        ways = [way for way, there in zip(STEPS, percept.around, strict=True) if there != "wall"]
        fresh = [way for way in ways if self.beside(way) not in self.visited]
        back = [way for way in ways if self.beside(way) in self.path[-2:]]
        return fresh[:1] or back or ["wait"]

    def program(self, percept: Percept, last_action: int) -> Collection[str]:
        if last_action == NONE:
            self.new_house()
        else:
            self.update(ACTIONS[last_action])
        return self.choose(percept)
