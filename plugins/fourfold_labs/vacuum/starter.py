"""Lab: a model-based vacuum agent. Give it a memory."""

from collections.abc import Collection

from fourfold_worlds import ACTIONS, NONE, Percept, VacuumProgram

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}  # in the order of `percept.around`


class MyVacuum(VacuumProgram):
    """Cleans a house that it can see only a little of."""

    def new_house(self) -> None:
        """Set up what the agent remembers. This is called as each episode begins."""

    def update(self, last_action: str) -> None:
        """Keep the memory up to date: this is the action that was really taken."""

    def choose(self, percept: Percept) -> Collection[str]:
        """The action to take, or several for chance to choose from. So far, this is a simple reflex agent."""
        if percept.dirty:
            return ["suck"]
        return [way for way, there in zip(STEPS, percept.around, strict=True) if there != "wall"]

    def program(self, percept: Percept, last_action: int) -> Collection[str]:
        if last_action == NONE:
            self.new_house()
        else:
            self.update(ACTIONS[last_action])
        return self.choose(percept)
