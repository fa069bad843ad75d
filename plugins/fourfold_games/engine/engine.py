"""What Python asks of the search: batches of games, and the analysis of one position."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fourfold import Ints, Items
from fourfold_games.features import GameFeatures
from fourfold_games.game import Game, Move, Position
from fourfold_games.referee import finding_mistakes
from fourfold_games.search.player import Player
from fourfold_games.trace import BOTH, WIN, WON, GameTrace


class Analysis(NamedTuple):
    """What a search found in one position."""

    move: Move
    value: float  # to the player to move
    depth: int  # the deepest that was finished
    nodes: int


class Engine:
    """Plays and analyses one game. The number of threads changes its speed, and never its results."""

    def __init__(self, game: Game, threads: int = 1) -> None:
        self.game, self.threads, self.rules = game, threads, game.rules()
        self.start = game.items([game.start()])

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
        """Play a game for each seed, of at most `limit` plies. The agent is the player in `sides`.

        With `features`, the trace has a row for each position. `past` holds any positions before the starts.
        """
        from fourfold_games.engine.arguments import Games
        from fourfold_games.engine.match import Match
        from fourfold_games.search.workspace import REMEMBERED_PLIES

        starts = np.repeat(self.start, len(seeds)) if starts is None else np.ascontiguousarray(starts)
        sides = np.full(len(seeds), BOTH) if sides is None else sides
        if not len(starts) == len(sides) == len(seeds):  # kernels do not check bounds
            raise ValueError(f"there are {len(seeds)} seeds for {len(starts)} starts")
        games = Games(
            seeds=np.ascontiguousarray(seeds, np.int64),
            starts=starts,
            turns=self.game.turns(starts),
            sides=np.ascontiguousarray(sides, np.int64),
            past=self.keys(self.game.items(past[-REMEMBERED_PLIES:])),
            epsilon=float(epsilon),
            limit=self.game.longest if limit is None else min(limit, self.game.longest),
        )
        return Match(self.game, self.rules, (agent, opponent or agent), features).play(games, self.threads)

    def keys(self, items: Items) -> Ints:
        """A hash of each position, without any count towards a draw."""
        return np.array([self.rules.key(items, slot, False) for slot in range(len(items))], np.int64)

    def follows(self, before: Position, position: Position) -> bool:
        """Whether one move leads from the first position to the second."""
        store = np.repeat(self.game.items([before]), 1 + self.game.most_moves)
        if self.rules.status(store, 0) >= WON:
            return False
        moves = self.rules.expand(store, 0, 1, np.empty(len(store), np.int64))
        return self.keys(self.game.items([position]))[0] in self.keys(store[1 : 1 + moves])

    def choices(self, player: Player, starts: Items, seeds: Ints) -> Ints:
        """For each position, which of its legal moves the player makes, or -1 if the game is over."""
        trace = self.play(player, seeds=seeds, starts=starts, limit=1)
        return trace.moves[trace.first[:-1]]

    def analyse(
        self, player: Player, position: Position, seed: int = 0, past: Sequence[Position] = ()
    ) -> Analysis:
        """Search an unfinished position. `past` holds the game's earlier ones."""
        trace = self.play(
            player, seeds=np.array([seed]), starts=self.game.items([position]), limit=1, past=past
        )
        move = self.game.moves(position)[trace.moves[0]]
        depth = trace.depth if player.seconds else player.depth
        return Analysis(move, float(trace.values[0]), depth, trace.nodes)

    def value(self, player: Player, position: Position, depth: int) -> float:
        """Any position's value to the player to move, by a search of this depth, which may be 0."""
        game = self.game
        if (outcome := game.outcome(position)) is not None:
            return WIN * outcome
        chances = game.chances(position)
        if depth <= 0 and not (player.extend and (chances is not None or game.is_forced(position))):
            return player.evaluation.value(game, position)
        if chances is None:
            return self.analyse(player.but(depth=max(depth, 1)), position).value
        children = [game.play(position, move) for move in game.moves(position)]
        player = player.but(seconds=player.seconds / len(children))
        return float(
            np.dot(chances, [game.sign(one, position) * self.value(player, one, depth) for one in children])
        )

    def principal_variation(self, player: Player, position: Position, found: Analysis) -> list[Move]:
        """The line that a search expects: its move, then the best reply at each depth, up to any dice."""
        line, position = [found.move], self.game.play(position, found.move)
        while self.game.outcome(position) is None and self.game.chances(position) is None:
            depth = found.depth - len(line)
            if depth <= 0 and not (player.extend and self.game.is_forced(position)):
                break
            line.append(self.analyse(player.but(depth=max(depth, 1)), position).move)
            position = self.game.play(position, line[-1])
        return line

    def wander(self, plies: Ints, seeds: Ints) -> Items:
        """For each seed, the position after its number of random plies. No game is over in them."""
        from fourfold_games.kernels.stores import for_store
        from fourfold_games.kernels.walks import wander, wander_signature

        positions, slots = np.repeat(self.start, len(seeds)), 1 + self.game.most_moves
        store, tags, stream = (
            np.zeros(slots, positions.dtype),
            np.empty(slots, np.int64),
            np.zeros(1, np.int64),
        )
        plies, seeds = np.ascontiguousarray(plies, np.int64), np.ascontiguousarray(seeds, np.int64)
        run = for_store(wander, wander_signature, store.dtype, *self.rules.functions)
        with finding_mistakes(self.game, store):
            run(self.rules, positions, plies, seeds, store, tags, np.empty(slots), stream)
        return positions


def perft(game: Game, position: Position, depth: int) -> int:
    """The number of move sequences of this length, for a game whose finished positions have no moves."""
    from fourfold_games.kernels.stores import for_store
    from fourfold_games.kernels.walks import count_paths, count_paths_signature

    store, expand = np.repeat(game.items([position]), 1 + depth * game.most_moves), game.rules().expand
    integers = (np.zeros(size, np.int64) for size in (len(store), depth, depth))
    count = for_store(count_paths, count_paths_signature, store.dtype, expand)
    return count(expand, depth, store, *integers) if depth else 1
