"""OpenSpiel's Monte Carlo tree search as an opponent."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from fourfold import InputError, Items, Positive, Rows, require
from fourfold_games.engine.engine import Engine
from fourfold_games.game import Move, Position
from fourfold_games.matches.opponents import Opponent
from fourfold_games.openspiel.game import SpielGame, State
from fourfold_games.search.player import Player
from fourfold_games.trace import DRAWN, LOST, WIN, WON, GameTrace, Seen

MEGABYTES = 1_000  # for the bot's tree
MOST_ROUTES = 400_000  # positions: all of checkers' first 8 plies
FINAL_VALUES = {WON: WIN, LOST: -WIN, DRAWN: 0.0}


class _Step(NamedTuple):
    """One ply of a trace."""

    move: int
    explored: bool = False
    value: float = np.nan


class MCTS(Opponent):
    """OpenSpiel's Monte Carlo tree search, with random playouts. Games end by OpenSpiel's rules."""

    simulations: Annotated[int, Field(ge=2, le=10_000_000)] = 1_000
    """How many playouts it makes for each action."""
    exploration: Positive = 2.0
    """UCT's constant."""

    libraries = ("open-spiel",)

    def setup(self, task: SpielGame) -> None:
        self.pyspiel = require("pyspiel", extra="openspiel")
        self.game, self.spiel, self.routes = task, task.spiel_game(), _Routes(Engine(task))
        self.rules = task.rules()

    def play(self, engine: Engine, agent: Player, **games: Any) -> GameTrace:
        seeds, starts, features = games["seeds"], games.get("starts"), games.get("features")
        starts = np.repeat(engine.start, len(seeds)) if starts is None else starts
        limit = min(games.get("limit") or self.game.longest, self.game.longest)
        ask = partial(engine.play, agent, limit=1, epsilon=games.get("epsilon", 0.0))
        each = zip(self.game.positions(starts), games["sides"].tolist(), seeds.tolist(), strict=True)
        trace = GameTrace.join([self._play_one(ask, start, side, seed, limit) for start, side, seed in each])
        return replace(trace, rows=features.rows(trace.positions)) if features else trace

    def _play_one(
        self, ask: Callable[..., GameTrace], start: Position, side: int, seed: int, limit: int
    ) -> GameTrace:
        """One game, in which `ask` gives the agent's moves."""
        game, rng = self.game, np.random.default_rng(seed)
        bot, state = self._bot(int(rng.integers(2**31))), self._state(start)
        line, steps = [start], list[_Step]()
        while not state.is_terminal() and len(steps) < limit:
            position, moves = line[-1], game.moves(line[-1])
            if (chances := game.chances(position)) is not None:
                steps.append(_Step(int(rng.choice(len(chances), p=chances))))
            elif game.turn(position) == side:
                made = ask(seeds=rng.integers(2**62, size=1), starts=game.items([position]), past=line[:-1])
                steps.append(_Step(made.moves[0], made.explored[0], made.values[0]))
            else:
                steps.append(_Step(self._bots_move(bot, state, list(moves))))
            self._apply(state, moves[steps[-1].move])
            line.append(game.play(position, moves[steps[-1].move]))
        return self._trace(game.items(line), steps, side, state.is_terminal())

    def _trace(self, positions: Items, steps: list[_Step], side: int, over: bool) -> GameTrace:
        status = np.array([self.rules.status(positions, slot) for slot in range(len(positions))])
        if over and status[-1] < WON:  # OpenSpiel's checkers calls a draw sooner than ours
            status[-1] = DRAWN
        last = _Step(-1, value=FINAL_VALUES.get(status[-1], np.nan))
        moves, explored, values = map(np.array, zip(*steps, last, strict=True))
        return GameTrace(
            episodes=1,
            steps=len(steps),
            first=np.array([0, len(positions)]),
            sides=np.array([side]),
            positions=positions,
            turns=self.game.turns(positions),
            status=status,
            moves=moves,
            explored=explored,
            values=values,
            rows=Rows.empty(),
            seen=Seen(positions=positions[:0], values=values[:0], bounds=moves[:0]),
        )

    def _bot(self, seed: int) -> Any:
        playouts = self.pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
        return self.pyspiel.MCTSBot(
            self.spiel,
            playouts,
            self.exploration,
            self.simulations,
            MEGABYTES,
            solve=True,
            seed=seed,
            verbose=False,
        )

    def _bots_move(self, bot: Any, state: State, moves: list[Move]) -> int:
        """Which of our moves the bot makes, in as many actions as its turn takes."""
        options = [list(self.game.spiel_actions(state, move)) for move in moves]
        actions, ahead = list[int](), state.clone()
        while actions not in options:
            legal = ahead.legal_actions()
            actions.append(legal[0] if len(legal) == 1 else bot.step(ahead))
            ahead.apply_action(actions[-1])
        return options.index(actions)

    def _apply(self, state: State, move: Move) -> None:
        for action in self.game.spiel_actions(state, move):
            state.apply_action(action)

    def _state(self, start: Position) -> State:
        game = self.game
        if (state := game.spiel_state(start)) is None:
            state, position = self.spiel.new_initial_state(), game.start()
            for number in self.routes.to(start):
                move = game.moves(position)[number]
                self._apply(state, move)
                position = game.play(position, move)
        return state


class _Routes:
    """Finds the moves that lead from the start to an opening, breadth first, and keeps what it has met."""

    def __init__(self, engine: Engine) -> None:
        self.game, self.rules = engine.game, engine.rules
        self.store: Items = np.repeat(engine.start, 1 + self.game.most_moves)
        self.tags = np.zeros(len(self.store), np.int64)
        self.known: dict[int, tuple[int, ...]] = {self.rules.key(self.store, 0, False): ()}
        self.frontier = deque([(self.store[:1].copy(), tuple[int, ...]())])

    def to(self, position: Position) -> tuple[int, ...]:
        wanted = self.rules.key(self.game.items([position]), 0, False)
        while wanted not in self.known:
            if not self.frontier or len(self.known) > MOST_ROUTES:
                cause = f"OpenSpiel cannot set up {self.game.write(position)}, which is far from the start"
                raise InputError(cause, "Against mcts, use openings of at most 8 plies.")
            self._expand_next()
        return self.known[wanted]

    def _expand_next(self) -> None:
        self.store[:1], route = self.frontier.popleft()
        if self.rules.status(self.store, 0) < WON:
            for move in range(self.rules.expand(self.store, 0, 1, self.tags)):
                if (key := self.rules.key(self.store, 1 + move, False)) not in self.known:
                    self.known[key] = (*route, move)
                    self.frontier.append((self.store[1 + move : 2 + move].copy(), self.known[key]))
