"""Proximal policy optimisation (Schulman and others, 2017): many steps from the same actions, but not far."""

from typing import Annotated

import numpy as np
from pydantic import Field

from fourfold import Count, Floats, Positive
from fourfold_worlds.policies.likelihood import ActionsTaken
from fourfold_worlds.policies.policy_gradient import PolicyGradient


class PPO(PolicyGradient):
    """Learns from each action several times, until its probability has changed by a set fraction."""

    epochs: Annotated[int, Field(ge=1, le=10_000)] = 10
    """How many times to go through each cycle's examples."""
    minibatch: Count = 256
    """The most examples that make one step together."""
    clip: Positive = 0.2
    """An action stops counting once its probability has moved the right way by this fraction."""

    # --8<-- [start:rule]
    def improve(self, actions: ActionsTaken, advantage: Floats) -> None:
        """Climb the mean of min(ratio × A, clipped ratio × A), where ratio = π(a|s) / π_old(a|s)."""
        old = actions.likelihood()
        for some in self.minibatches(len(advantage)):
            new, A = actions.likelihood(some), advantage[some]
            ratio = np.exp(new.log_pi - old.log_pi[some])
            far_enough = np.where(A > 0, ratio > 1 + self.clip, ratio < 1 - self.clip)
            self.step(new, credit=np.where(far_enough, 0.0, ratio * A))
        # --8<-- [end:rule]

    def rule(self) -> str:
        return (
            "The policy steps along the mean of ratio × A × ∇ log π(a|s), where the ratio is π now over π "
            f"before. An action is left out while its ratio is above {1 + self.clip:g} with A positive, "
            f"or below {1 - self.clip:g} with A negative."
        )
