"""Gymnasium's environments as tasks."""

import inspect
import re
import traceback
from contextlib import suppress
from typing import Any, Self

import numpy as np

from fourfold import Bools, Floats, InputError, Items, Picture, RunError, remark, require, suggest
from fourfold_worlds import svg
from fourfold_worlds.environment import Environment, Transition
from fourfold_worlds.trace import NONE
from fourfold_worlds.typed_numbers import read_whole_numbers

SEEDS = 2**32  # some environments take no larger seed
OUR_SETTINGS = ("render_mode", "max_episode_steps", "env_id")  # which `settings` may not hold
HIGHLIGHT = re.compile(r"\x1b\[4\d(;1)?m(\x1b\[[\d;]*m)*.")  # how text pictures mark the agent
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


class Gymnasium(Environment):
    """Any registered Gymnasium environment.

    Each episode is reset with a seed of its own. `terminated` is a real ending, and `truncated` a cut-off.
    """

    libraries = ("gymnasium",)

    id: str
    """Its registered name, such as CartPole-v1."""
    settings: dict[str, Any] = {}  # noqa: RUF012 (each instance gets a copy)
    """Keyword arguments for the environment, such as `{is_slippery: false}`."""
    leave_out: list[str] = []  # noqa: RUF012
    """Keys of a `Dict` observation that the agent does not see. Text is always left out."""
    masks: bool = True
    """Whether to take only the actions that the environment's action mask allows, if it has one."""
    number_boxes: bool = True
    """Whether a `Box` of whole numbers counts as a finite set of states, if it has few enough values."""
    use_table: bool = False
    """Whether to play FrozenLake and CliffWalking from their tables of transitions, which is much faster.
    The rules are the same, but the random draws differ. Every other environment ignores this."""

    @classmethod
    def earlier_defaults(cls) -> dict[str, Any]:
        added = {"leave_out": [], "masks": False, "number_boxes": False, "use_table": False}
        return super().earlier_defaults() | added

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
        self._env = env = self._make()
        from fourfold_worlds.gymnasium.actions import Actions
        from fourfold_worlds.gymnasium.observations import Observations
        from fourfold_worlds.gymnasium.table import known_rules

        self._actions = Actions(env.action_space)
        self.actions, self.action_bounds = self._actions.names, self._actions.bounds
        self._observations = seen = Observations(env.observation_space, self.leave_out, self.number_boxes)
        self.states, self.bounds, self.category_places = seen.states, seen.bounds, seen.categories
        for path in seen.texts:
            remark(f"The observation's '{path[-1]}' is text, so the agent does not see it.")
        self.usual_limit = env.spec.max_episode_steps or self.usual_limit
        self._has_masks, self.stand_in = False, None
        if self.masks and not self.is_continuous:
            self.checked_begin(seed=0)
            self._has_masks = self.action_mask() is not None
        if self.use_table and type(self) is Gymnasium:  # a subclass may change the rules
            self.stand_in = known_rules(env)

    def _make(self) -> Any:
        gymnasium = require("gymnasium", extra="gymnasium")
        if self.id not in gymnasium.registry:
            names = {name.lower(): name for name in gymnasium.registry}
            remedy = suggest(names.get(self.id.lower(), self.id), gymnasium.registry)
            raise InputError(f"Gymnasium has no environment '{self.id[:100]}'", remedy, key="id")
        settings = {"disable_env_checker": True} | self.settings  # every step is checked here instead
        try:
            return gymnasium.make(self.id, max_episode_steps=self.max_steps, **settings)
        except (gymnasium.error.Error, ImportError) as error:
            raise InputError(f"Gymnasium cannot make {self.id}: {error}", key="id") from error
        except (TypeError, ValueError, KeyError, AssertionError) as error:
            cause = f"{self.id} does not accept these settings: {str(error).split(' was raised from')[0]}"
            raise InputError(cause, "See the environment's documentation.", key="settings") from error

    def instance(self) -> Self:
        other = super().instance()
        if self.stand_in:
            other.stand_in = self.stand_in.instance()
        else:
            other._env = self._make()
        return other

    def begin(self, seed: int, start: int = NONE) -> Any:
        if self.stand_in:
            return self.stand_in.begin(seed)
        self._observation, self._info = self._env.reset(seed=seed % SEEDS)
        return self._observations.percept(self._observation)

    def reset(self) -> Any:
        return self.begin(int(self.seeds(1)[0]))

    def step(self, action: Any) -> Transition:
        if self.stand_in:
            return self.stand_in.step(action)
        self._observation, reward, ended, cut_off, self._info = self._env.step(
            self._actions.for_gymnasium(action)
        )
        return Transition(self._observations.percept(self._observation), reward, ended, cut_off)

    @property
    def has_masks(self) -> bool:
        return self._has_masks

    def action_mask(self) -> Any:
        """The mask, from any of the three places where environments keep one."""
        for place in self._info, self._observation:
            if isinstance(place, dict) and "action_mask" in place:
                return place["action_mask"]
        return (
            self._env.get_wrapper_attr("action_masks")()
            if self._env.has_wrapper_attr("action_masks")
            else None
        )

    def checked_begin(self, seed: int, start: int = NONE) -> Any:
        try:
            return super().checked_begin(seed, start)
        except Exception as error:
            raise self._failure(error) from error

    def checked_step(self, action: Any) -> Transition:
        try:
            return Environment.checked_step(self, action)  # quicker than super(), at every step
        except Exception as error:
            raise self._failure(error) from error

    def checked_mask(self, ended: bool) -> Bools:
        try:
            return super().checked_mask(ended)
        except Exception as error:
            raise self._failure(error) from error

    def _failure(self, error: Exception) -> RunError:
        """The registered class is no component, so the error must name it."""
        cls, place = type(self._env.unwrapped), ""
        with suppress(OSError, TypeError):  # it has no source file
            file = inspect.getsourcefile(cls)
            frames = traceback.extract_tb(error.__traceback__)
            lines = [inspect.getsourcelines(cls)[1], *(one.lineno for one in frames if one.filename == file)]
            place = f", {file}, line {lines[-1]}"
        cause = f"{type(error).__name__}: {error}"
        return RunError(f"the environment {self.id} failed: {cause} (class {cls.__name__}{place})")

    def coordinates(self, percepts: Items) -> Floats:
        if self.states is None:
            return np.asarray(percepts, np.float64)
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
        if self.stand_in:
            inner.s, inner.lastaction = percept, None
        inner.render_mode = "ansi"
        return Picture(COLOUR_CODE.sub("", HIGHLIGHT.sub("@", inner.render())).strip("\n"))

    def draw(self, item: Any) -> Picture:
        if self.states is not None:
            return super().draw(item)
        return Picture(self.describe(item), svg.gauges(np.ravel(item).tolist(), self.bounds))
