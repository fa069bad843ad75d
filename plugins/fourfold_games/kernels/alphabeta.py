"""Alpha-beta search, and games played with it.

The search keeps its own stack and handles only slot numbers, so this one source runs compiled for compiled
games and as plain Python for all others, with the same moves. Values are always to the player to move.
"""

import math
from collections.abc import Callable
from typing import Any

from numba import types

from fourfold import Floats, Ints
from fourfold.kernels import FLOATS, INTS, MODEL, below, helper, kernel, reseed, uniform
from fourfold_games.kernels.positions import EXPAND, FEATURES, KEY, STATUS, STORE, Store
from fourfold_games.kernels.room import DEEPEST, RECORD, ROOM, STYLE, TAGS, Record, Room, Style
from fourfold_games.trace import AT_LEAST, AT_MOST, BOTH, DRAWN, EXACT, FORCED, QUIET, WIN, WON

Function = Callable[..., Any]
Functions = tuple[Function, Function, Function, Function, Function]  # expand, status, key, features, model

PROVEN = 1e12  # a win, inside the search: above any estimate. Its distance is taken off, so quicker is better
TABLE_DEPTH = 2  # nearer the leaves, searching again is cheaper than the table
SEEN_PLIES, MOST_SEEN = 2, 64  # how deep, and how many, the inner positions are that one search records
REMEMBERED_PLIES = 40  # how far back a repetition is noticed
KEPT_LEAD = 0.75  # the part of its lead that a player must keep when it avoids a repetition


@helper
def final_value(status: int, worth: float) -> float:
    return 0.0 if status == DRAWN else worth if status == WON else -worth


@helper
def bounded(value: float) -> float:
    """A search's value on the scale of final boards."""
    return math.copysign(WIN, value) if abs(value) > PROVEN / 2 else value


@helper
def estimate(functions: Functions, style: Style, room: Room, slot: int, turn: int) -> float:
    """The hypothesis's value of a position."""
    _, _, _, features, model = functions
    count = features(room.store, slot, room.indices, room.values)
    model(style.parameters, style.settings, room.indices, room.values, count, room.out)
    return float(-room.out[0] if style.fixed_view and turn else room.out[0])


@helper
def swap(order: Ints, one: int, other: int) -> None:
    order[one], order[other] = order[other], order[one]


@helper
def promote_likeliest(room: Room, frame: Any, turn: int) -> None:
    """Move ordering: of the children that remain, put first the move that has most often been best."""
    likeliest, most = frame.next, -1
    for place in range(frame.next, frame.stop):
        merit = room.history[turn * TAGS + (room.tags[room.order[place]] & (TAGS - 1))]
        if merit > most:
            likeliest, most = place, merit
    swap(room.order, frame.next, likeliest)


@helper
def remember(room: Room, record: Record, frame: Any, ply: int, turn: int, enhance: bool) -> None:
    """Keep what a finished frame found: for ordering, for transpositions, and for critics."""
    notes = room.notes[0]
    bound = AT_LEAST if frame.best >= frame.beta else AT_MOST if frame.best <= frame.alpha else EXACT
    if enhance and bound != AT_MOST:
        room.history[turn * TAGS + (room.tags[frame.choice] & (TAGS - 1))] += frame.depth * frame.depth
    if enhance and frame.depth >= TABLE_DEPTH:
        entry = room.table[frame.key & room.table_mask]
        entry.key, entry.search, entry.value, entry.bound = frame.key, notes.search, frame.best, bound
        entry.depth, entry.ply, entry.choice = frame.depth, ply, frame.choice - frame.first
    if ply <= SEEN_PLIES and notes.seen < notes.seen_limit and frame.status == QUIET:
        record.seen_positions[notes.seen] = room.store[frame.slot]
        record.seen_values[notes.seen], record.seen_bounds[notes.seen] = bounded(frame.best), bound
        notes.seen += 1


@helper
def is_leaf(style: Style, room: Room, ply: int, status: int) -> bool:
    """Whether a child of frame `ply` is to be judged as it stands."""
    frame = room.frames[ply]
    if frame.depth <= 1 and not (style.extend and status == FORCED):
        return True
    return bool(ply + 2 > DEEPEST or frame.stop + room.reserve > len(room.store))


