"""Move ordering and the transposition table. They save alpha-beta work, and never change its result."""

from typing import Any

from fourfold import Ints
from fourfold.kernels import helper
from fourfold_games.game import Rules
from fourfold_games.kernels.room import TAGS, Frame, Room
from fourfold_games.trace import AT_LEAST, AT_MOST, EXACT

TABLE_DEPTH = 2  # nearer the leaves, searching again is cheaper than the table
TAG_MASK = TAGS - 1


@helper
def swap(order: Ints, one: int, other: int) -> None:
    order[one], order[other] = order[other], order[one]


@helper
def promote_likeliest(room: Room, frame: Frame) -> None:
    """The history heuristic: of the children that remain, put first the one most often best before."""
    likeliest, most = frame.next, -1
    for place in range(frame.next, frame.stop):
        merit = room.history[frame.turn, room.tags[room.order[place]] & TAG_MASK]
        if merit > most:
            likeliest, most = place, merit
    swap(room.order, frame.next, likeliest)


@helper
def credit_choice(room: Room, frame: Frame, bound: int) -> None:
    """Count a best move in the history. A deeper search counts for more."""
    if bound != AT_MOST:
        room.history[frame.turn, room.tags[frame.choice] & TAG_MASK] += frame.depth * frame.depth


@helper
def entry_for(room: Room, frame: Frame) -> Any:
    """Of a position's two places in the table, the one that holds it, or else the older or shallower.

    So the many entries from near the leaves seldom push out one that took long to find.
    """
    place = frame.key & room.table_mask
    one, other = room.table[place], room.table[place ^ 1]
    if one.key == frame.key or other.key == frame.key:
        return one if one.key == frame.key else other
    if one.search != other.search:
        return one if one.search < other.search else other
    return one if one.depth <= other.depth else other


@helper
def remember(room: Room, frame: Frame, bound: int) -> None:
    """Put what a frame's search has found into the table."""
    if frame.depth >= TABLE_DEPTH:
        entry = entry_for(room, frame)
        entry.key, entry.search, entry.value, entry.bound = frame.key, room.notes.search, frame.best, bound
        entry.depth, entry.ply, entry.move = frame.depth, frame.ply, frame.choice - frame.first


@helper
def recall(rules: Rules, room: Room, frame: Frame) -> int:
    """The move that was best when this search last met a frame's position, or -1.

    If that visit settles the value, it becomes the frame's best. Only one at the same depth can, so that
    the search's result is exactly minimax's.
    """
    if frame.depth < TABLE_DEPTH:
        return -1
    frame.key = rules.key(room.store, frame.slot, True)
    entry = entry_for(room, frame)
    if entry.key != frame.key or entry.search != room.notes.search:
        return -1
    cuts_off = entry.value >= frame.beta if entry.bound == AT_LEAST else entry.value <= frame.alpha
    if entry.depth == frame.depth and entry.ply == frame.ply and (entry.bound == EXACT or cuts_off):
        frame.best = entry.value
    return int(entry.move)
