"""An agent acting in a world: one source, compiled for a `Table` and plain Python for any other world."""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np
from numba import types
from numba.extending import overload_method

from fourfold import Bools, Floats, Ints
from fourfold.kernels import below, choose, helper, kernel, reseed, uniform
from fourfold_worlds.dynamics import Dynamics
from fourfold_worlds.trace import NONE

AGENT_STREAM = 0x2545F4914F6CDD1D  # sets the agent's chance apart from the world's, for the same seed
UNTRIED = 1e-12  # stands for a count of 0, so that the bonus is huge but finite


class World(Protocol):
    """An environment together with the agent's view of it. Percepts are known by their row numbers."""

    def begin(self, seed: int, start: int) -> int:
        """Begin an episode: the first percept's row."""

    def step(self, action: int) -> tuple[int, float, bool, bool]:
        """Act: the next percept's row, the reward, and whether the episode ended or was cut off."""

    @property
    def action_values(self) -> Any:
        """For each row, what the agent makes of each action."""

    def tries(self, row: int, out: Floats) -> None:
        """Write down how often each action has been tried here."""

    def tally(self, row: int, action: int) -> None:
        """Count one more try."""


class Log(NamedTuple):
    """Room for steps, as `Steps` holds them."""

    row: Ints
    action: Ints
    explored: Bools
    reward: Floats
    next_row: Ints
    next_action: Ints
    ended: Bools
    last: Bools

    @classmethod
    def empty(cls, room: int) -> "Log":
        row, action, next_row, next_action = np.empty((4, room), np.int64)
        explored, ended, last = np.empty((3, room), np.bool_)
        return cls(row, action, explored, np.empty(room), next_row, next_action, ended, last)


Rule = tuple[float, float, float, bool]  # an `Exploration`: epsilon, temperature, bonus, random_first
Cursor = tuple[int, int, bool, int, float]  # row, action to come, whether it explores, age, reward so far


@kernel(allocates=False)
def roll_out(
    world: World,
    seeds: Ints,
    starts: Ints,
    rule: Rule,
    limit: int,
    cursor: Cursor,
    stream: Ints,
    scratch: Floats,
    log: Log,
    returns: Floats,
) -> tuple[int, int, Cursor]:
    """Go on from the cursor until the log is full or every seed's episode is over.

    It returns the numbers of steps and of finished episodes, and where to go on from.
    """
    epsilon, temperature, bonus, random_first = rule
    row, action, explored, age, earned = cursor
    t = episode = 0
    while t < len(log.row) and episode < len(seeds):
        if action == NONE:
            reseed(stream, int(seeds[episode]) ^ AGENT_STREAM)
            row, age, earned = world.begin(int(seeds[episode]), int(starts[episode])), 0, 0.0
            first_epsilon = 1.0 if random_first else epsilon
            action, explored = pick(world, row, first_epsilon, temperature, bonus, stream, scratch)
        if bonus:
            world.tally(row, action)
        log.row[t], log.action[t], log.explored[t] = row, action, explored

        row, reward, ended, cut_off = world.step(action)
        age, earned, action = age + 1, earned + reward, NONE
        if not ended:
            action, explored = pick(world, row, epsilon, temperature, bonus, stream, scratch)
        over = ended or cut_off or age >= limit
        log.reward[t], log.next_row[t], log.next_action[t] = reward, row, action
        log.ended[t], log.last[t] = ended, over
        t += 1
        if over:
            returns[episode], action = earned, NONE
            episode += 1
    return t, episode, (row, action, explored, age, earned)


@helper
def pick(
    world: World, row: int, epsilon: float, temperature: float, bonus: float, stream: Ints, scratch: Floats
) -> tuple[int, bool]:
    """An action, and whether it is exploratory. The bonus is UCB1's: bonus × √(ln(1 + N) / n)."""
    values = world.action_values[row]
    if not bonus:
        return choose(values, len(values), epsilon, temperature, stream)
    world.tries(row, scratch)
    total, best = 0.0, -math.inf
    for action in range(len(values)):
        total, best = total + scratch[action], max(best, values[action])
    for action in range(len(values)):
        rarity = math.log1p(total) / max(scratch[action], UNTRIED)
        scratch[action] = values[action] + bonus * math.sqrt(rarity)
    action, _ = choose(scratch, len(values), epsilon, temperature, stream)
    return action, values[action] < best


class Table(NamedTuple):
    """A `World` made of arrays alone. A state is its own row number."""

    chance: Floats
    successor: Ints
    reward: Floats
    ends: Bools
    first: Ints
    state: Ints  # one number: where the agent is
    stream: Ints
    action_values: Floats
    counts: Floats

    @classmethod
    def of(cls, dynamics: Dynamics) -> "Table":
        state, stream = np.zeros((2, 1), np.int64)
        return cls(*dynamics, state, stream, np.zeros((0, 0)), np.zeros((0, 0)))

    def begin(self, seed: int, start: int) -> int:
        reseed(self.stream, seed)
        self.state[0] = self.first[below(self.stream, len(self.first))] if start == NONE else start
        return int(self.state[0])

    def step(self, action: int) -> tuple[int, float, bool, bool]:
        state, luck, outcome = self.state[0], uniform(self.stream), 0
        for passed in range(self.chance.shape[2] - 1):
            luck -= self.chance[state, action, passed]
            outcome += int(luck >= 0)
        which = state, action, outcome
        self.state[0] = self.successor[which]
        return int(self.state[0]), float(self.reward[which]), bool(self.ends[which]), False

    def tries(self, row: int, out: Floats) -> None:
        for action in range(len(out)):
            out[action] = self.counts[row, action]

    def tally(self, row: int, action: int) -> None:
        self.counts[row, action] += 1


def _compile_method(method: Callable[..., Any]) -> None:
    """Let kernels call one of `Table`'s methods."""
    options = {"_nrt": False, "forceinline": True, "error_model": "numpy"}

    @functools.wraps(method)
    def source_for(self: Any, *arguments: Any) -> Any:
        return method if self.instance_class is Table else None

    overload_method(types.NamedTuple, method.__name__, jit_options=options)(source_for)


for _method in (Table.begin, Table.step, Table.tries, Table.tally):
    _compile_method(_method)
