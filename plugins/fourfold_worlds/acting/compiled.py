"""The greedy program in an environment with known rules, compiled."""

import numpy as np

from fourfold import Exploration, Hypothesis, Ints, Items, Rows
from fourfold_worlds.acting.rollout import Engine, TableChooser, roll_out
from fourfold_worlds.dynamics import KnownEnvironment
from fourfold_worlds.generators.ucb import Tries
from fourfold_worlds.trace import NONE


class Compiled(Engine):
    """Every state is valued once a cycle, by any model. A state is its own row number."""

    roll_out = staticmethod(roll_out)

    def __init__(self, task: KnownEnvironment) -> None:
        task.check()
        self.task, self.world, self.percepts = task, task.table_world(), np.arange(len(task.dynamics.chance))
        self.values, self.upper_bounds = np.zeros(task.dynamics.chance.shape[:2]), np.zeros(len(task.actions))
        self.best = np.empty(len(self.percepts), np.int64)
        self.features: object = None  # those that `rows` came from

    def open(self, hypothesis: Hypothesis, rule: Exploration, tries: Tries, stream: Ints) -> TableChooser:
        """Get ready for a cycle."""
        if hypothesis.features is not self.features:
            self.features, self.rows = hypothesis.features, self.task.every_row(hypothesis)
        self.values[:] = self.task.action_values(hypothesis.predict(self.rows))
        self.best.fill(NONE)
        amounts = float(rule.epsilon), float(rule.temperature), float(rule.bonus)  # ints would compile anew
        counts = tries.counts if rule.bonus else self.values  # with no bonus, they are never used
        return TableChooser(self.values, self.best, counts, self.upper_bounds, stream, *amounts)

    def resume(self, under_way: bool) -> int:
        """The row of the percept that the agent has now."""
        return int(self.world.state[0])

    def close(self) -> dict[str, Items | Rows]:
        """The trace's fields that have an entry for each percept."""
        return {"percepts": self.percepts, "rows": self.rows}
