"""Environments whose rules are known as tables. They run compiled, and can be solved exactly."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, final

import numpy as np

from fourfold import Bools, Floats, Hypothesis, Ints, Rows, check_finite, derived
from fourfold_worlds.environment import Environment, Transition
from fourfold_worlds.trace import NONE

if TYPE_CHECKING:
    from fourfold_worlds.acting.table_world import TableWorld

SETTLED = 1e-12  # values that move less than this have converged


class Dynamics(NamedTuple):
    """A Markov decision process. Each of the first four is indexed by state, action and outcome."""

    chance: Floats
    successor: Ints
    reward: Floats
    ends: Bools
    first: Ints  # the usual starts, all equally likely


class KnownEnvironment(Environment, base=True):
    """An environment whose percept is its state, and whose `setup` sets `states` and `dynamics`."""

    dynamics: Dynamics = derived()

    def check(self) -> None:
        """Kernels read only the tables and do not check bounds, so the tables must be whole and agree."""
        chance, successor, reward, ends, first = self.dynamics
        shape = (self.states, len(self.actions), chance.shape[-1])
        if any(table.shape != shape for table in (chance, successor, reward, ends)):
            raise ValueError("the dynamics must all have the shape (states, actions, outcomes)")
        named = np.concatenate([successor.ravel(), first, self.starts])
        if not len(first) or named.min() < 0 or named.max() >= len(chance):
            raise ValueError("the dynamics must have a start, and name only states that exist")
        check_finite(reward, "the table of rewards")
        if not np.allclose(chance.sum(axis=2), 1):
            raise ValueError("the chances of an action's outcomes must add up to 1")
        if type(self).step is not KnownEnvironment.step or type(self).reset is not KnownEnvironment.reset:
            raise TypeError(f"{self} must state its rules in `dynamics`, not in `step` or `reset`")

    def table_world(self) -> "TableWorld":
        """A new world that follows these rules, and that kernels can act in."""
        from fourfold_worlds.acting.table_world import TableWorld

        return TableWorld(*self.dynamics, *np.zeros((2, 1), np.int64))

    def begin(self, seed: int, start: int = NONE) -> int:
        self._world = self.table_world()
        return self._world.begin(seed, start)

    @final
    def reset(self) -> int:
        return self.begin(int(self.seeds(1)[0]))

    @final  # compiled rollouts read the dynamics, and never call this
    def step(self, action: int) -> Transition:
        return Transition(*self._world.step(action))

    def every_row(self, hypothesis: Hypothesis) -> Rows:
        """The features of every state."""
        return hypothesis.features.checked_rows(np.arange(len(self.dynamics.chance)))

    @cached_property
    def _bellman(self) -> tuple[Floats, Any]:
        """For each action and state, the expected reward, and each successor's discounted chance."""
        from scipy.sparse import csr_array

        chance, successor, reward, ends = (part.swapaxes(0, 1) for part in self.dynamics[:4])
        actions, states, outcomes = chance.shape
        rows = np.arange(actions * states + 1) * outcomes
        going_on = (self.discount * chance * np.logical_not(ends)).ravel(), successor.ravel(), rows
        return (chance * reward).sum(axis=2).ravel(), csr_array(going_on, (actions * states, states))

    def look_ahead(self, values: Floats) -> Floats:
        """Q(s, a) from V(s): the expected reward, plus the discounted value of where the action leads."""
        reward, going_on = self._bellman
        expected: Floats = (reward + going_on @ values).reshape(-1, len(values)).T
        return expected

    def action_values(self, predicted: Floats) -> Floats:
        """Q(s, a) from a hypothesis's outputs for every state."""
        return predicted if self.values == "actions" else self.look_ahead(predicted[:, 0])

    def learned_action_values(self, hypothesis: Hypothesis) -> Floats:
        """Q(s, a) for every state, as a hypothesis has it."""
        return self.action_values(hypothesis.predict(self.every_row(hypothesis)))

    def optimal_values(self) -> Floats:
        """Value iteration: the most that can be expected from each state."""
        return self._iterate(lambda q: q.max(axis=1))

    def policy_values(self, policy: Floats) -> Floats:
        """Policy evaluation: what can be expected from each state, given each action's chance there."""
        policy = np.asfortranarray(policy)  # laid out like the action values, which is much faster
        return self._iterate(lambda q: (policy * q).sum(axis=1))

    def _iterate(self, back_up: Callable[[Floats], Floats]) -> Floats:
        """Sweep n gives the values with n steps to go, so even a policy that never ends has a value."""
        values = np.zeros(len(self.dynamics.chance))
        for _ in range(self.limit):
            before, values = values, back_up(self.look_ahead(values))
            if np.abs(values - before).max() < SETTLED:
                break
        return values


def greedy_policy(action_values: Floats) -> Floats:
    """Each action's chance in each state, when the best ones share it equally."""
    best = action_values == action_values.max(axis=1, keepdims=True)
    chances: Floats = best / best.sum(axis=1, keepdims=True)
    return chances