@helper
def recall(room: Room, frame: Any, ply: int) -> tuple[int, float]:
    """From the table: a position's best move, or -1, and its value if that settles it, or NaN.

    Only a visit at the same depth settles anything, so the search's result is exactly minimax's.
    """
    entry = room.table[frame.key & room.table_mask]
    if entry.key != frame.key or entry.search != room.notes[0].search:
        return -1, math.nan
    beyond = entry.value >= frame.beta if entry.bound == AT_LEAST else entry.value <= frame.alpha
    settles = entry.depth == frame.depth and entry.ply == ply and (entry.bound == EXACT or beyond)
    return entry.choice, entry.value if settles else math.nan


@helper
def descend(functions: Functions, room: Room, ply: int, slot: int, status: int, enhance: bool) -> float:
    """Make frame `ply` ready to search a child of the frame above: NaN, or its value if that is known."""
    expand, _, key, _, _ = functions
    parent, frame, hint = room.frames[ply - 1], room.frames[ply], -1
    frame.slot, frame.status, frame.depth = slot, status, parent.depth - 1
    frame.alpha, frame.beta, frame.best = -parent.beta, -max(parent.alpha, parent.best), -math.inf
    if enhance and frame.depth >= TABLE_DEPTH:
        frame.key = key(room.store, slot, True)
        hint, known = recall(room, frame, ply)
        if not math.isnan(known):
            return known
    frame.first = frame.next = frame.choice = parent.stop
    frame.stop = frame.first + expand(room.store, slot, frame.first, room.tags)
    for place in range(frame.first, frame.stop):
        room.order[place] = place
    frame.hinted = -1
    if 0 <= hint < frame.stop - frame.first:
        frame.hinted = frame.first
        swap(room.order, frame.first, frame.first + hint)
    return math.nan


@helper
def alphabeta(functions: Functions, style: Style, room: Room, record: Record, turn: int, now: Floats) -> bool:
    """Search the root in frame 0, and leave its best value and choice there. False if time ran out."""
    _, status_of, _, _, _ = functions
    notes, ply = room.notes[0], 0
    enhance = style.enhance and style.depth > 1
    while True:
        frame, mover = room.frames[ply], turn ^ (ply & 1)
        if frame.next < frame.stop and frame.best < frame.beta:  # try the next child
            if enhance and ply > 0 and frame.next != frame.hinted and frame.stop - frame.next > 1:
                promote_likeliest(room, frame, mover)
            slot = room.order[frame.next]
            frame.next += 1
            notes.nodes += 1
            status = status_of(room.store, slot)
            if status >= WON:
                value = final_value(status, PROVEN - ply)
            elif is_leaf(style, room, ply, status):
                value = estimate(functions, style, room, slot, 1 - mover)
            elif now[0] > notes.deadline:
                return False
            else:
                value = descend(functions, room, ply + 1, slot, status, enhance)
                if math.isnan(value):
                    ply += 1
                    continue
        elif ply == 0:
            return True
        else:  # all children are searched, or the rest are cut off: back up
            if frame.depth > 0:
                remember(room, record, frame, ply, mover, enhance)
            slot, value = frame.slot, frame.best
            ply -= 1
            frame = room.frames[ply]
        if -value > frame.best:
            frame.best, frame.choice = -value, slot


@helper
def deepen(
    functions: Functions,
    style: Style,
    room: Room,
    record: Record,
    turn: int,
    now: Floats,
    first: int,
    stop: int,
) -> tuple[int, float]:
    """Iterative deepening over the root's children in `order[first:stop]`: the best slot and its value.

    Each depth's best move goes first in the next, and stays at `order[first]`.
    """
    notes, root = room.notes[0], room.frames[0]
    seconds = style.seconds / 4.0 ** (first - 1)  # each search for a second choice gets a quarter of the last
    seen, deadline = notes.seen, now[0] + seconds if style.seconds else math.inf
    stride = 1 if style.seconds else 2
    depth = 1 if style.seconds else 2 - style.depth % 2 if style.enhance else style.depth
    notes.deadline, value = math.inf, 0.0  # the first depth is always finished
    while depth <= style.depth:
        notes.seen = seen
        root.depth, root.next, root.stop, root.choice = depth, first, stop, room.order[first]
        root.alpha, root.beta, root.best = -math.inf, math.inf, -math.inf
        finished = alphabeta(functions, style, room, record, turn, now)
        if root.best > -math.inf:  # even an unfinished depth has compared its moves with the last one's best
            value, place = root.best, first
            while room.order[place] != root.choice:
                place += 1
            swap(room.order, first, place)
        if not finished:
            break
        notes.depth, notes.deadline = depth, deadline
        if style.seconds and (stop - first == 1 or abs(value) > PROVEN / 2):
            break
        depth += stride
    return room.order[first], value


