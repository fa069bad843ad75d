"""An environment, in plain Python. Put your own world in place of this one."""

from fourfold import Count, Probability, Task
from fourfold_worlds import Environment, Transition


class Starter(Environment):
    """A slippery corridor, with the way out at its right end. Each step costs 1."""

    name = "starter"
    actions = ("left", "right")

    length: Count = 8
    """How many steps away the way out is."""
    slip: Probability = 0.1
    """The chance of moving the wrong way."""

    def setup(self, task: Task) -> None:
        self.states = self.length + 1  # for percepts that are lists of numbers, set `bounds` instead

    def reset(self) -> int:
        self.square = 0
        return self.square

    def step(self, action: int) -> Transition:
        right = (action == 1) != (self.rng.random() < self.slip)  # all chance comes from self.rng
        self.square = max(0, self.square + (1 if right else -1))
        return Transition(self.square, reward=-1, ended=self.square == self.length)
