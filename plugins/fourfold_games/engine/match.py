"""From Python into the kernel `play` and back: it fills a record, which becomes a trace."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from fourfold import Floats, Ints, Rows, in_threads
from fourfold_games.engine.arguments import Games, Record, new_record, play_signature
from fourfold_games.engine.game_loop import play
from fourfold_games.features import GameFeatures
from fourfold_games.game import Game
from fourfold_games.kernels.stores import for_store
from fourfold_games.referee import finding_mistakes
from fourfold_games.rules import Rules
from fourfold_games.search.player import Player
from fourfold_games.search.workspace import MOST_INNER, THIS_THREAD, Shape, Workspace
from fourfold_games.trace import EACH_POSITION, GameTrace, Seen

# A transposition table is best no larger than its search needs: a small one stays in the processor's cache.
SMALL_TABLE, MIDDLE_TABLE, LARGE_TABLE = 2**12, 2**15, 2**18  # entries
MIDDLE_DEPTH, LARGE_DEPTH, LARGE_SECONDS = 8, 14, 0.25  # from which those are used

PLIES_PER_GAME, INNER_PER_LEVEL = 256, 8  # first guesses, for the size of a record
LARGEST_RECORD = 2**18  # positions, unless one game needs more
WORTH_SHARING = 128  # games × 4^depth: below this, starting threads costs more than they save
TICKS = 25  # of the clock, in the time for one move


class Match:
    """Two players at one game. With `features`, its traces have rows and inner positions to learn from."""

    def __init__(
        self, game: Game, rules: Rules, players: tuple[Player, Player], features: GameFeatures | None
    ) -> None:
        self.game, self.rules, self.features = game, rules, features
        self.players = players[0].for_engine(game), players[1].for_engine(game)
        self.evaluations = [player.evaluation for player in self.players]
        functions = [function for one in self.evaluations for function in (one.features, one.model.function)]
        self.kernel = for_store(play, play_signature, game.items([]).dtype, *rules.functions, *functions)
        self.compiled = self.kernel is not play
        self.deepest = max(player.deepest for player in self.players)

    def play(self, games: Games, threads: int) -> GameTrace:
        """The games, shared among threads if that is worth while."""
        count, pieces = len(games.seeds), 4 if self.deepest > 2 else 1  # deep games differ more in length
        if not self.compiled or count * 4**self.deepest < WORTH_SHARING:
            threads = 1
        with _ticking(self.players) as clock:
            parts = in_threads(
                lambda part: self._play(games.take(part), clock), count, threads, pieces=pieces
            )
        return GameTrace.join(parts)

    def _play(self, games: Games, clock: Floats) -> GameTrace:
        """Fill one record after another, with a larger one whenever a single game does not fit."""
        workspace, traces = self._workspace(games)._replace(clock=clock), []
        size = min(len(games.seeds) * min(games.limit + 1, PLIES_PER_GAME), LARGEST_RECORD)
        while len(games.seeds):
            record = new_record(games.starts.dtype, len(games.seeds), size, self._inner_capacity(size))
            workspace.search.nodes = 0
            with finding_mistakes(self.game, workspace.store, [one.source for one in self.evaluations]):
                played = self.kernel(self.rules, *self.players, games, workspace, record)
            if played:
                traces.append(self._trace(record, games.sides[:played], workspace))
                games = games.take(slice(played, None))
            else:
                size *= 2
        return GameTrace.join(traces)

    def _workspace(self, games: Games) -> Workspace:
        shape = Shape(
            compiled=self.compiled,
            positions=games.starts.dtype,
            most_moves=self.game.most_moves,
            longest_game=self.game.longest,
            most_features=max(1, *(one.most_features for one in self.evaluations)),
            outputs=max(one.model.room for one in self.evaluations),
            table=max(map(_table_size, self.players)),
        )
        return THIS_THREAD.workspace(shape)

    def _inner_capacity(self, positions: int) -> int:
        each = min(INNER_PER_LEVEL * (self.players[0].depth - 1), MOST_INNER // 2)
        return positions * each + MOST_INNER if self.features and each > 0 else 0

    def _trace(self, record: Record, sides: Ints, workspace: Workspace) -> GameTrace:
        games = len(sides)
        positions, inner = int(record.first[games]), record.first_inner[games]
        return GameTrace(
            episodes=games,
            steps=positions - games,
            first=record.first[: games + 1],
            sides=sides,
            **{name: getattr(record, name)[:positions] for name in EACH_POSITION},
            rows=self.features.rows(record.positions[:positions]) if self.features else Rows.empty(),
            seen=Seen(
                positions=record.inner_positions[:inner],
                values=record.inner_values[:inner],
                bounds=record.inner_bounds[:inner],
            ),
            nodes=int(workspace.search.nodes),
            depth=int(workspace.search.finished_depth),
        )


def _table_size(player: Player) -> int:
    if player.seconds:
        return MIDDLE_TABLE if player.seconds < LARGE_SECONDS else LARGE_TABLE
    if player.depth < MIDDLE_DEPTH:
        return SMALL_TABLE
    return MIDDLE_TABLE if player.depth < LARGE_DEPTH else LARGE_TABLE


@contextmanager
def _ticking(players: Sequence[Player]) -> Iterator[Floats]:
    """Kernels cannot ask for the time, so a thread keeps it in an array for those with a deadline."""
    now = np.array([time.perf_counter()])
    seconds = min((player.seconds for player in players if player.seconds), default=0)
    if not seconds:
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
