"""The performance element of reinforcement learning."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from fourfold import Floats, Hypothesis, Indices, InputError, Model
from fourfold_worlds.acting.program import AgentProgram
from fourfold_worlds.dynamics import KnownEnvironment
from fourfold_worlds.environment import Environment
from fourfold_worlds.features.base import PerceptFeatures

if TYPE_CHECKING:
    from fourfold_worlds.acting.architecture import Architecture


class Greedy(AgentProgram):
    """Takes the action with the highest value.

    If the hypothesis values states, it looks one step ahead, which needs an environment with known rules.
    """

    needs = (Model,)

    def setup(self, task: Environment) -> None:
        if task.values == "states" and not isinstance(task, KnownEnvironment):
            cause = f"{self} cannot choose by the values of states, since it does not know where actions lead"
            raise InputError(cause, "Set task.values to 'actions'.", key=("task", "values"))
        super().setup(task)

    def make_architecture(self) -> "Architecture":
        from fourfold_worlds.acting.architecture import Architecture
        from fourfold_worlds.acting.compiled import Compiled

        is_unchanged = type(self).decide is Greedy.decide and type(self).consult is Greedy.consult
        if is_unchanged and isinstance(world := self.task.stand_in or self.task, KnownEnvironment):
            return Architecture(self, Compiled(world))
        return super().make_architecture()

    def consult(self, hypothesis: Hypothesis) -> None:
        self.features, self.model = hypothesis.features, hypothesis.kernel()
        self.out, self.known = np.empty(self.model.room), dict[int, list[float]]()
        self.outputs = self.out[: len(self.task.actions)]  # the rest is the model's workspace
        self.row = self.features.row if isinstance(self.features, PerceptFeatures) else self._row_of_any
        if self.task.values == "states" and isinstance(self.task, KnownEnvironment):
            self.known = dict(enumerate(self.task.learned_action_values(hypothesis).tolist()))

    def decide(self, percept: Any, last_action: int) -> Sequence[float]:
        if self.task.states is None:
            return self._predict(percept)
        if percept not in self.known:  # a state's values stay the same until the next `consult`
            self.known[percept] = self._predict(percept)
        return self.known[percept].copy()

    def _predict(self, percept: Any) -> list[float]:
        indices, values = self.row(percept)
        function, parameters, settings, _ = self.model
        function(parameters, settings, indices, values, len(indices), self.out)
        outputs: list[float] = self.outputs.tolist()
        return outputs

    def _row_of_any(self, percept: Any) -> tuple[Indices, Floats]:
        """One percept's columns and their values, from features that make only whole batches."""
        rows = self.features.checked_rows(self.task.as_items([percept]))
        return rows.indices.copy(), rows.values.copy()  # a model's kernel takes only writable arrays
