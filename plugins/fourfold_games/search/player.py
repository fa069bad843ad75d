"""A player is an evaluation function, and a way to search with it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fourfold import Hypothesis, ModelKernel
from fourfold_games.features import features_of

DEEPEST_SEARCH = 60


class Evaluation(NamedTuple):
    """A hypothesis in the form that the search calls: features write a row, and the model values it."""

    features: Callable[..., int]
    most_features: int
    model: ModelKernel
    fixed_view: bool = False  # its values are to the first player, whoever is to move

    @classmethod
    def of(cls, hypothesis: Hypothesis) -> "Evaluation":
        features, (function, *arrays, room) = features_of(hypothesis), hypothesis.kernel()
        parameters, settings = (np.ascontiguousarray(array, np.float64) for array in arrays)
        model = ModelKernel(function, parameters, settings, room)
        return cls(features.kernel(), features.most, model, features.fixed_view)


class Player(NamedTuple):
    """The options are those of `search`."""

    evaluation: Evaluation
    depth: int = 1  # 0 moves at random
    seconds: float = 0.0  # above 0, it takes the place of `depth`
    extend: bool = False
    enhance: bool = True
    progress: bool = False

    @classmethod
    def of(cls, hypothesis: Hypothesis, **search: Any) -> "Player":
        """The player that judges positions by a hypothesis."""
        return cls(Evaluation.of(hypothesis), **search)

    def but(self, **changes: Any) -> "Player":
        """The same player, with some changes."""
        return self._replace(**changes)

    def at_depth(self, depth: int) -> "Player":
        """The same player, searching this deep however long it takes."""
        return self._replace(depth=depth, seconds=0.0)

    @property
    def deepest(self) -> int:
        """The depth that its search may reach, before extensions."""
        return DEEPEST_SEARCH if self.seconds else self.depth
