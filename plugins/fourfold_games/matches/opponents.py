"""Fixed opponents, to practise against and to be measured by."""

from abc import abstractmethod
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from fourfold import Component, InputError, derived, open_agent
from fourfold_games.engine.engine import Engine
from fourfold_games.game import Game, MaterialGame
from fourfold_games.search.player import DEEPEST_SEARCH, Evaluation, Player
from fourfold_games.trace import GameTrace

Depth = Annotated[int, Field(ge=1, le=DEEPEST_SEARCH)]


class Opponent(Component, base=True):
    """A player that does not learn."""

    kind = "opponent"
    needs = (Game,)

    @abstractmethod
    def play(self, engine: Engine, agent: Player, **games: Any) -> GameTrace:
        """Play the agent. `games` are the keywords of `Engine.play`, with `seeds` and `sides` among them."""


class Random(Opponent):
    """Makes any legal move, with equal chances."""

    def play(self, engine: Engine, agent: Player, **games: Any) -> GameTrace:
        return engine.play(agent, agent.at_depth(0), **games)


class SearchingOpponent(Opponent, base=True):
    """An opponent that searches as the agent does. Its `setup` gives it an `evaluation` of its own."""

    depth: Depth | None = None
    """How many plies it searches; by default as many as the agent."""

    evaluation: Evaluation = derived()

    def play(self, engine: Engine, agent: Player, **games: Any) -> GameTrace:
        player = agent.but(evaluation=self.evaluation)
        return engine.play(agent, player.at_depth(self.depth) if self.depth else player, **games)


class Material(SearchingOpponent):
    """Counts pieces, and searches as the agent does."""

    def setup(self, task: MaterialGame) -> None:
        self.evaluation = Evaluation.by_one_number(task.material_kernel())


class Saved(SearchingOpponent):
    """The hypothesis that another run learned, searching as the agent does."""

    run: Path
    """That run's folder."""

    def setup(self, task: Game) -> None:
        saved = open_agent(self.run, plugins=self.context.plugins or ())
        if not (_is_a(saved.task, task) or _is_a(task, saved.task)):
            cause = f"that run learned {saved.task!r}, not {task!r}"
            raise InputError(cause, "Give a run of the same game.", key="run")
        self.evaluation = Evaluation.of(saved.hypothesis.read_only())


def _is_a(task: Component, game: Component) -> bool:
    """Whether a task is that game, or builds on it, as learning from its records does."""
    return isinstance(task, type(game)) and all(
        getattr(task, name) == value for name, value in game.options().items()
    )
