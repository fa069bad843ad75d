"""Pattern features. pattern_layout.py numbers them, and pattern_kernels.py computes them."""

from collections.abc import Callable

from fourfold_checkers.features import pattern_layout
from fourfold_checkers.game import Checkers
from fourfold_games import GameFeatures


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

    @property
    def note(self) -> str:
        letters = "m is my man, t theirs, M and T are kings, and a dot is an empty square"
        return f"{super().note} A pattern lists a window's squares row by row: {letters}."

    def name_of(self, feature: int) -> str:
        return pattern_layout.name_of(feature)

    def kernel(self) -> Callable[..., int]:
        from fourfold_checkers.features.pattern_kernels import patterns

        return patterns
