"""A player is an evaluation function, and a way to search with it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fourfold import Hypothesis, ModelKernel
from fourfold_games.features import GameFeatures, features_of
from fourfold_games.game import Game, Position

DEEPEST_SEARCH = 60


class Evaluation(NamedTuple):
    """A hypothesis in the form that the search calls: features write a row, and the model values it."""

    features: Callable[..., int]
    most_features: int
    model: ModelKernel
    fixed_view: bool = False  # its values are to the first player, whoever is to move
    width: int = 2**31  # every feature's number must be below this
    source: GameFeatures | None = None  # only to name them in an error

    @classmethod
    def of(cls, hypothesis: Hypothesis) -> "Evaluation":
        features, (function, *arrays, outputs) = features_of(hypothesis), hypothesis.kernel()
        parameters, settings = (np.ascontiguousarray(array, np.float64) for array in arrays)
        model = ModelKernel(function, parameters, settings, outputs)
        return cls(features.kernel(), features.most, model, features.fixed_view, features.width, features)

    @classmethod
    def by_one_number(cls, features: Callable[..., int]) -> "Evaluation":
        """The evaluation whose row is one number, which is the value itself."""
        from fourfold_games.kernels.positions import first_feature

        return cls(features, 1, ModelKernel(first_feature, np.zeros(0), np.zeros(0), 1))

    def value(self, game: Game, position: Position) -> float:
        """An unfinished position's value to the player to move."""
        function, parameters, settings, outputs = self.model
        indices, values = np.zeros(self.most_features, np.int32), np.zeros(self.most_features)
        count = self.features(game.items([position]), 0, indices, values)
        function(parameters, settings, indices, values, count, out := np.zeros(outputs))
        return float(-out[0] if self.fixed_view and game.turn(position) else out[0])


class Player(NamedTuple):
    """An evaluation function, with the options of the `search` performance element."""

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

    def for_engine(self, game: Game) -> "Player":
        """What the engine's alpha-beta is to run. A subclass that searches in another way overrides it."""
        return self

    @property
    def deepest(self) -> int:
        """The depth that its search may reach, before extensions."""
        return DEEPEST_SEARCH if self.seconds else self.depth
