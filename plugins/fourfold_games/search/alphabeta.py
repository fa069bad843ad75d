"""Alpha-beta search: minimax that skips the moves which cannot change the result. With recursion, it is:

    def alphabeta(position, depth, alpha, beta):
        if the game is over or depth == 0:  return the position's true or estimated value
        best = -inf
        for child in children(position):
            best = max(best, -alphabeta(child, depth - 1, -beta, -max(alpha, best)))
            if best >= beta: break  # a cut-off: the opponent would never allow this position
        return best

Where dice move, the value is instead the average of all the children's: expectiminimax.

Here each call's variables are a frame on a stack of our own, and a position is an index (a slot) into an
array (the store). This one source runs compiled for compiled games, and as plain Python for all others.
"""

import math

from fourfold.kernels import helper
from fourfold_games.rules import Rules
from fourfold_games.search.enhancements import credit_choice, promote_likeliest, recall, remember
from fourfold_games.search.player import Evaluation, Player
from fourfold_games.search.workspace import LONGEST_LINE, MOST_INNER, Frame, Workspace
from fourfold_games.trace import AT_LEAST, AT_MOST, CHANCE, DRAWN, EXACT, QUIET, WIN, WON

PROVEN = 1e12  # a win inside the search, above any estimate. Each ply of delay takes 1 off
INNER_PLIES = 2  # how deep into a search positions are kept for a critic


@helper
def alphabeta(rules: Rules, player: Player, workspace: Workspace) -> bool:
    """Search the root, which is frame 0, and leave its best value and choice there. False if time ran out."""
    frame = workspace.frames[0]
    while True:
        if frame.next < frame.stop and frame.best < frame.beta:  # for each child, until a cut-off
            if workspace.search.enhance and frame.ordered <= frame.next < frame.stop - 1:
                promote_likeliest(frame, workspace.order, workspace.tags, workspace.history)
            child = workspace.order[frame.next]
            frame.next += 1
            workspace.search.nodes += 1
            status, turn = (
                rules.status(workspace.store, child),
                turn_after(rules, workspace, child, frame.turn),
            )
            if status >= WON:
                value = true_value(status, PROVEN - frame.ply)
            elif is_leaf(player, workspace, frame, status):
                value = estimate(player.evaluation, workspace, child, turn)
            elif workspace.clock[0] > workspace.search.deadline:
                return False
            else:  # the recursive call
                frame = enter(rules, workspace, frame, child, status, turn)
                continue
        elif frame.ply > 0:  # and its return
            child, turn, value = frame.slot, frame.turn, frame.best
            frame = leave(workspace, frame)
        else:
            return True
        if turn != frame.turn:
            value = -value
        if frame.status == CHANCE:
            frame.best += workspace.chances[child] * bounded(value)
        elif value > frame.best:
            frame.best, frame.choice = value, child


@helper
def turn_after(rules: Rules, workspace: Workspace, child: int, turn: int) -> int:
    """Who is to move in a child of a position where it was this player's turn."""
    return 1 - turn if rules.alternates else rules.turn(workspace.store, child)


@helper
def bounded(value: float) -> float:
    """A search's value on the scale of final boards."""
    return math.copysign(WIN, value) if abs(value) > PROVEN / 2 else value


@helper
def depth_below(frame: Frame) -> int:
    """The depth that remains for a frame's children. Only the players' moves use it up."""
    return int(frame.depth if frame.status == CHANCE else frame.depth - 1)


@helper
def true_value(status: int, win: float) -> float:
    """What a final position is worth."""
    if status == DRAWN:
        return 0.0
    return win if status == WON else -win


@helper
def is_leaf(player: Player, workspace: Workspace, frame: Frame, status: int) -> bool:
    """Whether a child of this frame is to be judged as it stands."""
    if depth_below(frame) <= 0 and not (player.extend and status != QUIET):
        return True
    return bool(frame.ply + 2 > LONGEST_LINE or frame.stop + workspace.most_moves > len(workspace.store))


@helper
def estimate(evaluation: Evaluation, workspace: Workspace, slot: int, turn: int) -> float:
    """The hypothesis's value of a position."""
    model, out_of_range = evaluation.model, False
    count = evaluation.features(workspace.store, slot, workspace.indices, workspace.values)
    for entry in range(count):  # the model does not check bounds
        out_of_range |= not 0 <= workspace.indices[entry] < evaluation.width
    if out_of_range:
        raise IndexError("a features kernel wrote a feature's number that is negative, or not below `width`")
    model.function(
        model.parameters, model.settings, workspace.indices, workspace.values, count, workspace.out
    )
    return float(-workspace.out[0] if evaluation.fixed_view and turn else workspace.out[0])


@helper
def expand(rules: Rules, workspace: Workspace, slot: int, first: int) -> int:
    """Put an unfinished position's children in the slots from `first` on, and count them."""
    count = rules.expand(workspace.store, slot, first, workspace.tags)
    if not 0 < count <= workspace.most_moves:
        raise ValueError("`status` says that play goes on, but `expand` gave no moves, or over `most_moves`")
    return count


@helper
def enter(rules: Rules, workspace: Workspace, parent: Frame, slot: int, status: int, turn: int) -> Frame:
    """The frame for one of a parent's children. It has no children of its own if its value is known."""
    frame = workspace.frames[parent.ply + 1]
    frame.slot, frame.status, frame.turn = slot, status, turn
    frame.ply, frame.depth, frame.best = parent.ply + 1, depth_below(parent), -math.inf
    frame.first = frame.next = frame.stop = frame.ordered = frame.choice = parent.stop
    if (
        status == CHANCE or parent.status == CHANCE
    ):  # an average needs exact values, so nothing may be cut off
        frame.alpha, frame.beta = -math.inf, math.inf
    elif turn == parent.turn:
        frame.alpha, frame.beta = max(parent.alpha, parent.best), parent.beta
    else:
        frame.alpha, frame.beta = -parent.beta, -max(parent.alpha, parent.best)
    earlier_best = recall(rules, workspace, frame) if workspace.search.enhance and status != CHANCE else -1
    if frame.best == -math.inf:
        frame.stop += expand(rules, workspace, slot, frame.first)
    if status == CHANCE:
        frame.best, frame.ordered = 0.0, frame.stop
        rules.chances(workspace.store, slot, frame.first, workspace.chances)
    for child in range(frame.first, frame.stop):
        workspace.order[child] = child
    if 0 <= earlier_best < frame.stop - frame.first:
        child = frame.first + earlier_best
        workspace.order[frame.first], workspace.order[child] = child, frame.first
        frame.ordered += 1
    return frame


@helper
def leave(workspace: Workspace, frame: Frame) -> Frame:
    """Keep what a frame's search has found, and go back to its parent."""
    if frame.depth > 0 and frame.stop > frame.first and frame.status != CHANCE:
        search, bound = workspace.search, bound_of(frame)
        if search.enhance:
            remember(workspace, frame, bound)
        if search.enhance and bound != AT_MOST:
            credit_choice(frame, workspace.tags, workspace.history)
        if frame.ply <= INNER_PLIES and frame.status == QUIET and search.inner_count < MOST_INNER:
            result = workspace.inner_results[search.inner_count]
            workspace.inner_positions[search.inner_count] = workspace.store[frame.slot]
            result.value, result.bound = frame.best, bound
            search.inner_count += 1
    return workspace.frames[frame.ply - 1]


@helper
def bound_of(frame: Frame) -> int:
    """Outside the window from alpha to beta, a search finds only a bound on the value."""
    if frame.best >= frame.beta:
        return AT_LEAST
    return AT_MOST if frame.best <= frame.alpha else EXACT
