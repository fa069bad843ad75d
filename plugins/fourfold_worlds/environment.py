"""An environment gives percepts and takes actions."""

import copy
import math
from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field

from fourfold import (
    Bools,
    Exhibit,
    Floats,
    Hypothesis,
    InputError,
    Items,
    PerformanceElement,
    Picture,
    Probability,
    Problems,
    Replay,
    Task,
    derived,
)
from fourfold_worlds.trace import NONE, Step, Steps
from fourfold_worlds.typed_numbers import read_numbers, read_whole_numbers

MOST_FRAMES = 200  # of a replay
LARGEST_REPLAY = 2_000_000  # characters of drawing
WIDEST_BOUNDS = 1e6
WIDEST_ACTION = 1.0  # of random play, where an action has no bound
StepLimit = Annotated[int, Field(ge=1, le=10**7)]


class Transition(NamedTuple):
    """What came of an action."""

    percept: Any
    reward: float
    ended: bool = False  # by the rules, so that nothing more can be earned
    cut_off: bool = False  # by a limit that is no part of the problem


TRANSITION_LENGTH = len(Transition._fields)


class Environment(Task, base=True):
    """A world that gives percepts and takes actions.

    A subclass names its `actions`, says what its percepts are with `states` or `bounds`, and defines `reset`
    and `step`. Those take all their chance from `self.rng`, so that a seed and the actions fix an episode.
    With `action_bounds`, actions are continuous: each is an array, and `actions` names its numbers.
    """

    discount: Probability = 0.99
    """What a reward is worth if it comes one step later."""
    max_steps: StepLimit | None = None
    """An episode is cut off after this many steps; by default 1,000, or the environment's own limit."""
    values: Literal["actions", "states"] = "actions"
    """What the hypothesis gives values to: each action, Q(s, a), or the state alone, V(s)."""

    actions: Sequence[str] = derived()  # their names
    action_bounds: Sequence[tuple[float, float]] = derived(())  # for continuous actions: each low and high
    states: int | None = derived(None)  # percepts are the whole numbers below this,
    bounds: Sequence[tuple[float, float]] = derived(())  # or lists of numbers, each with its low and high
    category_places: Collection[int] = derived(())  # which of those numbers name a kind, not an amount
    starts: Sequence[int] = derived(())  # the states that `place` accepts
    usual_limit: int = derived(1000)
    stand_in: "Environment | None" = derived(None)  # a `KnownEnvironment` that plays this one's episodes

    @abstractmethod
    def reset(self) -> Any:
        """Begin an episode, and return the first percept."""

    @abstractmethod
    def step(self, action: Any) -> Transition:
        """Take the action with this number or, if actions are continuous, with this array of numbers."""

    def action_mask(self) -> Bools | None:
        """For an environment with action masks: whether each action may be taken now."""
        return None

    @property
    def has_masks(self) -> bool:
        """Whether `action_mask` says anything."""
        return type(self).action_mask is not Environment.action_mask

    @cached_property
    def is_continuous(self) -> bool:
        """Whether an action is an array of real numbers."""
        return len(self.action_bounds) > 0

    @cached_property
    def _action_range(self) -> tuple[Floats, Floats]:
        low, high = np.array(self.action_bounds, np.float64).T
        return low, high

    def within_bounds(self, action: Any) -> Floats:
        """A continuous action, with each number moved to the nearest that is possible."""
        low, high = self._action_range
        clipped: Floats = np.minimum(np.maximum(action, low), high)
        return clipped

    def place(self, state: int) -> Any:
        """Just after `reset`, move to one of `starts`, and return the percept there."""
        raise NotImplementedError(f"{self} must define `place` to start anywhere but at its usual start")

    def begin(self, seed: int, start: int = NONE) -> Any:
        """Begin the episode that has this seed, and return the first percept."""
        self.rng = np.random.default_rng(seed)
        percept = self.reset()
        return percept if start == NONE else self.place(start)

    def checked_begin(self, seed: int, start: int = NONE) -> Any:
        """`begin`, after making sure that the percept fits `states` or `bounds`."""
        self._check_percept(percept := self.begin(seed, start))
        return percept

    def checked_step(self, action: Any) -> Transition:
        """`step`, after making sure that the percept fits, and that the reward is finite."""
        transition = self.step(self.within_bounds(action) if self.is_continuous else action)
        if not isinstance(transition, tuple) or len(transition) != TRANSITION_LENGTH:
            raise TypeError(f"`step` returned {transition!r}, not Transition(percept, reward, ended)")
        self._check_percept(transition[0])
        if not math.isfinite(transition[1]):
            raise ValueError(f"it gave the reward {transition[1]}")
        return transition

    def checked_mask(self, ended: bool) -> Bools:
        """`action_mask`, after making sure that it covers the actions and, until the end, allows one."""
        given = self.action_mask()  # None allows them all
        allowed = np.ones(len(self.actions), np.bool_) if given is None else np.array(given, np.bool_)
        if allowed.shape != (len(self.actions),) or not (ended or allowed.any()):
            raise ValueError(
                f"its action mask is {allowed}: it must have a place for each action, and allow one"
            )
        return allowed

    def random_episode(self, seed: int, rng: np.random.Generator, most: int) -> Iterator[Transition]:
        """The first percept, and then what comes of up to `most` random actions."""
        yield Transition(self.checked_begin(seed), 0.0)
        steps = min(self.limit, most)
        if self.is_continuous:
            low, high = np.nan_to_num(self._action_range, posinf=WIDEST_ACTION, neginf=-WIDEST_ACTION)
            actions = list(rng.uniform(low, np.maximum(low, high), (steps, len(low))))
        else:
            actions = rng.integers(len(self.actions), size=steps).tolist()
        for action in actions:
            if self.has_masks and not (allowed := self.checked_mask(ended=False))[action]:
                action = int(rng.choice(np.flatnonzero(allowed)))
            yield (transition := Transition(*self.checked_step(action)))
            if transition.ended or transition.cut_off:
                return

    def _check_percept(self, percept: Any) -> None:
        if self.states is not None:
            if not (0 <= percept < self.states and percept == int(percept)):
                raise ValueError(f"it has {self.states} states, but gave the percept {percept}")
        elif len(self.bounds):
            numbers = np.asarray(percept).ravel().tolist()
            if len(numbers) != len(self.bounds) or any(map(math.isnan, numbers)):
                raise ValueError(f"it gave the percept {percept}, not a number for each of `bounds`")

    def check_starts(self, starts: Items) -> None:
        if strangers := [start for start in starts.tolist() if start not in self._start_set]:
            raise ValueError(f"the problems start at {strangers[0]}, which is not in the task's `starts`")

    @cached_property
    def _start_set(self) -> frozenset[int]:
        return frozenset(self.starts)

    def instance(self) -> Self:
        """A copy to act in. It shares what `setup` made, so `reset` must make anew what `step` changes."""
        return copy.copy(self)

    @cached_property  # type: ignore[misc]
    def outputs(self) -> Sequence[str]:  # type: ignore[override]
        """What the hypothesis gives a value to."""
        return self.actions if self.values == "actions" else ("value",)

    @property
    def limit(self) -> int:
        """The step after which an episode is cut off."""
        return self.max_steps or self.usual_limit

    def as_items(self, percepts: Sequence[Any]) -> Items:
        """Percepts as one array."""
        if self.states is not None:
            return np.array(percepts, np.int64)
        if len(self.bounds):
            return np.array(percepts, np.float64).reshape(len(percepts), len(self.bounds))
        return np.fromiter(percepts, object, len(percepts))

    def coordinates(self, percepts: Items) -> Floats:
        """A row of numbers for each percept, one for each of `bounds`."""
        numbers = np.asarray(percepts, np.float64)
        return numbers if numbers.ndim == 2 else numbers.reshape(len(percepts), len(self.bounds))

    def pack(self, items: Items) -> Any:
        return items.tolist() if items.dtype.hasobject else items

    def unpack(self, packed: Any) -> Items:
        return self.as_items(packed) if isinstance(packed, list) else np.asarray(packed)

    def describe(self, percept: Any) -> str:
        """A percept as a line of text, which `parse` reads."""
        if self.states is None and len(self.bounds):
            return " ".join(f"{number:.4g}" for number in np.ravel(percept))
        return str(percept)

    def describe_action(self, action: Any) -> str:
        """An action's name or, if it is continuous, its numbers."""
        if self.is_continuous:
            return " ".join(f"{number:.4g}" for number in self.within_bounds(action))
        return self.actions[int(action)]

    def parse(self, text: str) -> Any:
        """The percept that a user typed."""
        if self.states is not None:
            return read_whole_numbers(text, [range(self.states)])[0]
        if len(self.bounds):
            return np.array(read_numbers(text, len(self.bounds)))
        raise InputError(f"{self} cannot read percepts", "Its class must define `parse`.")

    def draw(self, item: Any) -> Picture:
        return Picture(self.describe(item))

    def scene(self, percept: Any) -> Picture:
        """The world as it is now, when it has just given this percept."""
        return self.draw(percept)

    def replay(self, trace: Steps, episode: int) -> Sequence[Picture]:
        """The episode is played again from its seed and actions, so it can show what the agent cannot see."""
        shown, world = next(islice(trace, episode, None)), self.instance()
        percept = world.begin(shown.seed, shown.start)
        for action in shown.earlier:
            percept = world.checked_step(action)[0]
        title = f"after step {len(shown.earlier)}" if shown.earlier else "start"
        frames = [replace(world.scene(percept), title=title)]
        most = min(MOST_FRAMES, 1 + LARGEST_REPLAY // (1 + len(frames[0].svg)))
        for number, step in enumerate(shown.steps[:most], len(shown.earlier) + 1):
            scene = world.scene(world.checked_step(step.action)[0])
            frames.append(replace(scene, title=f"step {number}: {self._caption(trace, step)}"))
        return frames

    def _caption(self, trace: Steps, step: Step) -> str:
        exploring = " (exploring)" if step.explored else ""
        ending = ", the end" if step.ended else ""
        action = self.describe_action(step.action)
        action = action if action[:1].isalpha() else f"action {action}"
        caption = f"{action}{exploring}, reward {step.reward:g}{ending}"
        if trace.reasons and (reason := trace.reasons[step.row]):
            return f"it sensed “{self.describe(trace.percepts[step.row])}”, {reason}: {caption}"
        return caption

    def exhibits(self, performer: PerformanceElement, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        trace = performer.perform(Problems(seeds=performer.seeds(1), steps=MOST_FRAMES), hypothesis)
        if isinstance(trace, Steps):
            frames = self.replay(trace, 0)
            part = "An episode" if trace.episodes and len(frames) > trace.steps else "The start of an episode"
            yield Replay(f"{part}, with no exploration", frames)


def is_bounded(low: float, high: float) -> bool:
    """Whether one of `bounds` is a real range. Some environments write a huge number for "no limit"."""
    return high - low < WIDEST_BOUNDS
