"""Lab: features that beat Mitchell's. Add to `extra` and `describe`.

the mover's side     1   2   3   4      `mine` start on 1 to 12, and move down
                   5   6   7   8
                     9  10  11  12
                  13  14  15  16
                    17  18  19  20
                  21  22  23  24
                    25  26  27  28
the other side    29  30  31  32        `theirs` start on 21 to 32, and move up
"""

from fourfold_labs.features.bitboards import BOARD, ExtraFeatures, ahead, behind, count, squares

CORNER = squares(4)


class MyFeatures(ExtraFeatures):
    """Mitchell's features, and mine."""

    extra = ("my pieces in the corner", "empty squares between the sides")

    @staticmethod
    def describe(mine: int, theirs: int, kings: int) -> tuple[float, ...]:
        """A number for each name in `extra`. The arguments are sets of squares, for &, | and ~."""
        empty = BOARD & ~(mine | theirs)
        return (
            count(mine & CORNER),
            count(ahead(mine) & behind(theirs) & empty),
        )
