"""The count of the `material` opponent, compiled."""

from fourfold import Floats, Indices
from fourfold.kernels import kernel
from fourfold_checkers.board.bitboards import count, sides
from fourfold_games.kernels import FEATURES, Store, load

KING_WORTH = 1.5  # in men


@kernel(FEATURES, allocates=False)
def material(store: Store, slot: int, indices: Indices, values: Floats) -> int:
    """The mover's lead, in men."""
    mover, other = sides(load(store, slot))
    kings = count(mover.kings) - count(other.kings)
    values[0] = count(mover.pieces) - count(other.pieces) + (KING_WORTH - 1) * kings
    return 1
