"""Gymnasium's observations as percepts. This imports Gymnasium, so the task imports it in `setup`."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from operator import getitem
from typing import Any

import numpy as np
from gymnasium import spaces

from fourfold import Floats, InputError, Items, suggest

MOST_NUMBERS = 256  # in one array of an observation
MOST_STATES = 2**62  # that can be numbered
MOST_BOX_STATES = 10**7  # beyond this, an integer Box is better seen as amounts

Path = tuple[Any, ...]  # the keys that lead to an array within Tuples and Dicts


class Observations:
    """An observation space. A percept is one whole number if the space is finite, and an array if not."""

    def __init__(self, space: Any, leave_out: Collection[str], number_boxes: bool) -> None:
        arrays = dict(_arrays_in(space))
        keys = {key for path in arrays for key in path if isinstance(key, str)}
        for key in leave_out:
            if key not in keys:
                raise InputError(f"the observation has no key '{key}'", suggest(key, keys), key="leave_out")
        arrays = {path: inner for path, inner in arrays.items() if set(leave_out).isdisjoint(path)}
        self.texts = [path for path, inner in arrays.items() if path and np.dtype(inner.dtype).kind == "U"]
        self.paths = [path for path in arrays if path not in self.texts]
        if not self.paths:
            raise InputError("no numbers are left in the observation", "Leave out less.", key="leave_out")
        numbers = [(arrays[path], *pair) for path in self.paths for pair in _bounds(arrays[path], path)]
        self.is_one_number = isinstance(space, spaces.Discrete)
        self.bounds = [] if self.is_one_number else [(low, high) for _, low, high in numbers]
        in_box = [isinstance(inner, spaces.Box) for inner, _, _ in numbers]
        self.categories = [] if self.is_one_number else [i for i, boxed in enumerate(in_box) if not boxed]
        self.ranges, self.states = list[range](), None
        if all(inner.dtype.kind in "iub" for inner, _, _ in numbers) and (number_boxes or not any(in_box)):
            count = math.prod(int(high) - int(low) + 1 for _, low, high in numbers)
            if count < (MOST_BOX_STATES if any(in_box) else MOST_STATES):
                self.ranges, self.states = [range(low, high + 1) for _, low, high in numbers], count

    def percept(self, observation: Any) -> Any:
        """The percept for an observation."""
        if self.is_one_number:
            return int(observation) - self.ranges[0].start
        if self.paths[0]:
            numbers = np.concatenate([np.ravel(reduce(getitem, path, observation)) for path in self.paths])
        else:
            numbers = np.asarray(observation).ravel()
        for place in self.categories:
            if not self.bounds[place][0] <= numbers[place] <= self.bounds[place][1]:
                raise ValueError(f"the observation {observation} is outside its space")
        return numbers if self.states is None else self.state_of(numbers.tolist())

    def state_of(self, numbers: Sequence[int]) -> int:
        """The percept for a finite observation's numbers."""
        state = 0
        for number, possible in zip(numbers, self.ranges, strict=True):
            if int(number) not in possible:
                raise ValueError(f"the observation {numbers} is outside its space")
            state = state * len(possible) + int(number) - possible.start
        return state

    def numbers_of(self, states: Items) -> Floats:
        """The reverse of `state_of`, with a row for each state."""
        places = np.unravel_index(np.asarray(states, np.int64), [len(possible) for possible in self.ranges])
        return (np.stack(places, axis=1) + [possible.start for possible in self.ranges]).astype(np.float64)


def _arrays_in(space: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """The spaces inside any Tuples and Dicts, in order."""
    if not isinstance(space, spaces.Tuple | spaces.Dict):
        yield path, space
        return
    for key, inner in space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces):
        yield from _arrays_in(inner, (*path, key))


def bounds_of(space: Any) -> list[tuple[Any, Any]]:
    """The low and high of each of a space's numbers. A space that is no array has none."""
    low: Any
    if isinstance(space, spaces.Box):
        low, high = space.low, space.high
    elif isinstance(space, spaces.Discrete):
        low, high = space.start, space.start + space.n - 1
    elif isinstance(space, spaces.MultiDiscrete):
        low, high = space.start, space.start + space.nvec - 1
    elif isinstance(space, spaces.MultiBinary):
        low, high = np.zeros(space.shape, np.int64), np.ones(space.shape, np.int64)
    else:
        return []
    return list(zip(np.ravel(low).tolist(), np.ravel(high).tolist(), strict=True))


def _bounds(space: Any, path: Path) -> list[tuple[Any, Any]]:
    if math.prod(space.shape or ()) <= MOST_NUMBERS and (bounds := bounds_of(space)):
        return bounds
    cause = f"this environment has the observation space {str(space)[:80]}, which is not supported"
    remedy = f"Use Discrete, MultiDiscrete, MultiBinary or Box (up to {MOST_NUMBERS} numbers)."
    if keys := [key for key in path if isinstance(key, str)]:
        remedy = f"To do without it, set task.leave_out=[{keys[-1]}]"
    raise InputError(cause, remedy, key="id")
