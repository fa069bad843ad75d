"""Positional features in the manner of Samuel's. samuel_kernels.py computes them."""

from collections.abc import Callable

from fourfold_checkers.game import Checkers
from fourfold_games import GameFeatures

TERMS = {
    "men": "pieces that are not kings",
    "kings": "crowned pieces",
    "share of the pieces": "4 × its fraction of all pieces, so that the leader likes exchanges",
    "men past the middle": "men in the far four rows",
    "men near crowning": "men one or two rows from the far side",
    "back row": "men on the home row, while the enemy has men",
    "bridge": "1 if men stand on its squares 1 and 3, and the enemy has no king",
    "triangle": "1 if men stand on its squares 2, 3 and 7, and the enemy has no king",
    "men in the centre": "men on the eight central squares",
    "kings in the centre": "kings on the eight central squares",
    "kings on the side": "kings on the left or right edge",
    "refuge in a double corner": "1 if it is behind, and has a king in a double corner",
    "safe mobility": "half the squares that it can step to and the enemy cannot",
    "supported men": "half the men that have a friend behind them",
    "threats": "pieces that it could take on its next turn",
}


class Samuel(GameFeatures):
    """A bias, and 15 positional terms in the manner of Samuel's for each side: "my" is the side to move."""

    needs = (Checkers,)
    names = ("bias", *(f"{side} {term}" for side in ("my", "their") for term in TERMS))

    def meaning_of(self, feature: int) -> str:
        return ["always 1", *TERMS.values(), *TERMS.values()][feature]

    def kernel(self) -> Callable[..., int]:
        from fourfold_checkers.features.samuel_kernels import samuel

        return samuel
