"""An environment with known rules, as arrays alone. The same methods run compiled and in plain Python."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

from numba import types
from numba.extending import overload_method

from fourfold import Bools, Floats, Ints
from fourfold.kernels import below, reseed, uniform
from fourfold_worlds.trace import NONE


def compile_method(owner: type, method: Callable[..., Any]) -> None:
    """Let kernels call a method of a named tuple."""
    options = {"_nrt": False, "forceinline": True, "error_model": "numpy"}

    @functools.wraps(method)
    def source_for(self: Any, *arguments: Any) -> Any:
        return method if self.instance_class is owner else None

    overload_method(types.NamedTuple, method.__name__, jit_options=options)(source_for)


class TableWorld(NamedTuple):
    """A Markov decision process that is under way."""

    chance: Floats  # the first five are the `Dynamics`
    successor: Ints
    reward: Floats
    ends: Bools
    first: Ints
    state: Ints  # one number: where the agent is
    stream: Ints  # one number: the world's random stream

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


compile_method(TableWorld, TableWorld.begin)
compile_method(TableWorld, TableWorld.step)
