"""Any agent program in any environment, with any rule of exploration, in plain Python."""

from collections.abc import Sequence
from typing import Any, Protocol, Self

import numpy as np

from fourfold import Exploration, Hypothesis, Ints
from fourfold.kernels import choose, runner
from fourfold_worlds.acting.rollout import roll_out
from fourfold_worlds.environment import Environment
from fourfold_worlds.generators.ucb import Tries, add_bonus
from fourfold_worlds.trace import NONE


class Program(Protocol):
    """What the architecture needs of an `AgentProgram`."""

    task: Environment
    rng: np.random.Generator
    reason: str

    def consult(self, hypothesis: Hypothesis) -> None: ...

    def checked_decision(self, percept: Any, last_action: int) -> Any: ...


class Plain:
    """It is both the rollout's `World` and its `Chooser`. Each percept gets a new row."""

    roll_out = staticmethod(runner(roll_out, object))

    def __init__(self, program: Program) -> None:
        self.program, self.environment, self.world = program, program.task.instance(), self
        self.percepts: list[Any] = []
        self.reasons: list[str] = []
        self.values: Sequence[float] = ()  # the program's, for the latest percept

    def open(self, hypothesis: Hypothesis, rule: Exploration, tries: Tries, stream: Ints) -> Self:
        """Get ready for a cycle."""
        self.program.consult(hypothesis)
        self.features, self.rule, self.tries, self.stream = hypothesis.features, rule, tries, stream
        self.rule_chooses = "choose" in rule.terms()
        return self

    def resume(self, under_way: bool) -> int:
        """Forget the percepts, but for the latest of an episode that is under way. It becomes row 0."""
        for column in self.percepts, self.reasons:
            del column[: len(column) - under_way]
        return 0

    def close(self) -> dict[str, Any]:
        """The trace's fields that have an entry for each percept."""
        percepts = self.environment.as_items(self.percepts)
        rows = self.features.checked_rows(percepts)
        return {"percepts": percepts, "rows": rows, "reasons": tuple(self.reasons)}

    def begin(self, seed: int, start: int) -> int:
        return self._perceive(self.environment.checked_begin(seed, start), NONE)

    def step(self, action: int) -> tuple[int, float, bool, bool]:
        percept, reward, ended, cut_off = self.environment.checked_step(action)
        return self._perceive(percept, action), float(reward), bool(ended), bool(cut_off)

    def _perceive(self, percept: Any, action: int) -> int:
        # An environment may go on changing the list or array that it gave.
        self.percepts.append(percept.copy() if isinstance(percept, (np.ndarray, list, dict)) else percept)
        self.values = self.program.checked_decision(percept, action)
        self.reasons.append(self.program.reason)
        return len(self.percepts) - 1

    def choose(self, row: int, at_random: bool) -> tuple[int, bool]:
        rule, values = self.rule, self.values
        scores: Any = values
        if rule.bonus:
            scores = np.empty(len(values))
            add_bonus(np.asarray(values), self.tries.at(self.percepts[row]), rule.bonus, scores)
        if self.rule_chooses and not at_random:
            action = rule.checked_choice(np.array(scores, float), self.percepts[row], self.program.rng)
        else:
            epsilon = 1.0 if at_random else rule.epsilon
            action, explored = choose(scores, len(values), epsilon, rule.temperature, self.stream)
            if scores is values:
                return action, explored
        return action, values[action] < max(values)

    def tried(self, row: int, action: int) -> None:
        if self.rule.bonus:
            self.tries.add(self.percepts[row], action)
        self.rule.tried(self.percepts[row], action)
