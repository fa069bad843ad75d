"""The performance element: it acts in the world, and imagines the steps that it is asked to practise."""

from dataclasses import replace
from typing import Any

import numpy as np

from fourfold import Features, Ints, Problems, Rows
from fourfold_worlds.acting.greedy import Greedy
from fourfold_worlds.dyna.model import Outcomes, ValuesAndModel
from fourfold_worlds.trace import NONE, Steps


class Practice(Problems):
    """Real episodes, and also some steps to imagine."""

    states: Ints
    actions: Ints  # one for each of those states


class PlannedSteps(Steps):
    """Real steps, and imagined ones beside them. Only the real ones count as experience."""

    imagined: Outcomes

    @property
    def real(self) -> Outcomes:
        """The real steps, in the same form."""
        return Outcomes(
            self.percepts[self.row], self.action, self.reward, self.percepts[self.next_row], self.ended
        )

    def together(self, features: Features) -> Steps:
        """The real steps and then the imagined ones, for a critic. Each imagined one stands alone."""
        state, action, reward, next_state, ended = self.imagined
        percepts, count = np.concatenate((state, next_state)), len(state)
        row, yes = len(self.percepts) + np.arange(count), np.ones(count, np.bool_)
        more = {
            "percepts": percepts, "row": row, "action": action, "explored": ~yes, "reward": reward,
            "next_row": row + count, "next_action": np.full(count, NONE), "ended": ended, "last": yes,
        }  # fmt: skip
        joined: dict[str, Any] = {
            name: np.concatenate((vars(self)[name], values)) for name, values in more.items()
        }
        return replace(self, rows=Rows.join([self.rows, features.checked_rows(percepts)]), **joined)


class Planner(Greedy):
    """Takes the action with the highest value, and asks the model what the steps to practise would do."""

    def perform(self, problems: Problems, hypothesis: ValuesAndModel) -> PlannedSteps:  # type: ignore[override]
        real, none = super().perform(problems, hypothesis), np.zeros(0, np.int64)
        states, actions = (
            (problems.states, problems.actions) if isinstance(problems, Practice) else (none, none)
        )
        return PlannedSteps(**vars(real), imagined=hypothesis.model.imagine(states, actions))
