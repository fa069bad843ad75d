"""Alpha-beta search in negamax form: a value is always to the player to move. In the textbook it recurses:

    def alphabeta(position, depth, alpha, beta):
        best = -inf
        for child in children(position):
            if the game is over in child:  value = its true value
            elif depth == 1:               value = estimate(child)
            else:                          value = alphabeta(child, depth - 1, -beta, -max(alpha, best))
            best = max(best, -value)
            if best >= beta: break
        return best

Here each call's variables are a frame on a stack of our own, and a position is a slot's number in a store.
So this one source runs compiled for compiled games, and as plain Python for all others, with the same moves.
"""

import math

from fourfold.kernels import helper
from fourfold_games.game import Rules
from fourfold_games.search.enhancements import credit_choice, promote_likeliest, recall, remember
from fourfold_games.search.player import Evaluation, Player
from fourfold_games.search.workspace import LONGEST_LINE, MOST_SEEN, Frame, Room
from fourfold_games.trace import AT_LEAST, AT_MOST, DRAWN, EXACT, FORCED, QUIET, WON

PROVEN = 1e12  # a win, inside the search: above any estimate. Its distance is taken off, so quicker is better
SEEN_PLIES = 2  # how deep into a search a critic may look


@helper
def alphabeta(rules: Rules, player: Player, room: Room) -> bool:
    """Search the root, which is frame 0, and leave its best value and choice there. False if time ran out."""
    frame = room.frames[0]
    while True:
        if frame.next < frame.stop and frame.best < frame.beta:  # for each child, until a cut-off
            if room.notes.enhance and frame.ordered <= frame.next < frame.stop - 1:
                promote_likeliest(frame, room.order, room.tags, room.history)
            child = room.order[frame.next]
            frame.next += 1
            room.notes.nodes += 1
            status = rules.status(room.store, child)
            if status >= WON:
                value = true_value(status, PROVEN - frame.ply)
            elif is_leaf(player, room, frame, status):
                value = estimate(player.evaluation, room, child, 1 - frame.turn)
            elif room.now[0] > room.notes.deadline:
                return False
            else:  # the recursive call
                frame = enter(rules, room, frame, child, status)
                continue
        elif frame.ply > 0:  # and its return
            child, value = frame.slot, frame.best
            frame = leave(room, frame)
        else:
            return True
        if -value > frame.best:
            frame.best, frame.choice = -value, child


@helper
def true_value(status: int, win: float) -> float:
    """What a final position is worth."""
    if status == DRAWN:
        return 0.0
    return win if status == WON else -win


@helper
def is_leaf(player: Player, room: Room, frame: Frame, status: int) -> bool:
    """Whether a child of this frame is to be judged as it stands."""
    if frame.depth <= 1 and not (player.extend and status == FORCED):
        return True
    return bool(frame.ply + 2 > LONGEST_LINE or frame.stop + room.most_moves > len(room.store))


@helper
def estimate(evaluation: Evaluation, room: Room, slot: int, turn: int) -> float:
    """The hypothesis's value of a position."""
    model = evaluation.model
    count = evaluation.features(room.store, slot, room.indices, room.values)
    model.function(model.parameters, model.settings, room.indices, room.values, count, room.out)
    return float(-room.out[0] if evaluation.fixed_view and turn else room.out[0])


@helper
def enter(rules: Rules, room: Room, parent: Frame, slot: int, status: int) -> Frame:
    """The frame for one of a parent's children. It has no children of its own if its value is known."""
    frame = room.frames[parent.ply + 1]
    frame.slot, frame.status, frame.turn = slot, status, 1 - parent.turn
    frame.ply, frame.depth = parent.ply + 1, parent.depth - 1
    frame.alpha, frame.beta, frame.best = -parent.beta, -max(parent.alpha, parent.best), -math.inf
    frame.first = frame.next = frame.stop = frame.ordered = frame.choice = parent.stop
    best_before = recall(rules, room, frame) if room.notes.enhance else -1
    if frame.best == -math.inf:
        frame.stop += rules.expand(room.store, slot, frame.first, room.tags)
    for child in range(frame.first, frame.stop):
        room.order[child] = child
    if 0 <= best_before < frame.stop - frame.first:
        child = frame.first + best_before
        room.order[frame.first], room.order[child] = child, frame.first
        frame.ordered += 1
    return frame


@helper
def leave(room: Room, frame: Frame) -> Frame:
    """Keep what a frame's search has found, and go back to its parent."""
    if frame.depth > 0 and frame.stop > frame.first:
        notes, bound = room.notes, bound_of(frame)
        if notes.enhance:
            remember(room, frame, bound)
        if notes.enhance and bound != AT_MOST:
            credit_choice(frame, room.tags, room.history)
        if frame.ply <= SEEN_PLIES and frame.status == QUIET and notes.seen < MOST_SEEN:
            room.seen_positions[notes.seen] = room.store[frame.slot]
            room.seen[notes.seen].value, room.seen[notes.seen].bound = frame.best, bound
            notes.seen += 1
    return room.frames[frame.ply - 1]


@helper
def bound_of(frame: Frame) -> int:
    """Outside the window from alpha to beta, a search finds only a bound on the value."""
    if frame.best >= frame.beta:
        return AT_LEAST
    return AT_MOST if frame.best <= frame.alpha else EXACT
