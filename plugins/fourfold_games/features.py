"""Features of a game's positions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from fourfold import Features, Floats, Hypothesis, Indices, Ints, Items, Rows
from fourfold_games.game import Game, Position


class GameFeatures(Features, base=True):
    """Give `names` and `extract`, as the player to move sees a position; or, for speed, `kernel`."""

    needs = (Game,)

    @property
    def fixed_view(self) -> bool:
        """Whether they describe a position as the first player sees it, whoever is to move."""
        return False

    @property
    def note(self) -> str:
        whose = self.context.task.players[0] if self.fixed_view else "the player to move"
        return f"Features and values are from the side of {whose}."

    @property
    def most(self) -> int:
        """The most entries that one row can have."""
        return self.width

    def extract(self, position: Position) -> Sequence[float] | Mapping[int, float]:
        if type(self).kernel is GameFeatures.kernel:
            raise NotImplementedError(f"{self} must define `extract` or `kernel`")
        indices, values = self.rows(self.context.task.items([position]))[0]
        return dict(zip(indices.tolist(), values.tolist(), strict=True))

    def kernel(self) -> Callable[[Any, int, Indices, Floats], int]:
        """`function(store, slot, indices, values)`, which writes one row and returns its length."""
        game, width, most = self.context.task, self.width, self.most
        in_order = np.arange(most, dtype=np.int32)

        def features(store: Any, slot: int, indices: Indices, values: Floats) -> int:
            row = self.extract(game.position(store[slot]))
            if isinstance(row, Mapping):
                if len(row) > most:
                    raise IndexError(f"{self} gave {len(row)} values, but its `most` is {most}")
                for entry, (feature, value) in enumerate(row.items()):
                    if not 0 <= feature < width:  # kernels do not check bounds
                        raise IndexError(f"{self} gave feature number {feature}, but it names {width}")
                    indices[entry], values[entry] = feature, value
            elif len(row) == width:
                indices[:width], values[:width] = in_order, row
            else:
                raise IndexError(f"{self} gave {len(row)} values, but it names {width} features")
            return len(row)

        return features

    def rows(self, items: Items) -> Rows:
        from fourfold_games.kernels.stores import for_store
        from fourfold_games.kernels.walks import fill_rows, fill_rows_signature

        features, size = self.kernel(), len(items) * self.most
        starts, indices, values = np.zeros(len(items) + 1, np.int64), np.empty(size, np.int32), np.empty(size)
        fill = for_store(fill_rows, fill_rows_signature, items.dtype, features)
        fill(features, np.ascontiguousarray(items), starts, indices, values)
        return Rows(starts, indices[: starts[-1]], values[: starts[-1]], self.width)

    def signs(self, turns: Ints) -> Floats | float:
        """Multiply the hypothesis's values by these to get values to the player to move, and back."""
        return 1.0 - 2.0 * turns if self.fixed_view else 1.0


def features_of(hypothesis: Hypothesis) -> GameFeatures:
    """A hypothesis's features, which a component that `needs` GameFeatures can count on."""
    assert isinstance(hypothesis.features, GameFeatures)
    return hypothesis.features
