"""Whole games, played with the search. This is the one kernel that its helpers are compiled into."""

import math

from numba import types

from fourfold.kernels import below, helper, kernel, reseed, uniform
from fourfold_games.engine.arguments import GAMES, PLAYER, RECORD, RULES, Games, Record
from fourfold_games.game import Rules
from fourfold_games.kernels.positions import Store
from fourfold_games.search.alphabeta import PROVEN, true_value
from fourfold_games.search.deepening import choose
from fourfold_games.search.player import Player
from fourfold_games.search.workspace import MOST_SEEN, ROOM, Room
from fourfold_games.trace import BOTH, WIN, WON


@helper
def write_position(record: Record, at: int, store: Store, turn: int, status: int) -> None:
    """Record the root, with no move as yet."""
    record.positions[at], record.turns[at], record.status[at] = store[0], turn, status
    record.moves[at], record.explored[at] = -1, False
    record.values[at] = true_value(status, WIN) if status >= WON else math.nan


@helper
def write_seen(record: Record, at: int, room: Room) -> int:
    """Record what the last search saw, and return where that ends."""
    for number in range(room.notes.seen):
        record.seen_positions[at] = room.seen_positions[number]
        record.seen_values[at] = bounded(room.seen[number].value)
        record.seen_bounds[at] = room.seen[number].bound
        at += 1
    return at


@helper
def bounded(value: float) -> float:
    """A search's value on the scale of final boards."""
    return math.copysign(WIN, value) if abs(value) > PROVEN / 2 else value


@kernel(types.int64(RULES, PLAYER, PLAYER, GAMES, ROOM, RECORD), allocates=False, no_cfunc_wrapper=True)
def play(rules: Rules, agent: Player, opponent: Player, games: Games, room: Room, record: Record) -> int:
    """Play as many of the games as the record has room for, and return that number."""
    at = seen = 0  # the record's next position, and its next of those seen inside searches
    for ply in range(len(games.past)):
        room.past[ply] = games.past[ply]
    for game in range(len(games.seeds)):
        room.store[0], turn = games.starts[game], games.turns[game]
        reseed(room.stream, games.seeds[game])
        if agent.depth > 1 or opponent.depth > 1:  # no game is swayed by an earlier one
            room.history[:] = 0
        for ply in range(games.limit + 1):
            if at == len(record.positions) or 0 < len(record.seen_values) < seen + MOST_SEEN:
                return game
            status = rules.status(room.store, 0)
            write_position(record, at, room.store, turn, status)
            if status >= WON or ply == games.limit:
                break
            if agent.progress or opponent.progress:
                room.notes.plies = len(games.past) + ply
                room.past[room.notes.plies] = rules.key(room.store, 0, False)

            own = games.sides[game] == BOTH or games.sides[game] == turn
            player, moves = agent if own else opponent, rules.expand(room.store, 0, 1, room.tags)
            if player.depth == 0:
                child = 1 + below(room.stream, moves)
            else:
                child, value = choose(rules, player, room, turn, moves)
                record.values[at] = bounded(value)
            if own and len(record.seen_values):
                seen = write_seen(record, seen, room)
            if own and games.epsilon > 0 and uniform(room.stream) < games.epsilon:
                best, child = child, 1 + below(room.stream, moves)
                record.explored[at] = child != best
            record.moves[at] = child - 1
            room.store[0], turn, at = room.store[child], 1 - turn, at + 1
        at += 1
        record.first[game + 1], record.first_seen[game + 1] = at, seen
    return len(games.seeds)
