"""The rules of English draughts, on bitboards. squares.py has the layout.

A position's words are the mover's pieces, the other side's, the kings, and the turn plus twice the plies
towards a draw. The mover always plays down the board, so one piece of code serves both colours.
"""

from fourfold import Ints
from fourfold.kernels import helper, kernel
from fourfold_checkers.board.bitboards import down, up
from fourfold_checkers.board.intrinsics import lowest_bit, reverse_bits
from fourfold_checkers.board.squares import (
    BIT_FIELD,
    BOARD,
    DRAW_PLIES,
    FAR_ROW,
    LAST_BIT,
    ROUTE_SHIFT,
    STEPS,
)
from fourfold_games import Words
from fourfold_games.kernels import DRAWN, EXPAND, FORCED, LOST, QUIET, STATUS, Store, load, save


@helper
def turned(bitboard: int) -> int:
    """A bitboard as the other side sees it."""
    return reverse_bits(bitboard) >> (63 - LAST_BIT) & BOARD


@helper
def jumpers(mover: int, other: int, kings: int) -> int:
    """The mover's pieces that can capture."""
    empty = BOARD & ~(mover | other)
    forwards = (empty >> 4 & other) >> 4 | (empty >> 5 & other) >> 5
    backwards = (empty << 4 & other) << 4 | (empty << 5 & other) << 5
    return mover & (forwards | backwards & kings)


@helper
def save_child(store: Store, slot: int, flipped: Words, origin: int, end: int, taken: int) -> None:
    """Save the position after a move. `flipped` and `taken` are already as the other side sees them."""
    mover, other, kings, clock = flipped
    lifted, placed = 1 << (LAST_BIT - origin), 1 << (LAST_BIT - end)
    was_king = kings >> (LAST_BIT - origin) & 1
    is_king = was_king | FAR_ROW >> end & 1
    count = (clock & ~1) + 2 if was_king and not taken else 0
    kings = kings & ~(lifted | taken) | placed * is_king
    save(store, slot, other & ~taken, mover & ~lifted | placed, kings, count | ~clock & 1)


@helper
def save_steps(store: Store, tags: Ints, child: int, position: Words, flipped: Words) -> int:
    """Save every move that captures nothing, from slot `child` on. It returns the next free slot."""
    mover, other, kings, _ = position
    empty = BOARD & ~(mover | other)
    for step in STEPS:
        pieces = mover & empty >> step if step > 0 else mover & kings & empty << -step
        while pieces:
            origin = lowest_bit(pieces)
            pieces &= pieces - 1
            save_child(store, child, flipped, origin, origin + step, 0)
            tags[child] = origin | (origin + step) << BIT_FIELD
            child += 1
    return child


@helper
def save_jumps(store: Store, tags: Ints, child: int, position: Words, flipped: Words, origin: int) -> int:
    """The same for one piece's captures, depth first.

    `route` is the stack: a 1, then two bits for each jump's direction.
    """
    mover, other, kings, _ = position
    directions = 4 if kings >> origin & 1 else 2  # a man that is crowned has no way on, so its move ends
    landings = BOARD & ~(mover | other) | 1 << origin  # a king may come back to its own square
    square, taken, route, direction, at_end = origin, 0, 1, 0, False
    while direction < directions or route > 1:
        if direction < directions:  # try to jump this way
            over, beyond = square + STEPS[direction], square + 2 * STEPS[direction]
            if beyond >= 0 and landings >> beyond & 1 and (other & ~taken) >> over & 1:
                square, taken, route = beyond, taken | 1 << over, route << 2 | direction
                direction, at_end = 0, True
            else:
                direction += 1
        else:  # every way is tried: take the last jump back, and try its next direction
            if at_end:
                save_child(store, child, flipped, origin, square, turned(taken))
                tags[child] = origin | square << BIT_FIELD | route << ROUTE_SHIFT
                child += 1
            last, step = route & 3, STEPS[route & 3]
            square, taken, route = square - 2 * step, taken ^ 1 << (square - step), route >> 2
            direction, at_end = last + 1, False
    return child


@kernel(EXPAND, allocates=False)
def expand(store: Store, slot: int, first: int, tags: Ints) -> int:
    """Every legal move. Capture is compulsory, and a move is the whole sequence of jumps."""
    mover, other, kings, clock = position = load(store, slot)
    flipped = turned(mover), turned(other), turned(kings), clock
    capturers, child = jumpers(mover, other, kings), first
    if not capturers:
        child = save_steps(store, tags, child, position, flipped)
    while capturers:
        child = save_jumps(store, tags, child, position, flipped, lowest_bit(capturers))
        capturers &= capturers - 1
    return child - first


@kernel(STATUS, allocates=False)
def status(store: Store, slot: int) -> int:
    """A player who cannot move has lost, even on the ply that would make a draw."""
    mover, other, kings, clock = load(store, slot)
    capturers = jumpers(mover, other, kings)
    if not (capturers | (down(mover) | up(mover & kings)) & ~(mover | other)):
        return LOST
    if clock >> 1 >= DRAW_PLIES:
        return DRAWN
    return FORCED if capturers else QUIET
