"""The reference solution of the lab `features`."""

from fourfold_labs.features.bitboards import BOARD, ExtraFeatures, ahead, behind, count, squares

MY_HOME, THEIR_HOME = squares(1, 2, 3, 4), squares(29, 30, 31, 32)
CENTRE = squares(10, 11, 14, 15, 18, 19, 22, 23)
NEARLY_KINGS, THEIR_NEARLY_KINGS = squares(*range(21, 29)), squares(*range(5, 13))
MY_HALF = squares(*range(1, 17))


class MyFeatures(ExtraFeatures):
    """Mitchell's features, and where the pieces stand."""

    extra = (
        "my guards",
        "their guards",
        "centre",
        "advanced men",
        "room",
        "lead",
        "runners",
        "kings in the centre",
        "support",
        "close in",
    )

    @staticmethod
    def describe(mine, theirs, kings):
        empty, my_men, their_men = BOARD & ~(mine | theirs), mine & ~kings, theirs & ~kings
        return (
            count(my_men & MY_HOME),
            count(their_men & THEIR_HOME),
            count(mine & CENTRE) - count(theirs & CENTRE),
            count(my_men & ~MY_HALF) - count(their_men & MY_HALF),
            count(ahead(mine) & empty) - count(behind(theirs) & empty),
            10 * (count(mine) - count(theirs)) / count(mine | theirs),
            count(my_men & NEARLY_KINGS) - count(their_men & THEIR_NEARLY_KINGS),
            count(mine & kings & CENTRE) - count(theirs & kings & CENTRE),
            count(my_men & ahead(mine)) - count(their_men & behind(theirs)),
            count(ahead(ahead(mine)) & theirs) * min(1, max(-1, count(mine) - count(theirs))),
        )
