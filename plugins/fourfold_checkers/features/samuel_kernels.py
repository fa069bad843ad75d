"""Positional features in the manner of Samuel's, compiled. samuel.py says what each means."""

from fourfold import Floats, Indices
from fourfold.kernels import helper, kernel
from fourfold_checkers.board.bitboards import Side, count, down, threatened, up
from fourfold_checkers.board.rules import turned
from fourfold_checkers.board.squares import BOARD, HOME_ROW, mask
from fourfold_games.kernels import FEATURES, Store, load

TERMS = 15  # for each side
FAR_HALF = mask(range(17, 33))
NEAR_CROWNING = mask(range(21, 29))
CENTRE = mask((10, 11, 14, 15, 18, 19, 22, 23))
SIDES = mask((4, 5, 12, 13, 20, 21, 28, 29))
DOUBLE_CORNERS = mask((1, 5, 28, 32))
BRIDGE = mask((1, 3))
TRIANGLE = mask((2, 3, 7))


@helper
def side_terms(own: int, enemy: int, all_kings: int, values: Floats, at: int) -> None:
    """The terms for the side that plays down the board."""
    men, kings, enemy_kings = own & ~all_kings, own & all_kings, enemy & all_kings
    empty = BOARD & ~(own | enemy)
    reach = (down(own) | up(kings)) & empty
    pieces, enemies = count(own), count(enemy)
    values[at] = count(men)
    values[at + 1] = count(kings)
    values[at + 2] = 4 * pieces / (pieces + enemies)
    values[at + 3] = count(men & FAR_HALF)
    values[at + 4] = count(men & NEAR_CROWNING)
    values[at + 5] = count(men & HOME_ROW) if enemy & ~all_kings else 0
    values[at + 6] = men & BRIDGE == BRIDGE and not enemy_kings
    values[at + 7] = men & TRIANGLE == TRIANGLE and not enemy_kings
    values[at + 8] = count(men & CENTRE)
    values[at + 9] = count(kings & CENTRE)
    values[at + 10] = count(kings & SIDES)
    values[at + 11] = kings & DOUBLE_CORNERS != 0 and pieces < enemies
    values[at + 12] = count(reach & ~(up(enemy) | down(enemy_kings))) / 2
    values[at + 13] = count(men & down(own)) / 2
    values[at + 14] = count(threatened(Side(enemy, enemy_kings, False), by=Side(own, kings, True)))


@kernel(FEATURES, allocates=False)
def samuel(store: Store, slot: int, indices: Indices, values: Floats) -> int:
    mover, other, kings, _ = load(store, slot)
    values[0] = 1.0
    side_terms(mover, other, kings, values, 1)
    side_terms(turned(other), turned(mover), turned(kings), values, 1 + TERMS)
    for feature in range(1 + 2 * TERMS):
        indices[feature] = feature
    return 1 + 2 * TERMS
