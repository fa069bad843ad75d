"""Fixed opponents, to practise against and to be measured by."""

from abc import abstractmethod
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import Component, InputError, Ints, ModelKernel, open_agent
from fourfold_games.engine import DEEPEST_SEARCH, Engine, Player
from fourfold_games.game import Game, MaterialGame
from fourfold_games.trace import GameTrace

Depth = Annotated[int, Field(ge=1, le=DEEPEST_SEARCH)]


class Opponent(Component, base=True):
    """A player that does not learn."""

    kind = "opponent"
    needs = (Game,)

    @abstractmethod
    def play(self, engine: Engine, agent: Player, *, seeds: Ints, sides: Ints, **how: Any) -> GameTrace:
        """Play the agent, which takes `sides`. The arguments are those of `Engine.play`."""


class SearchingOpponent(Opponent, base=True):
    """An opponent that uses the same search as the agent."""

    @abstractmethod
    def player(self, agent: Player) -> Player:
        """Its evaluation function and search, which may follow the agent's."""

    def play(self, engine: Engine, agent: Player, *, seeds: Ints, sides: Ints, **how: Any) -> GameTrace:
        return engine.play(agent, self.player(agent), seeds=seeds, sides=sides, **how)


class Random(SearchingOpponent):
    """Makes any legal move, with equal chances."""

    def player(self, agent: Player) -> Player:
        return agent.but(depth=0)


class Material(SearchingOpponent):
    """Counts pieces, and searches as the agent does."""

    depth: Depth | None = None
    """How many plies it searches; by default as many as the agent."""

    def setup(self, task: MaterialGame) -> None:
        from fourfold_games.kernels.positions import first_feature

        self._features, self._model = (
            task.material_kernel(),
            ModelKernel(first_feature, np.zeros(0), np.zeros(0), 1),
        )

    def player(self, agent: Player) -> Player:
        player = agent.but(features=self._features, most_features=1, model=self._model, fixed_view=False)
        return player.but(depth=self.depth, seconds=None) if self.depth else player


class Saved(SearchingOpponent):
    """The hypothesis that another run learned, searching as the agent does."""

    run: Path
    """That run's folder."""
    depth: Depth | None = None
    """How many plies it searches; by default as many as the agent."""

    def setup(self, task: Game) -> None:
        saved = open_agent(self.run, plugins=self.context.plugins or ())
        if not (_is_a(saved.task, task) or _is_a(task, saved.task)):
            cause = f"that run learned {saved.task!r}, not {task!r}"
            raise InputError(cause, "Give a run of the same game.", key="run")
        self._player = Player.of(saved.hypothesis.read_only())

    def player(self, agent: Player) -> Player:
        judge = {
            name: getattr(self._player, name) for name in ("features", "most_features", "model", "fixed_view")
        }
        return agent.but(**judge, depth=self.depth, seconds=None) if self.depth else agent.but(**judge)


def _is_a(task: Component, game: Component) -> bool:
    """Whether a task is that game, or builds on it, as learning from its records does."""
    return isinstance(task, type(game)) and all(
        getattr(task, name) == value for name, value in game.options().items()
    )
