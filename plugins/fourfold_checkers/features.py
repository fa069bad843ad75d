"""Ways to see a checkers board."""

from collections.abc import Callable
from typing import Literal

from fourfold_checkers.game import Checkers
from fourfold_games import GameFeatures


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

    def kernel(self) -> Callable[..., int]:
        from fourfold_checkers import rules

        return rules.mitchell_for_black if self.fixed_view else rules.mitchell_for_mover
