"""Move ordering and the transposition table. They save alpha-beta work, and never change its result."""

from typing import Any

from fourfold import Ints
from fourfold.kernels import helper
from fourfold_games.rules import Rules
from fourfold_games.search.workspace import TAGS, Frame, Workspace
from fourfold_games.trace import AT_LEAST, EXACT

TABLE_DEPTH = 2  # nearer the leaves, searching again is cheaper than the table
TAG_MASK = TAGS - 1


@helper
def promote_likeliest(frame: Frame, order: Ints, tags: Ints, history: Ints) -> None:
    """The history heuristic: of the children that remain, put first the one most often best before."""
    likeliest, most = frame.next, -1
    for place in range(frame.next, frame.stop):
        merit = history[frame.turn, tags[order[place]] & TAG_MASK]
        if merit > most:
            likeliest, most = place, merit
    order[frame.next], order[likeliest] = order[likeliest], order[frame.next]


@helper
def credit_choice(frame: Frame, tags: Ints, history: Ints) -> None:
    """Count a best move in the history. A deeper search counts for more."""
    history[frame.turn, tags[frame.choice] & TAG_MASK] += frame.depth * frame.depth


@helper
def entry_for(table: Any, mask: int, key: int) -> Any:
    """Of a position's two places in the table, the one that holds it, or else the older or shallower.

    So the many entries from near the leaves seldom push out one that took long to find.
    """
    one, other = table[key & mask], table[key & mask ^ 1]
    if one.key == key or other.key == key:
        return one if one.key == key else other
    if one.search != other.search:
        return one if one.search < other.search else other
    return one if one.depth <= other.depth else other


@helper
def remember(workspace: Workspace, frame: Frame, bound: int) -> None:
    """Put what a frame's search has found into the table."""
    if frame.depth >= TABLE_DEPTH:
        entry = entry_for(workspace.table, workspace.table_mask, frame.key)
        entry.key, entry.search, entry.value, entry.bound = (
            frame.key,
            workspace.search.number,
            frame.best,
            bound,
        )
        entry.depth, entry.ply, entry.move = frame.depth, frame.ply, frame.choice - frame.first


@helper
def recall(rules: Rules, workspace: Workspace, frame: Frame) -> int:
    """The move that was best when this search last met a frame's position, or -1.

    If that visit settles the value, it becomes the frame's best. Only one at the same depth can, so that
    the search's result is exactly minimax's.
    """
    if frame.depth < TABLE_DEPTH:
        return -1
    frame.key = rules.key(workspace.store, frame.slot, True)
    entry = entry_for(workspace.table, workspace.table_mask, frame.key)
    if entry.key != frame.key or entry.search != workspace.search.number:
        return -1
    cuts_off = entry.value >= frame.beta if entry.bound == AT_LEAST else entry.value <= frame.alpha
    if entry.depth == frame.depth and entry.ply == frame.ply and (entry.bound == EXACT or cuts_off):
        frame.best = entry.value
    move: int = entry.move
    return move
