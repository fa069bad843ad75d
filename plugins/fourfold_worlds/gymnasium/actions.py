"""Gymnasium's actions. This imports Gymnasium, so the task imports it in `setup`."""

import itertools
import math
from typing import Any

import numpy as np
from gymnasium import spaces

from fourfold import InputError
from fourfold_worlds.gymnasium.observations import bounds_of

MOST_COMBINATIONS = 1000  # of an action that is several whole numbers


class Actions:
    """An action space. Whole numbers become a list of all the actions, and real ones stay continuous."""

    def __init__(self, space: Any) -> None:
        self.space, bounds = space, bounds_of(space)
        self.bounds = bounds if isinstance(space, spaces.Box) and np.dtype(space.dtype).kind == "f" else []
        self.choices: list[Any] = []
        if self.bounds:
            self.names = [f"number {place + 1}" for place in range(len(bounds))]
        elif isinstance(space, spaces.Discrete):
            self.choices = list(range(space.start, space.start + space.n))
            self.names = list(map(str, self.choices))
        elif bounds and math.prod(high - low + 1 for low, high in bounds) <= MOST_COMBINATIONS:
            combinations = list(itertools.product(*(range(low, high + 1) for low, high in bounds)))
            self.choices = [np.array(one, space.dtype).reshape(space.shape) for one in combinations]
            self.names = [" ".join(map(str, one)) for one in combinations]
        else:
            cause = f"this environment has the action space {str(space)[:80]}, which is not supported"
            remedy = f"Use real numbers, or whole ones with up to {MOST_COMBINATIONS:,} combinations."
            raise InputError(cause, remedy, key="id")

    def for_gymnasium(self, action: Any) -> Any:
        """One of our actions, as the environment takes it."""
        if self.bounds:
            return np.asarray(action, self.space.dtype).reshape(self.space.shape)
        return self.choices[action]
