"""Connect Four's inner loops. This imports numba, so it is imported only when a run needs it."""

from connect_four.bitboards import COLUMNS, LINES, has_four, playable
from fourfold import Floats, Indices, Ints
from fourfold.kernels import helper, kernel
from fourfold_games.kernels import DRAWN, EXPAND, FEATURES, LOST, QUIET, STATUS, Store, load, save


@kernel(EXPAND, allocates=False)
def expand(store: Store, slot: int, first: int, tags: Ints) -> int:
    mine, theirs, _, turn = load(store, slot)
    child = first
    for number, column in enumerate(COLUMNS):
        square = playable(mine, theirs) & column
        if square:
            save(store, child, theirs, mine | square, 0, 1 - turn)
            tags[child] = number
            child += 1
    return child - first


@kernel(STATUS, allocates=False)
def status(store: Store, slot: int) -> int:
    mine, theirs, _, _ = load(store, slot)
    return LOST if has_four(theirs) else QUIET if playable(mine, theirs) else DRAWN


@helper
def bit_count(bits: int) -> int:
    count = 0
    while bits:
        bits, count = bits & bits - 1, count + 1
    return count


@kernel(FEATURES, allocates=False)
def fours(store: Store, slot: int, indices: Indices, values: Floats) -> int:
    mine, theirs, _, _ = load(store, slot)
    for feature in range(7):
        indices[feature], values[feature] = feature, feature == 0
    for first, own, other in ((0, mine, theirs), (3, theirs, mine)):
        for line in LINES:
            if 0 < bit_count(line & own) < 4 and not line & other:
                values[first + bit_count(line & own)] += 1
    return 7
