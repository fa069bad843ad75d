"""Gymnasium's observations as percepts. This imports Gymnasium, so the task imports it in `setup`."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from fourfold import Floats, InputError, Items

MOST_NUMBERS = 256  # in one array of an observation
MOST_STATES = 2**62  # that can be numbered


class Observations:
    """An observation space. A percept is one whole number if the space is finite, and an array if not."""

    def __init__(self, space: Any) -> None:
        parts = _parts(space)
        self.space, self.is_one_number = space, isinstance(space, spaces.Discrete)
        self.is_nested = isinstance(space, spaces.Tuple | spaces.Dict)
        self.ranges = [part for part in parts if isinstance(part, range)]
        self.bounds = [] if self.is_one_number else [(part[0], part[-1]) for part in parts]
        count = math.prod(map(len, self.ranges))
        self.states = count if len(self.ranges) == len(parts) and count < MOST_STATES else None

    def percept(self, observation: Any) -> Any:
        """The percept for an observation."""
        if self.is_one_number:
            return int(observation) - self.ranges[0].start
        numbers = np.array(_flatten(observation, self.space)) if self.is_nested else observation.ravel()
        return numbers if self.states is None else self.state_of(numbers.tolist())

    def state_of(self, numbers: Sequence[int]) -> int:
        """The percept for a finite observation's numbers."""
        state = 0
        for number, allowed in zip(numbers, self.ranges, strict=True):
            state = state * len(allowed) + allowed.index(int(number))
        return state

    def numbers_of(self, states: Items) -> Floats:
        """The reverse of `state_of`, with a row for each state."""
        places = np.unravel_index(np.asarray(states, np.int64), [len(allowed) for allowed in self.ranges])
        return (np.stack(places, axis=1) + [allowed.start for allowed in self.ranges]).astype(np.float64)


def _parts(space: Any) -> list[range | tuple[float, float]]:
    """For each number in an observation, its range if it is whole, or else its bounds."""
    if isinstance(space, spaces.Discrete):
        return [range(space.start, space.start + space.n)]
    if isinstance(space, spaces.Tuple | spaces.Dict):
        return [part for _, inner in _inner(space) for part in _parts(inner)]
    if math.prod(space.shape or ()) <= MOST_NUMBERS:
        if isinstance(space, spaces.MultiDiscrete):
            return list(map(range, space.start.flat, (space.start + space.nvec).flat))
        if isinstance(space, spaces.MultiBinary):
            return [range(2)] * math.prod(space.shape)
        if isinstance(space, spaces.Box):
            return list(zip(space.low.ravel().tolist(), space.high.ravel().tolist(), strict=True))
    raise InputError(
        f"this environment has the observation space {str(space)[:80]}, which is not supported",
        f"Use Discrete, MultiDiscrete, MultiBinary or Box (up to {MOST_NUMBERS} numbers), alone or in a "
        "Tuple or Dict.",
        key="id",
    )


def _flatten(observation: Any, space: Any) -> list[float]:
    """An observation's numbers, in the space's own order."""
    if not isinstance(space, spaces.Tuple | spaces.Dict):
        return list(np.ravel(observation))
    return [number for key, inner in _inner(space) for number in _flatten(observation[key], inner)]


def _inner(space: Any) -> Iterable[tuple[Any, Any]]:
    """The spaces in a Tuple or Dict, each with its key."""
    return space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
