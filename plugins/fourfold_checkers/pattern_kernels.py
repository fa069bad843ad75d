"""Pattern features, compiled. pattern_layout.py says what they are."""

import numpy as np

from fourfold import Floats, Indices
from fourfold.kernels import helper, kernel
from fourfold_checkers import pattern_layout as layout
from fourfold_checkers.bits import count_bits
from fourfold_checkers.pattern_layout import ACROSS, COUNTS, LARGE, PAIR, SMALL, STAGES
from fourfold_checkers.rules import down, up
from fourfold_checkers.squares import BOARD
from fourfold_games.kernels import FEATURES, Store, load

BASE_5 = np.array([0, 5, 1, 6])  # two bits as two digits, the lower bit first
PLAIN = len(layout.PLAIN)
COUNT_TABLE, MOBILITY_TABLE, DISTANCE_TABLE, IDLE_TABLE = layout.TABLE_STARTS


@helper
def pair_at(mover: int, other: int, kings: int, bit: int) -> int:
    """The state of two neighbouring squares. A square's place in CONTENTS is mover + 2 × other + 2 × king."""
    return int(BASE_5[mover >> bit & 3] + 2 * (BASE_5[other >> bit & 3] + BASE_5[kings >> bit & 3]))


@helper
def distance(hunters: int, prey: int) -> int:
    """The steps from each hunter to its nearest prey, beyond the first two, added up."""
    total, near = 0, prey | down(prey) | up(prey)
    while hunters & ~near and prey:
        near |= down(near) | up(near)
        total += count_bits(hunters & ~near)
    return min(total, STAGES - 1)


@kernel(FEATURES, allocates=False)
def patterns(store: Store, slot: int, indices: Indices, values: Floats) -> int:
    mover, other, kings, clock = load(store, slot)
    mine, theirs = count_bits(mover), count_bits(other)
    my_kings, their_kings = count_bits(mover & kings), count_bits(other & kings)
    my_men, their_men = mine - my_kings, theirs - their_kings
    for entry in range(layout.ACTIVE):
        values[entry] = 1.0
    indices[0], indices[1], indices[2] = 0, 1, 2
    values[1], values[2] = my_men - their_men, my_kings - their_kings

    small, large = PLAIN, PLAIN + layout.SMALL_WINDOWS
    for place in range(ACROSS):
        pair = lower = middle = 0  # the last pair down this column, and the last two small windows
        for row in range(8):
            above, pair = pair, pair_at(mover, other, kings, 4 * row + row // 2 + place)
            upper, middle, lower = middle, lower, above * PAIR + pair
            if row >= 1:
                window = (row - 1) * ACROSS + place
                indices[small + window] = layout.FIRST_SMALL + window * SMALL + lower
            if row >= 3:
                window = (row - 3) * ACROSS + place
                indices[large + window] = layout.FIRST_LARGE + window * LARGE + upper * SMALL + lower

    empty = BOARD & ~(mover | other)
    my_moves = min(count_bits((down(mover) | up(mover & kings)) & empty), STAGES - 1)
    their_moves = min(count_bits((up(other) | down(other & kings)) & empty), STAGES - 1)
    stage = (max(-2, min(2, mine - theirs)) + 2) * COUNTS + (mine + theirs) // 2
    tables = large + layout.LARGE_WINDOWS
    indices[tables] = COUNT_TABLE + ((my_men * COUNTS + my_kings) * COUNTS + their_men) * COUNTS + their_kings
    indices[tables + 1] = (
        MOBILITY_TABLE + ((mine * COUNTS + theirs) * STAGES + my_moves) * STAGES + their_moves
    )
    distances = distance(mover & kings, other) * STAGES + distance(other & kings, mover)
    indices[tables + 2] = DISTANCE_TABLE + stage * STAGES * STAGES + distances
    indices[tables + 3] = IDLE_TABLE + stage * STAGES + min((clock >> 1) // layout.IDLE_BAND, STAGES - 1)
    return layout.ACTIVE
