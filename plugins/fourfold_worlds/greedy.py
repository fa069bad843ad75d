"""The performance element of reinforcement learning."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from fourfold import Hypothesis, InputError
from fourfold_worlds.dynamics import KnownEnvironment
from fourfold_worlds.environment import Environment
from fourfold_worlds.features import PerceptFeatures
from fourfold_worlds.program import AgentProgram

if TYPE_CHECKING:
    from fourfold_worlds.stages import PlainStage, TableStage


class Greedy(AgentProgram):
    """Takes the action with the highest value.

    If the hypothesis values states, it looks one step ahead, which needs an environment with known rules.
    """

    def setup(self, task: Environment) -> None:
        if task.values == "states" and not isinstance(task, KnownEnvironment):
            cause = f"{self} cannot choose by the values of states, since it does not know where actions lead"
            raise InputError(cause, "Set task.values to 'actions'.", key=("task", "values"))
        super().setup(task)

    def make_stage(self) -> "PlainStage | TableStage":
        from fourfold_worlds.stages import TableStage

        return TableStage(self.task) if isinstance(self.task, KnownEnvironment) else super().make_stage()

    def consult(self, hypothesis: Hypothesis) -> None:
        self.hypothesis, self.model = hypothesis, hypothesis.kernel()
        self.out = np.empty(self.model.room)

    def decide(self, percept: Any, last_action: int) -> Sequence[float]:
        task, features = self.task, self.hypothesis.features
        if isinstance(task, KnownEnvironment) and task.values == "states":
            predicted = self.hypothesis.predict(task.every_row(self.hypothesis))
            return list(task.action_values(predicted)[percept])
        if isinstance(features, PerceptFeatures):
            indices, values = features.row(percept)
        else:
            rows = features.rows(task.as_items([percept]))
            indices, values = rows.indices.copy(), rows.values.copy()
        function, parameters, settings, _ = self.model
        function(parameters, settings, indices, values, len(indices), self.out)
        action_values: list[float] = self.out.tolist()
        return action_values[: len(task.actions)]
