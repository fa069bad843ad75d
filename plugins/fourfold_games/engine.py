"""The bridge from Python to the search: players, batches of games, and the analysis of one position."""

import dataclasses
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from fourfold import Floats, Hypothesis, Ints, Items, ModelKernel, Rows, in_threads
from fourfold_games.features import GameFeatures, features_of
from fourfold_games.game import Game, Move, Position
from fourfold_games.trace import BOTH, EACH_POSITION, GameTrace, Seen

DEEPEST_SEARCH = 60
LARGE_TABLE_DEPTH = 8
WORTH_SHARING = 128  # games × 4^depth: below this, starting threads costs more than they save
TICKS = 25  # of the clock, in the time for one move
PLIES_A_GAME = 256  # a first guess, for the size of a record
LARGEST_RECORD = 2**18  # positions, unless one game needs more


@dataclasses.dataclass(frozen=True)
class Player:
    """An evaluation function, and how to search with it. The options are those of `search`."""

    features: Callable[..., int]
    most_features: int
    model: ModelKernel
    fixed_view: bool = False
    depth: int = 1  # 0 moves at random
    seconds: float | None = None
    extend: bool = False
    enhance: bool = True
    progress: bool = False

    @classmethod
    def of(cls, hypothesis: Hypothesis, **search: Any) -> "Player":
        """The player that judges positions by a hypothesis."""
        features = features_of(hypothesis)
        return cls(features.kernel(), features.most, hypothesis.kernel(), features.fixed_view, **search)

    def but(self, **changes: Any) -> "Player":
        """The same player, with some changes."""
        return dataclasses.replace(self, **changes)


class Analysis(NamedTuple):
    """What a search found in one position."""

    move: Move
    value: float  # to the player to move
    depth: int  # the deepest that was finished
    nodes: int


class Engine:
    """Plays one game's positions, on as many threads as it is given. The results never depend on how many."""

    def __init__(self, game: Game, threads: int = 1) -> None:
        from fourfold import kernels
        from fourfold_games.kernels import alphabeta, room, walks

        self.game, self.threads, self.rules = game, threads, game.rules()
        self.start = game.items([game.start()])
        self._kernels, self._alphabeta, self._room, self._walks = kernels, alphabeta, room, walks

    def play(
        self,
        agent: Player,
        opponent: Player | None = None,
        *,
        seeds: Ints,
        starts: Items | None = None,
        sides: Ints | None = None,
        epsilon: float = 0.0,
        limit: int | None = None,
        features: GameFeatures | None = None,
        past: Sequence[Position] = (),
    ) -> GameTrace:
        """A game for each seed. With `features` the trace is for learning: it has rows, and what was seen."""
        starts = np.repeat(self.start, len(seeds)) if starts is None else np.ascontiguousarray(starts)
        sides = np.full(len(seeds), BOTH) if sides is None else np.ascontiguousarray(sides, np.int64)
        if not len(starts) == len(sides) == len(seeds):  # kernels do not check bounds
            raise ValueError(f"there are {len(seeds)} seeds for {len(starts)} starts")
        opponent, seeds = opponent or agent, np.ascontiguousarray(seeds, np.int64)
        players = (*self.rules, *self._arguments(agent), *self._arguments(opponent))
        run: Any = self._kernels.runner(self._alphabeta.play, *filter(callable, players))
        needs = self._needs(self._kernels.is_compiled(run), agent, opponent)
        limit = self.game.longest if limit is None else min(limit, self.game.longest)
        keys = self.keys(self.game.items(past[-self._alphabeta.REMEMBERED_PLIES :]))
        seen_a_ply = 0 if features is None or agent.depth < 2 else min(8 * (agent.depth - 1), 32)

        def play_some(part: slice) -> GameTrace:
            """Fill one record after another, with a larger one whenever a single game does not fit."""
            room, traces, done = self._room.room_for(needs), [], part.start
            size = min((part.stop - done) * min(limit + 1, PLIES_A_GAME), LARGEST_RECORD)
            while done < part.stop:
                rest = slice(done, part.stop)
                seen = seen_a_ply and seen_a_ply * size + self._alphabeta.MOST_SEEN
                record = self._room.new_record(self.start.dtype, part.stop - done, size, seen)
                games = (starts[rest], self.game.turns(starts[rest]), sides[rest], seeds[rest])
                if count := run(*players, *games, keys, float(epsilon), limit, now, room, record):
                    traces.append(_trace(record, sides[done : done + count], room.notes[0], features))
                done, size = done + count, size if count else 2 * size
            return GameTrace.join(traces)

        deepest = max(_depth(agent), _depth(opponent))
        threads = self.threads if needs.compiled and len(seeds) * 4**deepest >= WORTH_SHARING else 1
        with _ticking(min(filter(None, (agent.seconds, opponent.seconds)), default=None)) as now:
            return GameTrace.join(in_threads(play_some, len(seeds), threads, pieces=4 if deepest > 2 else 1))

    def _needs(self, compiled: bool, *players: Player) -> Any:
        deep = max(map(_depth, players)) >= LARGE_TABLE_DEPTH
        return self._room.Needs(
            compiled=compiled,
            dtype=self.start.dtype,
            most_moves=self.game.most_moves,
            plies=self.game.longest + self._alphabeta.REMEMBERED_PLIES + 1,
            features=max(1, *(player.most_features for player in players)),
            outputs=max(player.model.room for player in players),
            table=self._room.LARGE_TABLE if deep else self._room.SMALL_TABLE,
        )

    def _arguments(self, player: Player) -> tuple[Any, ...]:
        model = player.model
        arrays = [array.view() for array in (model.parameters, model.settings)]
        for array in arrays:
            array.setflags(write=False)
        flags = (player.extend, player.enhance, player.progress, player.fixed_view)
        style = self._room.Style(arrays[0], arrays[1], _depth(player), float(player.seconds or 0), *flags)
        return player.features, model.function, style

    def keys(self, items: Items) -> Ints:
        """A hash of each position, without any count towards a draw."""
        return np.array([self.rules.key(items, slot, False) for slot in range(len(items))], np.int64)

    def analyse(
        self, player: Player, position: Position, seed: int = 0, past: Sequence[Position] = ()
    ) -> Analysis:
        """Search an unfinished position. `past` holds the game's earlier ones."""
        trace = self.play(
            player, seeds=np.array([seed]), starts=self.game.items([position]), limit=1, past=past
        )
        move = self.game.moves(position)[trace.moves[0]]
        return Analysis(move, float(trace.values[0]), trace.depth, trace.nodes)

    def principal_variation(self, player: Player, position: Position, found: Analysis) -> list[Move]:
        """The line that a search expects: its move, then the best reply at each depth that remains."""
        line, position = [found.move], self.game.play(position, found.move)
        while self.game.outcome(position) is None:
            depth = found.depth - len(line)
            if depth <= 0 and not (player.extend and self.game.is_forced(position)):
                break
            line.append(self.analyse(player.but(depth=max(depth, 1), seconds=None), position).move)
            position = self.game.play(position, line[-1])
        return line

    def wander(self, plies: Ints, seeds: Ints) -> Items:
        """For each seed, the position after its number of random plies. No game is over in them."""
        positions, slots = np.repeat(self.start, len(seeds)), 1 + self.game.most_moves
        room = np.empty(slots, positions.dtype), np.empty(slots, np.int64), np.zeros(1, np.int64)
        run = self._kernels.runner(self._walks.wander, self.rules.expand, self.rules.status)
        run(self.rules.expand, self.rules.status, positions, plies, seeds, *room)
        return positions


