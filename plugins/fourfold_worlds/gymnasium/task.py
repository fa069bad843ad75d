"""Gymnasium's environments as tasks."""

import re
from typing import Any, Self

import numpy as np

from fourfold import Floats, InputError, Items, Picture, require, suggest
from fourfold_worlds import svg
from fourfold_worlds.environment import Environment, Transition
from fourfold_worlds.trace import NONE
from fourfold_worlds.typed_numbers import read_whole_numbers

SEEDS = 2**32  # some environments take no larger seed
OUR_SETTINGS = ("render_mode", "max_episode_steps", "env_id")  # which `settings` may not hold
HIGHLIGHT = re.compile(r"\x1b\[4\d(;1)?m(\x1b\[[\d;]*m)*.")  # how text pictures mark the agent
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


class Gymnasium(Environment):
    """Any registered Gymnasium environment with discrete actions.

    Each episode is reset with a seed of its own. `terminated` is a real ending, and `truncated` a cut-off.
    """

    libraries = ("gymnasium",)

    id: str
    """Its registered name, such as CartPole-v1."""
    settings: dict[str, Any] = {}  # noqa: RUF012 (each instance gets a copy)
    """Keyword arguments for the environment, such as `{is_slippery: false}`."""

    def validate(self) -> None:
        if ":" in self.id:
            cause = "an id with ':' would import a module, which a scenario may not"
            remedy = "Register the environment in a plugin, and give its plain name."
            raise InputError(cause, remedy, key="id")
        for name in OUR_SETTINGS:
            if name in self.settings:
                remedy = "Remove it. The step limit is the option 'max_steps'."
                raise InputError("a scenario may not set this", remedy, key=("settings", name))

    def setup(self, task: Any) -> None:
        spaces = require("gymnasium.spaces", extra="gymnasium")
        from fourfold_worlds.gymnasium.observations import Observations

        self._env = env = self._make()
        if not isinstance(env.action_space, spaces.Discrete):
            cause = f"{self.id} has the action space {env.action_space}, and only Discrete is supported"
            raise InputError(cause, "Choose an environment with discrete actions.", key="id")
        self.first_action = int(env.action_space.start)
        self.actions = [str(self.first_action + number) for number in range(env.action_space.n)]
        self.usual_limit = env.spec.max_episode_steps or self.usual_limit
        self._observations = Observations(env.observation_space)
        self.states, self.bounds = self._observations.states, self._observations.bounds

    def _make(self) -> Any:
        gymnasium = require("gymnasium", extra="gymnasium")
        if self.id not in gymnasium.registry:
            names = {name.lower(): name for name in gymnasium.registry}
            remedy = suggest(names.get(self.id.lower(), self.id), gymnasium.registry)
            raise InputError(f"Gymnasium has no environment '{self.id[:100]}'", remedy, key="id")
        try:
            return gymnasium.make(self.id, max_episode_steps=self.max_steps, **self.settings)
        except (gymnasium.error.Error, ImportError) as error:
            raise InputError(f"Gymnasium cannot make {self.id}: {error}", key="id") from error
        except (TypeError, ValueError, KeyError, AssertionError) as error:
            cause = f"{self.id} does not accept these settings: {str(error).split(' was raised from')[0]}"
            raise InputError(cause, "See the environment's documentation.", key="settings") from error

    def instance(self) -> Self:
        other = super().instance()
        other._env = self._make()
        return other

    def begin(self, seed: int, start: int = NONE) -> Any:
        return self._observations.percept(self._env.reset(seed=seed % SEEDS)[0])

    def reset(self) -> Any:
        return self.begin(int(self.seeds(1)[0]))

    def step(self, action: int) -> Transition:
        observation, reward, terminated, truncated, _ = self._env.step(self.first_action + action)
        return Transition(self._observations.percept(observation), reward, terminated, truncated)

    def coordinates(self, percepts: Items) -> Floats:
        if self.states is None:
            return super().coordinates(percepts)
        return self._observations.numbers_of(percepts)

    def describe(self, percept: Any) -> str:
        if self.states is None:
            return super().describe(percept)
        return " ".join(f"{number:.0f}" for number in self.coordinates(np.array([percept]))[0])

    def parse(self, text: str) -> Any:
        if self.states is None:
            return super().parse(text)
        return self._observations.state_of(read_whole_numbers(text, self._observations.ranges))

    def scene(self, percept: Any) -> Picture:
        """The environment's own text picture, if it has one."""
        inner = self._env.unwrapped
        if "ansi" not in inner.metadata.get("render_modes", ()):
            return self.draw(percept)
        inner.render_mode = "ansi"
        return Picture(COLOUR_CODE.sub("", HIGHLIGHT.sub("@", inner.render())).strip("\n"))

    def draw(self, item: Any) -> Picture:
        if self.states is not None:
            return super().draw(item)
        return Picture(self.describe(item), svg.gauges(np.ravel(item).tolist(), self.bounds))
