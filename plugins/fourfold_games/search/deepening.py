"""Choosing a move with alpha-beta: random ties, iterative deepening, and steering clear of repetitions."""

import math

from fourfold import Ints
from fourfold.kernels import below, helper
from fourfold_games.game import Rules
from fourfold_games.search.alphabeta import PROVEN, alphabeta
from fourfold_games.search.player import DEEPEST_SEARCH, Player
from fourfold_games.search.workspace import REMEMBERED_PLIES, Room

KEPT_LEAD = 0.75  # the part of its lead that a player must keep when it avoids a repetition


@helper
def choose(rules: Rules, player: Player, room: Room, turn: int, moves: int) -> tuple[int, float]:
    """The best of the root's children, which are in the slots from 1 to `moves`, and the root's value.

    With `progress`, a player that is ahead passes over repetitions, if another move keeps most of its lead.
    """
    root, notes = room.frames[0], room.notes
    root.turn, root.stop, root.ordered = turn, 1 + moves, 1 + moves
    for child in range(1, root.stop):  # shuffle, since the first of equal moves is kept
        place = 1 + below(room.stream, child)
        room.order[child], room.order[place] = room.order[place], child
    notes.search += 1
    notes.enhance = player.enhance and (player.depth > 1 or player.seconds > 0)
    best, best_value, seconds = 0, 0.0, player.seconds
    for first in range(1, root.stop):  # the best move, and then if need be the best of the rest
        root.first = first
        child, value = deepen(rules, player, room, seconds)
        if first == 1:
            best, best_value = child, value
        elif value < KEPT_LEAD * best_value:
            break
        steers = player.progress and 0 < value < PROVEN / 2
        if not (steers and repeats(rules.key(room.store, child, False), room.past, notes.plies)):
            return child, best_value
        seconds /= 4
    return best, best_value


@helper
def deepen(rules: Rules, player: Player, room: Room, seconds: float) -> tuple[int, float]:
    """Iterative deepening: the best of the root's children from `root.first` on, and its value.

    Each depth's best move goes first in the next.
    """
    root, notes = room.frames[0], room.notes
    deadline = room.now[0] + seconds if player.seconds else math.inf
    notes.deadline, value = math.inf, 0.0  # the first depth is always finished
    for depth in depths(player.depth, player.seconds, player.enhance):
        root.depth, root.next, root.choice = depth, root.first, room.order[root.first]
        root.alpha, root.beta, root.best = -math.inf, math.inf, -math.inf
        notes.seen = 0
        finished = alphabeta(rules, player, room)
        if root.best > -math.inf:  # even an unfinished depth has compared its moves with the last one's best
            value, place = root.best, root.first
            while room.order[place] != root.choice:
                place += 1
            room.order[place], room.order[root.first] = room.order[root.first], root.choice
        if not finished:
            break
        notes.depth, notes.deadline = depth, deadline
        if player.seconds and (root.stop - root.first == 1 or abs(value) > PROVEN / 2):
            break
    return room.order[root.first], value


@helper
def depths(depth: int, seconds: float, enhance: bool) -> range:
    """Against the clock, every depth. Otherwise every other one, which is enough to order the moves."""
    if seconds:
        return range(1, DEEPEST_SEARCH + 1)
    return range(2 - depth % 2 if enhance else depth, depth + 1, 2)


@helper
def repeats(key: int, past: Ints, root: int) -> bool:
    """Whether a child of the game's position number `root` has occurred earlier."""
    for back in range(3, REMEMBERED_PLIES, 2):  # noqa: SIM110 (numba has no any())
        if back <= root and past[root - back] == key:
            return True
    return False
