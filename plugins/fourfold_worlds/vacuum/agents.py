"""The agent programs, from the simplest up. Each turns a percept into an action."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import Annotated

from pydantic import Field

from fourfold import Hypothesis, NonNegative, Probability, derived
from fourfold_worlds.acting.program import AgentProgram
from fourfold_worlds.vacuum.memory import Memory
from fourfold_worlds.vacuum.percepts import FLOORS, NUMBERS, PERCEPTS, Floor, Percept
from fourfold_worlds.vacuum.rules import REMEMBERED, SENSED, Rule, match, read_rules, remembered, sensed
from fourfold_worlds.vacuum.world import ACTIONS, Vacuum

Rules = Annotated[list[str], Field(min_length=1, max_length=1000)]
NOW = "What the world is like now"
MODELLED = (NOW, "State", "How the world evolves", "What my actions do")
FORESEEN = ("What it will be like if I do action A", "What my actions do")
DECIDED = "What action I should do now"


class VacuumProgram(AgentProgram, base=True):
    """An agent program for the vacuum world. A subclass defines `program`."""

    task: Vacuum = derived()

    def setup(self, task: Vacuum) -> None:  # type: ignore[override]
        super().setup(task)
        self.memory = Memory()

    @abstractmethod
    def program(self, percept: Percept, last_action: int) -> Collection[str]:
        """The action to take, or several to choose from by chance."""

    def decide(self, percept: int, last_action: int) -> Sequence[float]:
        chosen = self.program(PERCEPTS[percept], last_action)
        return [action in chosen for action in ACTIONS]


class RuleFollower(VacuumProgram, base=True):
    """An agent program with condition-action rules."""

    rules: Rules

    def follow(self, parsed: list[Rule], facts: set[str]) -> set[str]:
        """The actions of the first rule whose conditions are among the facts."""
        fired, actions = match(parsed, facts)
        self.reason = "and no rule fired" if fired is None else f"and the rule “{self.rules[fired]}” fired"
        return actions


class Reflex(RuleFollower):
    """A simple reflex agent: it follows the first rule that the present percept matches."""

    diagram = ((NOW,), (DECIDED, "Condition-action rules"))

    rules: Rules = ["if dirty then suck", "if open X then X"]  # noqa: RUF012 (each instance gets a copy)
    """Rules about dirty, clean, tile, wood, carpet, and `open up` or `wall X`, where X is any direction."""

    def validate(self) -> None:
        self.parsed = read_rules(self.rules, SENSED)

    # --8<-- [start:reflex]
    def program(self, percept: Percept, last_action: int) -> Collection[str]:
        return self.follow(self.parsed, sensed(percept))
        # --8<-- [end:reflex]


class ModelBased(RuleFollower):
    """A model-based reflex agent: it keeps track of where it has been, and its rules can ask about that."""

    diagram = (MODELLED, (DECIDED, "Condition-action rules"))

    rules: Rules = ["if dirty then suck", "if unvisited X then X", "if stalest X then X"]  # noqa: RUF012
    """Rules as for `reflex`, which may also ask if a neighbour is `visited`, `unvisited` or the `stalest`."""

    def validate(self) -> None:
        self.parsed = read_rules(self.rules, SENSED | REMEMBERED)

    # --8<-- [start:model]
    def program(self, percept: Percept, last_action: int) -> Collection[str]:
        self.memory.update(percept, last_action)
        return self.follow(self.parsed, sensed(percept) | remembered(self.memory))
        # --8<-- [end:model]


class GoalBased(VacuumProgram):
    """A goal-based agent: to have every square clean, it searches for a path to the nearest unvisited one."""

    diagram = (MODELLED, FORESEEN, (DECIDED, "Goal: every square is clean"))

    # --8<-- [start:goal]
    def program(self, percept: Percept, last_action: int) -> Collection[str]:
        self.memory.update(percept, last_action)
        if percept.dirty:
            self.reason = "and the goal needs this square clean"
            return {"suck"}
        for _, distance, first_move in self.memory.unvisited():  # the nearest comes first
            self.reason = f"and planned a path of length {distance} to the nearest unvisited square"
            return {ACTIONS[first_move]}
        self.reason = "and the goal is reached"
        return {"wait"}
        # --8<-- [end:goal]


class Maximiser(VacuumProgram, base=True):
    """Heads for the square whose likely dirt is worth most, less the cost of the path to it."""

    diagram = (MODELLED, FORESEEN, ("How happy I will be in such a state", "Utility"), (DECIDED,))

    curiosity: NonNegative = 2.0
    """What seeing a new square is worth, for what may lie beyond it."""

    @abstractmethod
    def chances(self, hypothesis: Hypothesis) -> dict[Floor, float]:
        """The chance of dirt on each floor."""

    def consult(self, hypothesis: Hypothesis) -> None:
        gain = max(0.0, self.task.dirt_reward - self.task.move_cost)  # sucking is an action too
        self.worth: dict[str, float] = {
            floor: chance * gain + self.curiosity for floor, chance in self.chances(hypothesis).items()
        }

    # --8<-- [start:utility]
    def program(self, percept: Percept, last_action: int) -> Collection[str]:
        self.memory.update(percept, last_action)
        if percept.dirty and self.task.dirt_reward > self.task.move_cost:
            self.reason = "and cleaning earns more than it costs"
            return {"suck"}
        best_utility, best_action, most = 0.0, "wait", max(self.worth.values())
        for place, distance, first_move in self.memory.unvisited():
            cost = distance * self.task.move_cost
            if most - cost <= best_utility:  # nothing further off can do better
                break
            if (utility := self.worth[self.memory.floors[place]] - cost) > best_utility:
                best_utility, best_action = utility, ACTIONS[first_move]
        self.reason = f"and the best plan's utility (expected reward less cost) is {best_utility:.3g}"
        return {best_action}
        # --8<-- [end:utility]


class UtilityBased(Maximiser):
    """A utility-based agent: it weighs each square's chance of dirt against the cost of getting there."""

    beliefs: dict[Floor, Probability] = {"tile": 0.05, "wood": 0.05, "carpet": 0.8}  # noqa: RUF012
    """The chance of dirt on each floor, as its designer believes; 0 for a floor that is left out."""

    def chances(self, hypothesis: Hypothesis) -> dict[Floor, float]:
        return {floor: self.beliefs.get(floor, 0.0) for floor in FLOORS}


class LearnedUtility(Maximiser):
    """The utility-based agent, with the hypothesis in place of its designer's beliefs about dirt."""

    # --8<-- [start:learned]
    def chances(self, hypothesis: Hypothesis) -> dict[Floor, float]:
        examples = self.task.as_items([NUMBERS[Percept(False, floor, (floor,) * 4)] for floor in FLOORS])
        learned = hypothesis.predict(hypothesis.features.checked_rows(examples))[:, 0].clip(0, 1)
        return dict(zip(FLOORS, learned.tolist(), strict=True))
        # --8<-- [end:learned]
