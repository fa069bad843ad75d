"""Pattern features, compiled. pattern_layout.py says what they are."""

import numpy as np

from fourfold import Floats, Indices
from fourfold.kernels import helper, kernel
from fourfold_checkers.board.bitboards import count, down, up
from fourfold_checkers.board.squares import BOARD
from fourfold_checkers.features import pattern_layout as layout
from fourfold_checkers.features.pattern_layout import ACROSS, COUNTS, LARGE, PAIR, SMALL, STAGES
from fourfold_games.kernels import FEATURES, Store, load

PLAIN = len(layout.PLAIN)
COUNT_TABLE, MOBILITY_TABLE, DISTANCE_TABLE, IDLE_TABLE = layout.TABLE_STARTS

# A row's three pairs lie side by side in one word, a lane for each, so that one sum serves three windows.
LANE = 20  # bits: enough for a large window's state
BASE_5 = (0, 5, 1, 6)  # two bits as two digits, the lower bit first
LANES = np.array(
    [sum(BASE_5[row >> place & 3] << LANE * place for place in range(ACROSS)) for row in range(16)]
)


@helper
def pairs_of(mover: int, other: int, kings: int, row: int) -> int:
    """The states of a row's pairs. A square's place in CONTENTS is mover + 2 × other + 2 × king."""
    bit = 4 * row + row // 2
    return int(LANES[mover >> bit & 15] + 2 * (LANES[other >> bit & 15] + LANES[kings >> bit & 15]))


@helper
def write_windows(indices: Indices, entry: int, first: int, size: int, states: int) -> None:
    """The features of three windows side by side, whose blocks of `size` features begin at `first`."""
    for place in range(ACROSS):
        indices[entry + place] = first + place * size + (states >> LANE * place & 2**LANE - 1)


@helper
def distance(hunters: int, prey: int) -> int:
    """The steps from each hunter to its nearest prey, beyond the first two, added up."""
    total, near = 0, prey | down(prey) | up(prey)
    while hunters & ~near and prey:
        near |= down(near) | up(near)
        total += count(hunters & ~near)
    return min(total, STAGES - 1)


@kernel(FEATURES, allocates=False)
def patterns(store: Store, slot: int, indices: Indices, values: Floats) -> int:
    mover, other, kings, clock = load(store, slot)
    mine, theirs = count(mover), count(other)
    my_kings, their_kings = count(mover & kings), count(other & kings)
    my_men, their_men = mine - my_kings, theirs - their_kings
    for entry in range(layout.ACTIVE):
        values[entry] = 1.0
    indices[0], indices[1], indices[2] = 0, 1, 2
    values[1], values[2] = my_men - their_men, my_kings - their_kings

    small, large = PLAIN, PLAIN + layout.SMALL_WINDOWS
    pairs = lower = middle = 0  # the last row's pairs, and the last two rows of small windows
    for row in range(8):
        above, pairs = pairs, pairs_of(mover, other, kings, row)
        upper, middle, lower = middle, lower, above * PAIR + pairs
        if row >= 1:
            window = (row - 1) * ACROSS
            write_windows(indices, small + window, layout.FIRST_SMALL + window * SMALL, SMALL, lower)
        if row >= 3:
            window, states = (row - 3) * ACROSS, upper * SMALL + lower
            write_windows(indices, large + window, layout.FIRST_LARGE + window * LARGE, LARGE, states)

    empty = BOARD & ~(mover | other)
    my_moves = min(count((down(mover) | up(mover & kings)) & empty), STAGES - 1)
    their_moves = min(count((up(other) | down(other & kings)) & empty), STAGES - 1)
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
