"""Where each pattern's block of features begins. It needs no numba, so names can be looked up without it.

A pair is two neighbouring squares of one row. Each holds one of 5 things, so a pair has 25 states; a window
of two pairs, one above the other, has 625; and one of four pairs has 390,625.
"""

import itertools
import math

import numpy as np

CONTENTS = ".mtMT"  # empty; my man, their man; my king, their king
PAIR = len(CONTENTS) ** 2
SMALL, LARGE = PAIR**2, PAIR**4
ACROSS = 3  # pairs in a row
SMALL_WINDOWS, LARGE_WINDOWS = 7 * ACROSS, 5 * ACROSS

PLAIN = ("bias", "lead in men", "lead in kings")
COUNTS = 13  # a side has 0 to 12 of anything
LEADS = 5  # behind by two or more pieces, up to ahead by two or more
STAGES = 12  # of a count that is cut into bands
IDLE_BAND = 7  # plies

# Each table's axes. One entry of each table is 1, and all others are 0.
TABLES = {
    "my men, my kings, their men, their kings": (COUNTS,) * 4,
    "my pieces, their pieces, my moves, their moves": (COUNTS, COUNTS, STAGES, STAGES),
    "lead + 2, pieces / 2, my kings' distance, theirs": (LEADS, COUNTS, STAGES, STAGES),
    "lead + 2, pieces / 2, idle plies / 7": (LEADS, COUNTS, STAGES),
}

FIRST_SMALL = len(PLAIN)
FIRST_LARGE = FIRST_SMALL + SMALL_WINDOWS * SMALL
FIRST_TABLE = FIRST_LARGE + LARGE_WINDOWS * LARGE
*_starts, WIDTH = itertools.accumulate(map(math.prod, TABLES.values()), initial=FIRST_TABLE)
TABLE_STARTS = tuple(_starts)
ACTIVE = len(PLAIN) + SMALL_WINDOWS + LARGE_WINDOWS + len(TABLES)


def name_of(feature: int) -> str:
    """A window is named by its first square, as the mover sees the board, and its contents row by row."""
    if feature < FIRST_SMALL:
        return PLAIN[feature]
    for (name, axes), start in reversed(list(zip(TABLES.items(), TABLE_STARTS, strict=True))):
        if feature >= start:
            return f"{name}: {', '.join(map(str, np.unravel_index(feature - start, axes)))}"
    first, size, pairs = (FIRST_SMALL, SMALL, 2) if feature < FIRST_LARGE else (FIRST_LARGE, LARGE, 4)
    window, state = divmod(feature - first, size)
    row, place = divmod(window, ACROSS)
    letters = "".join(CONTENTS[digit] for digit in np.unravel_index(state, (len(CONTENTS),) * 2 * pairs))
    return f"from {4 * row + place + 1}: {'/'.join(letters[i : i + 2] for i in range(0, len(letters), 2))}"
