"""Gymnasium's environments as tasks."""

import math
import re
from typing import Any, Self

import numpy as np

from fourfold import Floats, InputError, Items, Picture, require, suggest
from fourfold_worlds import maps
from fourfold_worlds.environment import Environment, Outcome, read_whole_numbers
from fourfold_worlds.trace import NONE

MOST_NUMBERS = 256  # in one observation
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
            remedy = "Register the environment in a plugin, and give its plain name."
            raise InputError(
                "an id with ':' would import a module, which a scenario may not", remedy, key="id"
            )
        for name in OUR_SETTINGS:
            if name in self.settings:
                remedy = "Remove it. The step limit is the option 'max_steps'."
                raise InputError("a scenario may not set this", remedy, key=("settings", name))

    def setup(self, task: Any) -> None:
        self._env = env = self._make()
        spaces = require("gymnasium.spaces", extra="gymnasium")
        if not isinstance(env.action_space, spaces.Discrete):
            cause = f"{self.id} has the action space {env.action_space}, and only Discrete is supported"
            raise InputError(cause, "Choose an environment with discrete actions.", key="id")
        self.first_action = int(env.action_space.start)
        self.actions = [str(self.first_action + number) for number in range(env.action_space.n)]
        self.usual_limit = env.spec.max_episode_steps or self.usual_limit

        parts = self._parts(spaces, env.observation_space)
        self.ranges = [part for part in parts if isinstance(part, range)]
        self.is_one_number = isinstance(env.observation_space, spaces.Discrete)
        self.keys = _keys(spaces, env.observation_space)
        if len(self.ranges) == len(parts) and math.prod(map(len, self.ranges)) < 2**62:
            self.states = math.prod(map(len, self.ranges))
        if not self.is_one_number:
            self.bounds = [(part[0], part[-1]) for part in parts]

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

    def _parts(self, spaces: Any, space: Any) -> list[range | tuple[float, float]]:
        """For each number in an observation, its range if it is whole, or else its bounds."""
        if isinstance(space, spaces.Discrete):
            return [range(space.start, space.start + space.n)]
        if isinstance(space, spaces.Tuple | spaces.Dict):
            inner = space.spaces.values() if isinstance(space, spaces.Dict) else space.spaces
            return [part for each in inner for part in self._parts(spaces, each)]
        if math.prod(space.shape or ()) <= MOST_NUMBERS:
            if isinstance(space, spaces.MultiDiscrete):
                return list(map(range, space.start.flat, (space.start + space.nvec).flat))
            if isinstance(space, spaces.MultiBinary):
                return [range(2)] * math.prod(space.shape)
            if isinstance(space, spaces.Box):
                return list(zip(space.low.ravel().tolist(), space.high.ravel().tolist(), strict=True))
        raise InputError(
            f"{self.id} has the observation space {str(space)[:80]}, which is not supported",
            f"Use Discrete, MultiDiscrete, MultiBinary or Box (up to {MOST_NUMBERS} numbers), alone or in a "
            "Tuple or Dict.",
            key="id",
        )

    def instance(self) -> Self:
        other = super().instance()
        other._env = self._make()
        return other

    def begin(self, seed: int, start: int = NONE) -> Any:
        return self._percept(self._env.reset(seed=seed % SEEDS)[0])

    def reset(self) -> Any:
        return self.begin(int(self.seeds(1)[0]))

    def step(self, action: int) -> Outcome:
        observation, reward, terminated, truncated, _ = self._env.step(self.first_action + action)
        return Outcome(self._percept(observation), reward, terminated, truncated)

    def _percept(self, observation: Any) -> Any:
        """One number for a finite observation, and an array for any other."""
        if self.is_one_number:
            return int(observation) - self.ranges[0].start
        numbers = observation.ravel() if self.keys is None else np.array(_flatten(observation, self.keys))
        return numbers if self.states is None else self._number(numbers.tolist())

    def _number(self, numbers: list[int]) -> int:
        state = 0
        for number, allowed in zip(numbers, self.ranges, strict=True):
            state = state * len(allowed) + allowed.index(int(number))
        return state

    def coordinates(self, percepts: Items) -> Floats:
        if self.states is None:
            return super().coordinates(percepts)
        places = np.unravel_index(np.asarray(percepts, np.int64), [len(allowed) for allowed in self.ranges])
        return (np.stack(places, axis=1) + [allowed.start for allowed in self.ranges]).astype(np.float64)

    def describe(self, percept: Any) -> str:
        if self.states is None:
            return super().describe(percept)
        return " ".join(f"{number:.0f}" for number in self.coordinates(np.array([percept]))[0])

    def parse(self, text: str) -> Any:
        return (
            super().parse(text)
            if self.states is None
            else self._number(read_whole_numbers(text, self.ranges))
        )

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
        return Picture(self.describe(item), maps.gauges(np.ravel(item).tolist(), self.bounds))


def _keys(spaces: Any, space: Any) -> Any:
    """How to find the parts of a Tuple or Dict, in the space's own order; None for any other space."""
    if not isinstance(space, spaces.Tuple | spaces.Dict):
        return None
    inner = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
    return {key: _keys(spaces, part) for key, part in inner}


def _flatten(observation: Any, keys: Any) -> list[float]:
    if keys is None:
        return list(np.ravel(observation))
    return [number for key, inner in keys.items() for number in _flatten(observation[key], inner)]
