"""The k-armed bandit (Sutton and Barto, chapter 2)."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import Exhibit, Hypothesis, InputError, PerformanceElement, Probability, Table
from fourfold_worlds.dynamics import Dynamics, KnownEnvironment

MOST_SHOWN = 40  # rows of the report's table


class SlotMachines(KnownEnvironment):
    """Pull one of several arms, each of which pays 1 with its own chance. An episode is one pull.

    With several contexts, the agent is first shown one at random, and each has its own best arm.
    """

    arms: Annotated[int, Field(ge=1, le=1000)] = 10
    """How many arms there are."""
    contexts: Annotated[int, Field(ge=1, le=1000)] = 1
    """How many situations there are, such as kinds of customer."""
    chances: list[list[Probability]] | None = None
    """For each context, each arm's chance of paying, as in `[[0.2, 0.5]]`. By default the seed draws them."""

    def validate(self) -> None:
        if self.chances is not None and (len(set(map(len, self.chances))) != 1 or not self.chances[0]):
            raise InputError(
                "each context needs a chance for every arm", "Give lists of one length.", key="chances"
            )

    def setup(self, task: Any) -> None:
        pays = np.array(self.chances) if self.chances else self.rng.random((self.contexts, self.arms))
        self.states, self.actions = len(pays), [f"arm {arm + 1}" for arm in range(pays.shape[1])]
        chance = np.stack([pays, 1 - pays], axis=2)  # of the two outcomes: it pays, or it does not
        reward, ends = np.ones(chance.shape) * [1, 0], np.ones(chance.shape, np.bool_)
        self.dynamics = Dynamics(chance, np.zeros(chance.shape, np.int64), reward, ends, np.arange(len(pays)))

    def describe(self, percept: int) -> str:
        return f"context {percept}"

    def parse(self, text: str) -> Any:
        return super().parse(text.lower().strip().removeprefix("context"))

    def exhibits(self, performer: PerformanceElement, hypothesis: Hypothesis) -> Iterator[Exhibit]:
        true, learned = self.dynamics.chance[:, :, 0], self.learned_action_values(hypothesis)
        rows = [
            (context, self.actions[arm], float(true[context, arm]), float(learned[context, arm]))
            for context, arm in islice(np.ndindex(true.shape), MOST_SHOWN)
        ]
        note = "An arm that is rarely pulled keeps a rough estimate."
        yield Table("Each arm's chance of paying", ("context", "arm", "true", "estimated"), rows, note)
