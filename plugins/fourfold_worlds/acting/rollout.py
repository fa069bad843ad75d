"""An agent acting in a world: one source, compiled for a `TableWorld` and plain Python for any other."""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numba import types
from numba.extending import overload_method

from fourfold import Bools, Exploration, Floats, Ints
from fourfold.kernels import below, choose, helper, kernel, reseed, uniform
from fourfold_worlds.dynamics import Dynamics
from fourfold_worlds.trace import NONE, Step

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


class Plan(NamedTuple):
    """The episodes to play."""

    seeds: Ints
    starts: Ints
    limit: int  # the step after which each is cut off
    returns: Floats  # room for the sum of each one's rewards


class Rule(NamedTuple):
    """An `Exploration`, with what it takes to apply one."""

    epsilon: float
    temperature: float
    bonus: float
    random_first: bool
    stream: Ints  # the agent's chance
    scratch: Floats  # room for a number for each action

    @classmethod
    def of(cls, rule: Exploration, stream: Ints, scratch: Floats) -> "Rule":
        amounts = float(rule.epsilon), float(rule.temperature), float(rule.bonus)  # ints would compile anew
        return cls(*amounts, rule.random_first, stream, scratch)


class Cursor(NamedTuple):
    """How far a plan has come."""

    episode: int  # as many are over
    row: int
    action: int  # the one to come; NONE between episodes
    explored: bool  # whether that action is exploratory
    age: int  # the episode's steps so far,
    earned: float  # and the sum of their rewards


Log: TypeAlias = Any  # a `Step` whose every field is an array, with an entry for each step


def empty_log(room: int) -> Log:
    """A log with room for this many steps."""
    return Step._make(np.empty(room, kind) for kind in Step.__annotations__.values())


@kernel(allocates=False)
def roll_out(world: World, plan: Plan, rule: Rule, cursor: Cursor, log: Log, most: int) -> tuple[int, Cursor]:
    """Go on from the cursor, for `most` steps or to the plan's end. It returns the steps and a new cursor."""
    episode, row, action, explored, age, earned = cursor
    t = 0
    while t < most and episode < len(plan.seeds):
        if action == NONE:
            seed, start = int(plan.seeds[episode]), int(plan.starts[episode])
            reseed(rule.stream, seed ^ AGENT_STREAM)
            row, age, earned = world.begin(seed, start), 0, 0.0
            action, explored = pick(world, row, rule, 1.0 if rule.random_first else rule.epsilon)
        if rule.bonus:
            world.tally(row, action)
        log.row[t], log.action[t], log.explored[t] = row, action, explored

        row, reward, ended, cut_off = world.step(action)
        age, earned, action = age + 1, earned + reward, NONE
        if not ended:
            action, explored = pick(world, row, rule, rule.epsilon)
        over = ended or cut_off or age >= plan.limit
        log.reward[t], log.next_row[t], log.next_action[t] = reward, row, action
        log.ended[t], log.last[t] = ended, over
        t += 1
        if over:
            plan.returns[episode], action = earned, NONE
            episode += 1
    return t, Cursor(episode, row, action, explored, age, earned)


@helper
def pick(world: World, row: int, rule: Rule, epsilon: float) -> tuple[int, bool]:
    """An action, and whether it is exploratory."""
    values = world.action_values[row]
    if not rule.bonus:
        return choose(values, len(values), epsilon, rule.temperature, rule.stream)
    world.tries(row, rule.scratch)
    add_bonus(values, rule.bonus, rule.scratch)
    action, _ = choose(rule.scratch, len(values), epsilon, rule.temperature, rule.stream)
    return action, values[action] < max(values)


@helper
def add_bonus(values: Floats, bonus: float, tries: Floats) -> None:
    """UCB1: replace each action's count, n of N in all, by its value plus bonus × √(ln(1 + N) / n)."""
    total = sum(tries)
    for action in range(len(values)):
        tries[action] = values[action] + bonus * math.sqrt(math.log1p(total) / max(tries[action], UNTRIED))


class TableWorld(NamedTuple):
    """A `World` made of arrays alone. A state is its own row number."""

    chance: Floats  # the first five are the `Dynamics`
    successor: Ints
    reward: Floats
    ends: Bools
    first: Ints
    state: Ints  # one number: where the agent is
    stream: Ints  # the world's chance
    action_values: Floats
    counts: Floats  # of tries

    @classmethod
    def of(cls, dynamics: Dynamics) -> "TableWorld":
        state, stream = np.zeros((2, 1), np.int64)
        return cls(*dynamics, state, stream, np.zeros(dynamics.chance.shape[:2]), np.zeros((0, 0)))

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
    """Let kernels call one of `TableWorld`'s methods."""
    options = {"_nrt": False, "forceinline": True, "error_model": "numpy"}

    @functools.wraps(method)
    def source_for(self: Any, *arguments: Any) -> Any:
        return method if self.instance_class is TableWorld else None

    overload_method(types.NamedTuple, method.__name__, jit_options=options)(source_for)


for _method in (TableWorld.begin, TableWorld.step, TableWorld.tries, TableWorld.tally):
    _compile_method(_method)
