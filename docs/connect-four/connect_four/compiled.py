"""The same game and features, with kernels for the search to call."""

from collections.abc import Callable

from connect_four.plain import Board, ConnectFour, Fours
from fourfold_games import CompiledGame


class CompiledConnectFour(ConnectFour, CompiledGame):
    """Connect Four, compiled."""

    def to_words(self, position: Board) -> tuple[int, int, int, int]:
        return position.mine, position.theirs, 0, self.turn(position)

    def from_words(self, words: tuple[int, int, int, int]) -> Board:
        return Board(words[0], words[1])

    def kernels(self) -> tuple[Callable[..., int], Callable[..., int]]:
        from connect_four import kernels

        return kernels.expand, kernels.status


class CompiledFours(Fours):
    """The same features, compiled."""

    needs = (CompiledConnectFour,)

    def kernel(self) -> Callable[..., int]:
        from connect_four import kernels

        return kernels.fours
