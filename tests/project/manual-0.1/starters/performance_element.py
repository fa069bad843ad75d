"""A performance element does the task. For an environment, it need only value the actions."""

from collections.abc import Sequence
from typing import Any

from fourfold import Hypothesis
from fourfold_worlds import AgentProgram


class Starter(AgentProgram):
    """Takes the action with the highest value, but leans towards the one that it took last."""

    name = "starter"

    habit: float = 0.001
    """What is added to the value of repeating an action."""

    def consult(self, hypothesis: Hypothesis) -> None:
        self.hypothesis = hypothesis

    def decide(self, percept: Any, last_action: int) -> Sequence[float]:
        """A value for each action. The highest is taken, unless the problem generator asks to explore."""
        rows = self.hypothesis.features.rows(self.task.as_items([percept]))
        values = self.hypothesis.predict(rows)[0]
        return [value + self.habit * (action == last_action) for action, value in enumerate(values)]
