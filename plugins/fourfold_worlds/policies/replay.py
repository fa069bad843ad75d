"""A memory of recent steps, to learn from again."""

from typing import NamedTuple

import numpy as np

from fourfold import Bools, Floats, Ints, Items, State
from fourfold_worlds.environment import Environment
from fourfold_worlds.trace import Steps

PERCEPTS = ("percept", "next_percept")


class PastSteps(NamedTuple):
    """Each field has an entry for each step."""

    percept: Items
    action: Ints
    reward: Floats
    next_percept: Items
    next_allowed: Bools  # which actions could come next
    ended: Bools  # by the rules
    last: Bools  # the entry after this one is not the step that followed


class ReplayMemory:
    """The latest `capacity` steps, in a ring: when it is full, each new step takes the oldest one's place."""

    def __init__(self, task: Environment, capacity: int) -> None:
        self.task, self.capacity, self.added = task, capacity, 0
        self.columns: dict[str, Items] = {}

    def __len__(self) -> int:
        return min(self.added, self.capacity)

    def add(self, trace: Steps) -> None:
        """Keep a cycle's steps."""
        row, after = trace.row, trace.next_row
        every = np.ones((len(row), len(self.task.actions)), np.bool_)
        allowed = every if trace.allowed is None else trace.allowed[after]
        percept, next_percept = trace.percepts[row], trace.percepts[after]
        new = PastSteps(percept, trace.action, trace.reward, next_percept, allowed, trace.ended, trace.last)
        self._write(new._asdict(), self.added + np.arange(len(row)))
        self.added += len(row)

    def _write(self, columns: dict[str, Items], places: Ints) -> None:
        for name, new in columns.items():
            if name not in self.columns:
                self.columns[name] = np.zeros((self.capacity, *new.shape[1:]), new.dtype)
            self.columns[name][places[-self.capacity :] % self.capacity] = new[-self.capacity :]

    def sample(self, runs: int, length: int, rng: np.random.Generator) -> PastSteps:
        """Runs of consecutive steps, each from a random place."""
        places = (rng.integers(len(self), size=(runs, 1)) + np.arange(length)).ravel() % len(self)
        past = PastSteps(**{name: column[places] for name, column in self.columns.items()})
        past.last[length - 1 :: length] = True
        return past

    def state(self) -> State:
        """Whatever a checkpoint must hold."""
        held = {name: column[: len(self)] for name, column in self.columns.items()}
        packed = {name: self.task.pack(held[name]) for name in PERCEPTS if name in held}
        return {"added": self.added, "columns": held | packed}

    def restore(self, state: State) -> None:
        """Take up what `state` returned."""
        self.added, held = state["added"], state["columns"]
        unpacked = {name: self.task.unpack(held[name]) for name in PERCEPTS if name in held}
        self._write(held | unpacked, np.arange(len(self)))
