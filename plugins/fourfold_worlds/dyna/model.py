"""The hypothesis: the values of actions, and a model of what each action does."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fourfold import (
    Bools,
    Exhibit,
    Floats,
    Hypothesis,
    InputError,
    Ints,
    ModelKernel,
    PerformanceElement,
    Rows,
    Table,
)
from fourfold_learners import Linear
from fourfold_worlds.environment import Environment
from fourfold_worlds.features.one_hot import MOST_STATES
from fourfold_worlds.trace import NONE


class Outcomes(NamedTuple):
    """Some steps, real or imagined, with an entry for each."""

    state: Ints
    action: Ints
    reward: Floats
    next_state: Ints
    ended: Bools


class LastOutcome(Hypothesis):
    """A model of the world: each action does in each state what it did the last time."""

    saves = ("reward", "next_state", "ended")

    def setup(self, task: Environment) -> None:
        if task.states is None or task.states > MOST_STATES or task.is_continuous or task.has_masks:
            cause = f"{self} needs numbered states and actions, and no action masks"
            raise InputError(cause, "Choose another task, or set its `masks` to false.", key=self.context.key)
        shape = task.states, len(task.actions)
        self.reward, self.ended = np.zeros(shape), np.zeros(shape, np.bool_)
        self.next_state = np.full(shape, NONE, np.int64)  # NONE for what has never been tried

    # --8<-- [start:rule]
    def remember(self, seen: Outcomes) -> None:
        """Take note of real steps."""
        pairs = seen.state, seen.action
        self.reward[pairs], self.next_state[pairs], self.ended[pairs] = (
            seen.reward,
            seen.next_state,
            seen.ended,
        )

    def imagine(self, state: Ints, action: Ints) -> Outcomes:
        """What the model expects of these actions in these states."""
        pairs = state, action
        return Outcomes(state, action, self.reward[pairs], self.next_state[pairs], self.ended[pairs])
        # --8<-- [end:rule]

    @property
    def known(self) -> Bools:
        """For each state and action, whether it has been tried."""
        return np.asarray(self.next_state != NONE)

    def exhibits(self, performer: PerformanceElement, hypothesis: Hypothesis) -> Iterator[Exhibit]:
        rows = [("whose outcome it knows", int(self.known.sum())), ("in all", self.known.size)]
        yield Table("The model of the world", ("pairs of a state and an action", "number"), rows)


class ValuesAndModel(Hypothesis):
    """The values of actions, which the agent acts on, and a model of the world, which it practises in."""

    values: Hypothesis = Linear()
    """Q(s, a)."""
    model: LastOutcome = LastOutcome()
    """What each action leads to."""

    def predict(self, rows: Rows) -> Floats:
        return self.values.predict(rows)

    def kernel(self) -> ModelKernel:
        return self.values.kernel()
