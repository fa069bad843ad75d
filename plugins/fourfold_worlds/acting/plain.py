"""Any agent program in any environment, with any rule of exploration, in plain Python."""

import math
from collections.abc import Sequence
from typing import Any, Protocol, Self

import numpy as np

from fourfold import Bools, Exploration, Floats, Hypothesis, InputError, Ints
from fourfold.kernels import runner
from fourfold_worlds.acting.rollout import Engine, Log, choose_quickly, roll_out
from fourfold_worlds.environment import Environment
from fourfold_worlds.generators.ucb import Tries, add_bonus
from fourfold_worlds.trace import NONE


class Program(Protocol):
    """What the architecture needs of an `AgentProgram`."""

    task: Environment
    rng: np.random.Generator
    reason: str

    def consult(self, hypothesis: Hypothesis) -> None: ...

    def checked_decision(self, percept: Any, last_action: Any) -> Any: ...


class Plain(Engine):
    """It is both the rollout's `World` and its `Chooser`. Each percept gets a new row."""

    roll_out = staticmethod(runner(roll_out, object))

    def __init__(self, program: Program) -> None:
        self.program, self.environment, self.world = program, program.task.instance(), self
        self.percepts: list[Any] = []
        self.reasons: list[str] = []
        self.masks: list[Bools] = []
        self.has_masks = program.task.has_masks
        self.values: Sequence[float] = ()  # the program's, for the latest percept

    def open(self, hypothesis: Hypothesis, rule: Exploration, tries: Tries, stream: Ints) -> Self:
        """Get ready for a cycle."""
        self.program.consult(hypothesis)
        self.features, self.rule, self.tries, self.stream = hypothesis.features, rule, tries, stream
        self.rule_chooses = "choose" in rule.terms()
        self.epsilon, self.temperature = float(rule.epsilon), float(rule.temperature)  # as kernels take them
        return self

    def resume(self, under_way: bool) -> int:
        """Forget the percepts, but for the latest of an episode that is under way. It becomes row 0."""
        for column in self.percepts, self.reasons, self.masks:
            del column[: max(0, len(column) - under_way)]
        return 0

    def close(self) -> dict[str, Any]:
        """The trace's fields that have an entry for each percept."""
        percepts = self.environment.as_items(self.percepts)
        rows = self.features.checked_rows(percepts)
        allowed = np.array(self.masks) if self.has_masks else None
        return {"percepts": percepts, "rows": rows, "reasons": tuple(self.reasons), "allowed": allowed}

    def begin(self, seed: int, start: int) -> int:
        return self._perceive(self.environment.checked_begin(seed, start), NONE, False)

    def step(self, action: Any) -> tuple[int, float, bool, bool]:
        percept, reward, ended, cut_off = self.environment.checked_step(action)
        return self._perceive(percept, action, ended), float(reward), bool(ended), bool(cut_off)

    def _perceive(self, percept: Any, action: Any, ended: bool) -> int:
        # An environment may go on changing the list or array that it gave.
        self.percepts.append(percept.copy() if isinstance(percept, (np.ndarray, list, dict)) else percept)
        self.values = self.program.checked_decision(percept, action)
        self.reasons.append(self.program.reason)
        if self.has_masks:
            self.masks.append(self.environment.checked_mask(ended))
        return len(self.percepts) - 1

    def choose(self, row: int, at_random: bool) -> tuple[int, bool]:
        rule, epsilon = self.rule, 1.0 if at_random else self.epsilon
        values = np.array(self.values, np.float64)
        if not (rule.bonus or self.rule_chooses or self.has_masks):
            return choose_quickly(values, epsilon, self.temperature, self.stream)
        allowed = self.masks[row] if self.has_masks else np.ones(len(values), np.bool_)
        values = np.where(allowed, values, -np.inf)
        scores = values.copy()
        if rule.bonus:
            add_bonus(values, self.tries.at(self.percepts[row]), rule.bonus, scores)
        if self.rule_chooses and not at_random:
            action = rule.checked_choice(scores, self.percepts[row], self.program.rng)
        else:
            choices = allowed.nonzero()[0]
            action = int(choices[choose_quickly(scores[choices], epsilon, self.temperature, self.stream)[0]])
        return action, values[action] < values.max()

    def tried(self, row: int, action: int) -> None:
        if self.rule.bonus:
            self.tries.add(self.percepts[row], action)
        self.rule.tried(self.percepts[row], action)


class Continuous(Plain):
    """For continuous actions. The rollout knows an action by its place in a list, as it does a percept."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.actions: list[Floats] = []

    def open(self, hypothesis: Hypothesis, rule: Exploration, tries: Tries, stream: Ints) -> Self:
        if terms := [term for term in rule.terms() if term != "choose"]:
            cause = f"the problem generator explores with '{terms[0]}', but the task's actions are continuous"
            raise InputError(cause, "Learn a policy: start from the scenario 'gymnasium'.")
        self.actions.clear()
        return super().open(hypothesis, rule, tries, stream)

    def number_of(self, action: Any) -> int:
        self.actions.append(np.array(action, np.float64))
        return len(self.actions) - 1

    def with_actions(self, log: Log) -> Log:
        none = np.zeros(len(self.environment.actions))  # last, so that it is found by NONE
        actions = np.array([*self.actions, none])
        return log._replace(action=actions[log.action], next_action=actions[log.next_action])

    def step(self, action: int) -> tuple[int, float, bool, bool]:
        return super().step(self.actions[action])

    def choose(self, row: int, at_random: bool) -> tuple[int, bool]:
        action: Any = self.values
        if self.rule_chooses:
            action = self.rule.choose(np.array(action, np.float64), self.percepts[row], self.program.rng)
        number = self.number_of(action)
        action = self.actions[number]
        if action.shape != (len(self.values),) or not all(map(math.isfinite, action.tolist())):
            source = f"{type(self.rule).__name__}.choose" if self.rule_chooses else "`decide`"
            raise ValueError(f"{source} gave {action}, not a finite number for each of the task's `actions`")
        return number, self.rule_chooses

    def tried(self, row: int, action: int) -> None:
        self.rule.tried(self.percepts[row], self.actions[action])