def perft(game: Game, position: Position, depth: int) -> int:
    """The number of move sequences of this length, for a game whose finished positions have no moves."""
    from fourfold.kernels import runner
    from fourfold_games.kernels import walks

    store, expand = np.repeat(game.items([position]), 1 + depth * game.most_moves), game.rules().expand
    integers = (np.zeros(size, np.int64) for size in (len(store), depth, depth))
    return runner(walks.perft, expand)(expand, depth, store, *integers) if depth else 1


def _depth(player: Player) -> int:
    return DEEPEST_SEARCH if player.seconds and player.depth else player.depth


def _note(notes: Any, name: str) -> int:
    return int(notes[name] if isinstance(notes, np.void) else getattr(notes, name))


def _trace(record: Any, sides: Ints, notes: Any, features: GameFeatures | None) -> GameTrace:
    first, seen = record.first[: len(sides) + 1], _note(notes, "seen_kept")
    each = {name: getattr(record, name)[: first[-1]] for name in EACH_POSITION}
    return GameTrace(
        episodes=len(sides),
        steps=int(first[-1]) - len(sides),
        first=first,
        sides=sides,
        **each,
        rows=Rows.empty() if features is None else features.rows(each["positions"]),
        seen=Seen(
            positions=record.seen_positions[:seen],
            values=record.seen_values[:seen],
            bounds=record.seen_bounds[:seen],
        ),
        nodes=_note(notes, "nodes"),
        depth=_note(notes, "depth"),
    )


@contextmanager
def _ticking(seconds: float | None) -> Iterator[Floats]:
    """Kernels cannot ask for the time, so a thread keeps it in an array for those with a deadline."""
    now = np.array([time.perf_counter()])
    if seconds is None:
        yield now
        return
    stop = threading.Event()

    def tick() -> None:
        while not stop.wait(seconds / TICKS):
            now[0] = time.perf_counter()

    threading.Thread(target=tick, daemon=True).start()
    try:
        yield now
    finally:
        stop.set()
