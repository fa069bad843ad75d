"""Ways to see a checkers board."""

from collections.abc import Callable
from typing import Literal

from fourfold_checkers.features import pattern_layout
from fourfold_checkers.game import Checkers
from fourfold_games import GameFeatures

SAMUEL_TERMS = (
    "men",
    "kings",
    "share of the pieces",  # so the side that is ahead likes exchanges
    "men past the middle",
    "men near crowning",
    "back row",
    "bridge",
    "triangle",
    "men in the centre",
    "kings in the centre",
    "kings on the side",
    "refuge in a double corner",
    "safe mobility",
    "supported men",
    "threats",
)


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
        from fourfold_checkers.features.count_kernels import mitchell_for_black, mitchell_for_mover

        return mitchell_for_black if self.fixed_view else mitchell_for_mover


class Samuel(GameFeatures):
    """A bias, and 15 positional terms in the manner of Samuel's for each side: "my" is the side to move."""

    needs = (Checkers,)
    names = ("bias", *(f"{side} {term}" for side in ("my", "their") for term in SAMUEL_TERMS))

    def kernel(self) -> Callable[..., int]:
        from fourfold_checkers.features.samuel_kernels import samuel

        return samuel


class Patterns(GameFeatures):
    """One feature for every arrangement of pieces in each window of 4 or 8 squares: 5.9 million in all.

    Small tables of piece counts, mobility, the kings' distance and the plies towards a draw come with
    them, and the leads in men and kings. Only 43 features are in any one row.
    """

    needs = (Checkers,)
    names = pattern_layout.PLAIN

    @property
    def width(self) -> int:
        return pattern_layout.WIDTH

    @property
    def most(self) -> int:
        return pattern_layout.ACTIVE

    def name_of(self, feature: int) -> str:
        return pattern_layout.name_of(feature)

    def kernel(self) -> Callable[..., int]:
        from fourfold_checkers.features.pattern_kernels import patterns

        return patterns