@helper
def repeats(functions: Functions, room: Room, slot: int, plies: int) -> bool:
    """Whether a child of the game's latest position, number `plies` of `room.past`, has occurred before."""
    _, _, key, _, _ = functions
    wanted = key(room.store, slot, False)
    for ply in range(plies - 3, max(-1, plies - REMEMBERED_PLIES), -2):  # noqa: SIM110 (numba has no any())
        if room.past[ply] == wanted:
            return True
    return False


@helper
def decide(
    functions: Functions,
    style: Style,
    room: Room,
    record: Record,
    turn: int,
    now: Floats,
    count: int,
    plies: int,
) -> tuple[int, float]:
    """The best of the root's `count` children, and the root's value. Ties fall at random.

    With `progress`, a player that is ahead passes over repetitions, if another move keeps most of its lead.
    """
    notes, stop = room.notes[0], 1 + count
    for slot in range(1, stop):  # shuffle, since the first of equal moves is kept
        room.order[slot] = slot
        swap(room.order, slot, 1 + below(room.stream, slot))
    notes.search += 1
    best, best_value = 0, 0.0
    for first in range(1, stop):
        slot, value = deepen(functions, style, room, record, turn, now, first, stop)
        notes.seen_limit = 0
        if first == 1:
            best, best_value = slot, value
        elif value < KEPT_LEAD * best_value:
            break
        if not (style.progress and 0 < value < PROVEN / 2 and repeats(functions, room, slot, plies)):
            return slot, best_value
    return best, best_value


pointer = types.FunctionType
PLAYER = (pointer(FEATURES), pointer(MODEL), STYLE)


@kernel(
    types.int64(
        *(pointer(EXPAND), pointer(STATUS), pointer(KEY), *PLAYER, *PLAYER),
        *(STORE, INTS, INTS, INTS, INTS, types.float64, types.int64, FLOATS, ROOM, RECORD),
    ),
    allocates=False,
)
def play(
    expand: Function,
    status: Function,
    key: Function,
    own_features: Function,
    own_model: Function,
    own_style: Style,
    other_features: Function,
    other_model: Function,
    other_style: Style,
    starts: Store,
    turns: Ints,
    sides: Ints,
    seeds: Ints,
    past: Ints,
    epsilon: float,
    limit: int,
    now: Floats,
    room: Room,
    record: Record,
) -> int:
    """Play a game of at most `limit` plies from each start, after positions whose keys are `past`.

    It returns the number of games that `record` had room for.
    """
    notes, written = room.notes[0], 0
    notes.nodes = notes.seen = notes.seen_kept = 0
    for game in range(len(starts)):
        reseed(room.stream, seeds[game])
        if max(own_style.depth, other_style.depth) > 1:
            room.history[:] = 0
        for ply in range(len(past)):
            room.past[ply] = past[ply]
        room.store[0], turn = starts[game], turns[game]
        for ply in range(limit + 1):
            if written == len(record.positions) or 0 < len(record.seen_values) < notes.seen + MOST_SEEN:
                return game
            state = status(room.store, 0)
            record.positions[written], record.turns[written], record.status[written] = (
                room.store[0],
                turn,
                state,
            )
            record.moves[written], record.explored[written] = -1, False
            record.values[written] = final_value(state, WIN) if state >= WON else math.nan
            written += 1
            if state >= WON or ply == limit:
                break
            own = sides[game] == BOTH or sides[game] == turn
            style = own_style if own else other_style
            if own_style.progress or other_style.progress:
                room.past[len(past) + ply] = key(room.store, 0, False)
            count = expand(room.store, 0, 1, room.tags)
            if style.depth == 0:
                slot = 1 + below(room.stream, count)
            else:
                functions = (
                    expand,
                    status,
                    key,
                    own_features if own else other_features,
                    own_model if own else other_model,
                )
                notes.seen_limit = notes.seen + MOST_SEEN if own and len(record.seen_values) else 0
                slot, value = decide(functions, style, room, record, turn, now, count, len(past) + ply)
                record.values[written - 1] = bounded(value)
            if own and epsilon > 0 and uniform(room.stream) < epsilon:
                best, slot = slot, 1 + below(room.stream, count)
                record.explored[written - 1] = slot != best
            record.moves[written - 1] = slot - 1
            room.store[0], turn = room.store[slot], 1 - turn
        record.first[game + 1], notes.seen_kept = written, notes.seen
    return len(starts)
