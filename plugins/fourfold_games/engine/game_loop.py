"""The kernel that plays whole games. The search is compiled into it."""

import math

from fourfold.kernels import below, helper, reseed, uniform
from fourfold_games.engine.arguments import Games, Record
from fourfold_games.kernels.positions import Store
from fourfold_games.kernels.walks import random_child
from fourfold_games.rules import Rules
from fourfold_games.search.alphabeta import bounded, expand, true_value, turn_after
from fourfold_games.search.deepening import choose
from fourfold_games.search.player import Player
from fourfold_games.search.workspace import MOST_INNER, Workspace
from fourfold_games.trace import BOTH, CHANCE, WIN, WON


@helper
def record_root(record: Record, at: int, store: Store, turn: int, status: int) -> None:
    """Record the position in slot 0, with no move as yet."""
    record.positions[at], record.turns[at], record.status[at] = store[0], turn, status
    record.moves[at], record.explored[at] = -1, False
    record.values[at] = true_value(status, WIN) if status >= WON else math.nan


@helper
def record_inner_positions(record: Record, at: int, workspace: Workspace) -> int:
    """Record the last search's inner positions from `at` on, and return the next free place."""
    for number in range(workspace.search.inner_count):
        record.inner_positions[at] = workspace.inner_positions[number]
        record.inner_values[at] = bounded(workspace.inner_results[number].value)
        record.inner_bounds[at] = workspace.inner_results[number].bound
        at += 1
    return at


def play(
    rules: Rules, agent: Player, opponent: Player, games: Games, workspace: Workspace, record: Record
) -> int:
    """Play as many of the games as the record can hold, and return that number."""
    at = inner = 0  # the record's next free place for a position, and for an inner position
    for ply in range(len(games.past)):
        workspace.earlier_keys[ply] = games.past[ply]
    for game in range(len(games.seeds)):
        workspace.store[0], turn = games.starts[game], games.turns[game]
        reseed(workspace.stream, games.seeds[game])
        if agent.depth > 1 or opponent.depth > 1:  # no game is swayed by an earlier one
            workspace.history[:] = 0
        for ply in range(games.limit + 1):
            if at == len(record.positions) or 0 < len(record.inner_values) < inner + MOST_INNER:
                return game
            status = rules.status(workspace.store, 0)
            record_root(record, at, workspace.store, turn, status)
            if status >= WON or ply == games.limit:
                break
            if agent.progress or opponent.progress:
                workspace.search.root_ply = len(games.past) + ply
                workspace.earlier_keys[workspace.search.root_ply] = rules.key(workspace.store, 0, False)

            own = status != CHANCE and (games.sides[game] == BOTH or games.sides[game] == turn)
            player, moves = agent if own else opponent, expand(rules, workspace, 0, 1)
            if status == CHANCE or player.depth == 0:
                child = random_child(
                    rules, workspace.store, status, moves, workspace.chances, workspace.stream
                )
            else:
                child, value = choose(rules, player, workspace, turn, moves)
                record.values[at] = bounded(value)
            if own and len(record.inner_values):
                inner = record_inner_positions(record, inner, workspace)
            if own and games.epsilon > 0 and uniform(workspace.stream) < games.epsilon:
                best, child = child, 1 + below(workspace.stream, moves)
                record.explored[at] = child != best
            record.moves[at] = child - 1
            turn = turn_after(rules, workspace, child, turn)
            workspace.store[0], at = workspace.store[child], at + 1
        at += 1
        record.first[game + 1], record.first_inner[game + 1] = at, inner
    return len(games.seeds)
