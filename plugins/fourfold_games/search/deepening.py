"""Choosing a move with alpha-beta: random ties, iterative deepening, and steering clear of repetitions."""

import math

from fourfold import Ints
from fourfold.kernels import below, helper
from fourfold_games.rules import Rules
from fourfold_games.search.alphabeta import PROVEN, alphabeta
from fourfold_games.search.player import DEEPEST_SEARCH, Player
from fourfold_games.search.workspace import REMEMBERED_PLIES, Workspace

KEPT_LEAD = 0.75  # the part of its lead that a player must keep when it avoids a repetition


@helper
def choose(rules: Rules, player: Player, workspace: Workspace, turn: int, moves: int) -> tuple[int, float]:
    """The best of the root's children, which are in the slots from 1 to `moves`, and the root's value.

    With `progress`, a player that is ahead passes over repetitions, if another move keeps most of its lead.
    """
    root, search = workspace.frames[0], workspace.search
    root.turn, root.stop, root.ordered = turn, 1 + moves, 1 + moves
    for child in range(1, root.stop):  # shuffle, since the first of equal moves is kept
        place = 1 + below(workspace.stream, child)
        workspace.order[child], workspace.order[place] = workspace.order[place], child
    search.number += 1
    search.enhance = player.enhance and (player.depth > 1 or player.seconds > 0)
    best, best_value, seconds = 0, 0.0, player.seconds
    for first in range(1, root.stop):  # the best move, and then if need be the best of the rest
        root.first = first
        child, value = deepen(rules, player, workspace, seconds)
        if first == 1:
            best, best_value = child, value
        elif value < KEPT_LEAD * best_value:
            break
        steers = player.progress and 0 < value < PROVEN / 2
        if not (
            steers
            and repeats(rules.key(workspace.store, child, False), workspace.earlier_keys, search.root_ply)
        ):
            return child, best_value
        seconds /= 4
    return best, best_value


@helper
def deepen(rules: Rules, player: Player, workspace: Workspace, seconds: float) -> tuple[int, float]:
    """Iterative deepening: the best of the root's children from `root.first` on, and its value.

    Each depth's best move goes first in the next.
    """
    root, search = workspace.frames[0], workspace.search
    deadline = workspace.clock[0] + seconds if player.seconds else math.inf
    search.deadline, value = math.inf, 0.0  # the first depth is always finished
    for depth in depths(player.depth, player.seconds, player.enhance):
        root.depth, root.next, root.choice = depth, root.first, workspace.order[root.first]
        root.alpha, root.beta, root.best = -math.inf, math.inf, -math.inf
        search.inner_count = 0
        finished = alphabeta(rules, player, workspace)
        if root.best > -math.inf:  # even an unfinished depth has compared its moves with the last one's best
            value, place = root.best, root.first
            while workspace.order[place] != root.choice:
                place += 1
            workspace.order[place], workspace.order[root.first] = workspace.order[root.first], root.choice
        if not finished:
            break
        search.finished_depth, search.deadline = depth, deadline
        if player.seconds and (root.stop - root.first == 1 or abs(value) > PROVEN / 2):
            break
    return workspace.order[root.first], value


@helper
def depths(depth: int, seconds: float, enhance: bool) -> range:
    """Against the clock, every depth. Otherwise every other one, which is enough to order the moves."""
    if seconds:
        return range(1, DEEPEST_SEARCH + 1)
    return range(2 - depth % 2 if enhance else depth, depth + 1, 2)


@helper
def repeats(key: int, earlier_keys: Ints, root_ply: int) -> bool:
    """Whether a child of the game's position at `root_ply` has occurred before."""
    for back in range(2, REMEMBERED_PLIES):
        if back <= root_ply and earlier_keys[root_ply - back] == key:
            return True
    return False
