"""Features of a numpy board that are written once, and compiled for their author."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fourfold_games.boards.game import BoardGame, BoardPosition, Cells
from fourfold_games.features import GameFeatures


class BoardFeatures(GameFeatures, base=True):
    """Give `names` and `describe`. If most features are 0, give `width`, `most` and `active` instead.

    Both are static methods, which are compiled as a `BoardGame`'s rules are.
    """

    needs = (BoardGame,)

    @staticmethod
    def describe(board: Cells, player: int) -> Sequence[float]:
        """Every feature's value, as the player to move sees the board."""
        raise NotImplementedError("define `describe` or `active`")

    @staticmethod
    def active(board: Cells, player: int) -> Sequence[int]:
        """The numbers of the features that are 1, as the player to move sees the board."""
        raise NotImplementedError("define `describe` or `active`")

    @property
    def _is_sparse(self) -> bool:
        return type(self).active is not BoardFeatures.active

    def extract(self, position: BoardPosition) -> Sequence[float] | Mapping[int, float]:
        if self._is_sparse:
            return Counter(self.active(position.board, position.player))
        return list(self.describe(position.board, position.player))

    def kernel(self) -> Callable[..., Any]:
        from fourfold_games.boards.kernels import compile_dense, compile_sparse

        game = self.context.task
        self.extract(game.start())  # a simple mistake is clearer in plain Python than from the compiler
        if self._is_sparse:
            return compile_sparse(game.items([]).dtype, self.active, self.most)
        return compile_dense(game.items([]).dtype, self.describe, self.width)
