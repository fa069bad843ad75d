"""Mitchell's six board features (Machine Learning, section 1.2.3).

The book's x1 to x4 are bp, rp, bk and rk. Its x5 is rt, and its x6 is bt.
"""

from collections.abc import Callable
from typing import Literal

from fourfold import helper
from fourfold_checkers.board.bitboards import Side, count, threatened
from fourfold_checkers.game import Checkers
from fourfold_games import GameFeatures


# --8<-- [start:rule]
@helper
def mitchell(black: Side, red: Side) -> tuple[int, ...]:
    """A board's features. The first is always 1, so that its weight is the constant w0."""
    bp = count(black.pieces)  # black pieces on the board, kings included
    rp = count(red.pieces)
    bk = count(black.kings)  # black kings
    rk = count(red.kings)
    bt = count(threatened(red, by=black))  # red pieces that Black could take on its next turn
    rt = count(threatened(black, by=red))
    return 1, bp, rp, bk, rk, bt, rt
    # --8<-- [end:rule]


class Mitchell(GameFeatures):
    """Mitchell's six counts and a bias: pieces (bp, rp), kings (bk, rk) and threats (bt, rt).

    Pieces are men and kings. bt counts the red pieces that Black could take on its next turn, by any
    number of jumps, and rt the reverse.
    """

    view: Literal["mover", "black"] = "mover"
    """Whether "black" means the side to move, or Black as in the book."""

    needs = (Checkers,)
    names = ("bias", "bp", "rp", "bk", "rk", "bt", "rt")

    @property
    def fixed_view(self) -> bool:
        return self.view == "black"

    @property
    def note(self) -> str:
        swapped = " With Black to move, b is Black and r is Red, as in the book; with Red to move, they swap."
        return super().note + ("" if self.fixed_view else swapped)

    def meaning_of(self, feature: int) -> str:
        b, r = ("Black", "Red") if self.fixed_view else ("the player to move", "the other player")
        counts = ("pieces of {}", "kings of {}", "pieces that {} could take on its next turn")
        return ["always 1", *(counted.format(side) for counted in counts for side in (b, r))][feature]

    def kernel(self) -> Callable[..., int]:
        from fourfold_checkers.features.mitchell_kernels import compiled

        return compiled(mitchell, self.fixed_view)
