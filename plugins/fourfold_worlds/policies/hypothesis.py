"""A policy, π(a|s), with a value function, V(s), that says what to expect from each state."""

from collections.abc import Sequence

import numpy as np

from fourfold import Floats, Hypothesis, InputError, ModelKernel, Rows, derived
from fourfold_learners import MLP
from fourfold_worlds.environment import Environment, is_bounded


class PolicyAndValue(Hypothesis):
    """Two networks: one says what to do, and the other what a state is worth.

    For discrete actions, the policy gives each a preference, and their softmax is π. For continuous ones, it
    gives the mean of a bell curve, whose deviation σ is learned too.
    """

    policy: MLP = MLP(hidden=64, layers=2, spread=0.3)
    """The policy's network."""
    value: MLP = MLP(hidden=64, layers=2, spread=0.3)
    """The value function's network."""

    log_sigma: Floats = derived()  # for each number of a continuous action
    saves = ("log_sigma",)

    def outputs_of(self, part: str, task: Environment) -> Sequence[str]:
        return task.actions if part == "policy" else ("value",)

    def setup(self, task: Environment) -> None:
        if task.values == "states":
            raise InputError(f"{self} chooses among actions", "Set it to 'actions'.", key=("task", "values"))
        if not (self.policy.shares_features and self.value.shares_features):
            remedy = "Give 'features' to the whole hypothesis, and none to its parts."
            raise InputError("both networks must see the same features", remedy, key=self.context.key)
        low, high = np.reshape([_first_range(*bounds) for bounds in task.action_bounds], (-1, 2)).T
        self.middle, self.reach = (low + high) / 2, np.where(high > low, (high - low) / 2, 1.0)
        self.is_continuous, self.log_sigma = task.is_continuous, np.log(self.reach / 2)

    def fit(self, task: Environment) -> None:
        """At first no action is preferred, and every state is worth 0."""
        self.policy.into_outputs[:] = self.value.into_outputs[:] = 0.0
        if self.is_continuous:
            self.policy.into_outputs[-1] = self.middle

    def predict(self, rows: Rows) -> Floats:
        return self.policy.predict(rows)

    def kernel(self) -> ModelKernel:
        return self.policy.kernel()


def _first_range(low: float, high: float) -> tuple[float, float]:
    """Where to try a continuous action first: between its bounds or, if they are endless, near 0."""
    if is_bounded(low, high):
        return low, high
    middle = min(max(0.0, low + 1), high - 1)
    return middle - 1, middle + 1
