"""Exploration: the problem generator's rule for trying what does not look best."""

from typing import Any

import numpy as np

from fourfold.model.immutable import Message
from fourfold.model.rows import Floats

TERMS = {
    "epsilon": "the chance of a random action",
    "temperature": "the softmax temperature",
    "bonus": "the bonus for rarely tried actions",
    "random_first": "a random first action",
}


class Exploration(Message):
    """A rule for choosing actions. The problem generator states it, and the performance element applies it.

    For a rule of your own, subclass it and define `choose`. Its arrays stay writable, so `tried` can keep
    counts in an array that belongs to the problem generator.
    """

    epsilon: float = 0.0  # the chance of a uniformly random action
    temperature: float = 0.0  # above 0, actions are drawn by softmax of their values
    bonus: float = 0.0  # how much is added to the values of actions that have rarely been tried
    random_first: bool = False  # each episode's first action is uniformly random

    def __post_init__(self) -> None:
        if not (0 <= self.epsilon <= 1 and self.temperature >= 0 and self.bonus >= 0):
            raise ValueError(f"epsilon must be from 0 to 1, and no amount may be negative: {self}")

    def choose(self, values: Floats, percept: Any, rng: np.random.Generator) -> Any:
        """The action to take, given the value of each one. Take all chance from `rng`.

        An action that is not allowed has the value -inf. Where actions are continuous, `values` is the
        action that looks best, and the result is an array like it.
        """
        from fourfold.kernels import choose

        allowed, stream = np.flatnonzero(values > -np.inf), rng.integers(2**62, size=1)
        return int(allowed[choose(values[allowed], len(allowed), self.epsilon, self.temperature, stream)[0]])

    def checked_choice(self, values: Floats, percept: Any, rng: np.random.Generator) -> int:
        """`choose`, after making sure that it gave the number of an action that is allowed."""
        action = self.choose(values, percept, rng)
        if action not in range(len(values)):
            raise ValueError(f"`choose` returned {action}, but the actions are 0 to {len(values) - 1}")
        if values[int(action)] == -np.inf:
            raise ValueError(f"`choose` returned {action}, which is not allowed here: its value is -inf")
        return int(action)

    def tried(self, percept: Any, action: Any) -> None:
        """Called when an action has really been taken."""

    def terms(self) -> list[str]:
        """What a performance element must apply: the fields in use, and "choose" for a subclass's rule."""
        used = [name for name in TERMS if vars(self)[name]]
        return used if type(self).choose is Exploration.choose else [*used, "choose"]

    def describe(self) -> dict[str, Any]:
        """The rule in words and numbers, for `fourfold explain`."""
        rule = {"the rule": (type(self).__doc__ or "").partition("\n")[0]} if "choose" in self.terms() else {}
        fields = {name: value for name, value in vars(self).items() if isinstance(value, int | float | str)}
        return rule | {TERMS.get(name, name): value for name, value in fields.items() if value}
