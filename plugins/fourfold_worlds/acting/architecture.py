"""Agent = architecture + program. The architecture passes percepts in and actions out, cycle after cycle."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from fourfold import Floats, Hypothesis, Indices, InputError, Ints, Items, Problems, Rows, State
from fourfold.kernels import runner
from fourfold_worlds.acting.program import AgentProgram
from fourfold_worlds.acting.rollout import Cursor, Log, Plan, Rule, TableWorld, World, empty_log, roll_out
from fourfold_worlds.dynamics import KnownEnvironment
from fourfold_worlds.environment import Environment
from fourfold_worlds.trace import NONE, Step, Steps

LOG_ROOM = 2**15  # steps logged by one call of the rollout


@dataclass
class Unfinished:
    """An episode that goes on in the next cycle. Its seed, start and actions are enough to play it again."""

    seed: int = 0
    start: int = NONE
    actions: list[int] = field(default_factory=list)
    next_action: int = NONE  # NONE if there is no such episode
    explored: bool = False
    earned: float = 0.0


class Architecture(ABC):
    """Turns problems into steps. An episode can stop at the end of a cycle, be saved, and go on."""

    roll_out = staticmethod(roll_out)

    def __init__(self, task: Environment) -> None:
        self.task, self.log = task, empty_log(LOG_ROOM)
        self.allowed_starts = {NONE, *task.starts}
        self.stream, self.scratch = np.zeros(1, np.int64), np.empty(len(task.actions))
        self.counts: Floats = np.zeros((0, 0))  # of each action's tries, kept only for a bonus
        self.unfinished = Unfinished()
        self.behind = False  # whether the world has yet to catch up with a restored episode

    @abstractmethod
    def open(self, hypothesis: Hypothesis, counting: bool) -> World:
        """The world, ready for a cycle."""

    @abstractmethod
    def latest_row(self) -> int:
        """The row of the percept that the agent has now."""

    @abstractmethod
    def close(self) -> tuple[Items, Rows]:
        """The percepts that the cycle's rows stand for, and their features."""

    def run(self, problems: Problems, hypothesis: Hypothesis) -> Steps:
        """An unfinished episode goes on, and takes the place of the first problem."""
        if self.behind:
            self._catch_up(self.open(hypothesis, counting=False))
        world, plan = self.open(hypothesis, counting=problems.explore.bonus > 0), self._plan(problems)
        history, age = self.unfinished.actions, len(self.unfinished.actions)
        log, cursor = self._act(world, plan, problems)
        self.unfinished = self._left_over(plan, log, cursor)
        begun = cursor.episode if cursor.action == NONE else cursor.episode + 1
        percepts, rows = self.close()
        return Steps(
            episodes=cursor.episode,
            steps=len(log.row),
            percepts=percepts,
            rows=rows,
            seeds=plan.seeds[:begun],
            starts=plan.starts[:begun],
            returns=plan.returns[: cursor.episode],
            history=history,
            age=age,
            **log._asdict(),
        )

    def _plan(self, problems: Problems) -> Plan:
        seeds, starts = np.array(problems.seeds, np.int64), np.empty(len(problems), np.int64)
        starts[:] = NONE if problems.starts is None else self._checked_starts(problems)
        if self.unfinished.next_action != NONE:
            seeds[0], starts[0] = self.unfinished.seed, self.unfinished.start
        return Plan(seeds, starts, self.task.limit, np.empty(len(seeds)))

    def _checked_starts(self, problems: Problems) -> Ints:
        """Kernels do not check bounds, so a start must be one that the task has."""
        starts = np.asarray(problems.starts, np.int64)
        if starts.shape != (len(problems),) or not self.allowed_starts.issuperset(starts.tolist()):
            raise ValueError("the problems must have one of the task's `starts` for each seed")
        return starts

    def _act(self, world: World, plan: Plan, problems: Problems) -> tuple[Log, Cursor]:
        """Roll out, a log at a time, until the episodes or the steps run out."""
        now, rule = self.unfinished, Rule.of(problems.explore, self.stream, self.scratch)
        cursor = Cursor(0, self.latest_row(), now.next_action, now.explored, len(now.actions), now.earned)
        parts, left = [], problems.steps or math.inf
        while left and cursor.episode < len(plan.seeds):
            steps, cursor = self.roll_out(world, plan, rule, cursor, self.log, int(min(left, LOG_ROOM)))
            parts.append([column[:steps].copy() for column in self.log])
            left -= steps
        columns = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
        log: Log = Step._make(columns)
        log.last[-1] = True
        return log, cursor

    def _left_over(self, plan: Plan, log: Log, cursor: Cursor) -> Unfinished:
        """The episode that the cycle stopped in."""
        if cursor.action == NONE:
            return Unfinished()
        actions = [] if cursor.episode else self.unfinished.actions  # added to, since copying would be slow
        in_this_cycle = cursor.age - len(actions)
        actions += log.action[-in_this_cycle:].tolist()
        seed, start = int(plan.seeds[cursor.episode]), int(plan.starts[cursor.episode])
        return Unfinished(seed, start, actions, cursor.action, bool(cursor.explored), cursor.earned)

    def _catch_up(self, world: World) -> None:
        """Play the unfinished episode again, which restores the world and the program's memory alike."""
        world.begin(self.unfinished.seed, self.unfinished.start)
        earned = 0.0
        for action in self.unfinished.actions:
            earned += world.step(action)[1]
        if earned != self.unfinished.earned:
            raise InputError(
                f"{self.task} did not repeat an episode from its seed and actions, so it cannot resume",
                "All its chance must come from the episode's seed.",
            )
        self.behind = False

    def state(self) -> State:
        """Whatever a checkpoint must hold."""
        return {"episode": asdict(self.unfinished), "stream": self.stream.copy(), "tries": self.counts}

    def restore(self, state: State) -> None:
        """Take up what `state` returned."""
        self.unfinished, self.stream = Unfinished(**state["episode"]), np.array(state["stream"], np.int64)
        self.counts = np.array(state["tries"], np.float64)
        self.behind = self.unfinished.next_action != NONE


class Plain(Architecture):
    """Any program in any environment, in plain Python. It is its own `World`, with a row for each percept."""

    roll_out = staticmethod(runner(roll_out, object))

    def __init__(self, program: AgentProgram) -> None:
        super().__init__(program.task)
        self.program, self.environment = program, program.task.instance()
        self.percepts: list[Any] = []
        self.action_values: list[Sequence[float]] = []

    def open(self, hypothesis: Hypothesis, counting: bool) -> World:
        self.program.consult(hypothesis)
        self.features = hypothesis.features
        del self.percepts[:-1], self.action_values[:-1]  # the latest percept becomes row 0
        if counting and not self.counts.size:
            self.counts = np.zeros((self.features.width, len(self.task.actions)))
        return self

    def latest_row(self) -> int:
        return len(self.percepts) - 1

    def close(self) -> tuple[Items, Rows]:
        percepts = self.environment.as_items(self.percepts)
        return percepts, self.features.rows(percepts)

    def begin(self, seed: int, start: int) -> int:
        return self._perceive(self.environment.begin(seed, start), NONE)

    def step(self, action: int) -> tuple[int, float, bool, bool]:
        percept, reward, ended, cut_off = self.environment.step(action)
        if not math.isfinite(reward):
            raise ValueError(f"{self.environment} gave the reward {reward}")
        return self._perceive(percept, action), float(reward), bool(ended), bool(cut_off)

    def _perceive(self, percept: Any, action: int) -> int:
        # An environment may go on changing the list or array that it gave.
        self.percepts.append(percept.copy() if isinstance(percept, (np.ndarray, list, dict)) else percept)
        self.action_values.append(self.program.decide(percept, action))
        return len(self.percepts) - 1

    def tries(self, row: int, out: Floats) -> None:
        """The mean count over the percept's features, so that like percepts share their counts."""
        counts = self.counts[self._active_features(row)]
        out[:] = counts.sum(axis=0) / max(len(counts), 1)

    def tally(self, row: int, action: int) -> None:
        self.counts[self._active_features(row), action] += 1

    def _active_features(self, row: int) -> Indices:
        rows = self.features.rows(self.environment.as_items([self.percepts[row]]))
        return rows.indices[np.flatnonzero(rows.values)]


class Compiled(Architecture):
    """The greedy program in a known environment. Every state is valued once a cycle, by any model."""

    task: KnownEnvironment

    def __init__(self, task: KnownEnvironment) -> None:
        super().__init__(task)
        task.check()
        self.world, self.percepts = TableWorld.of(task.dynamics), np.arange(len(task.dynamics.chance))
        self.features: object = None  # those that `rows` came from

    def open(self, hypothesis: Hypothesis, counting: bool) -> World:
        if hypothesis.features is not self.features:
            self.features, self.rows = hypothesis.features, self.task.every_row(hypothesis)
        self.world.action_values[:] = self.task.action_values(hypothesis.predict(self.rows))
        if counting and self.counts.shape != self.world.action_values.shape:
            self.counts = np.zeros(self.world.action_values.shape)
        if self.world.counts is not self.counts:
            self.world = self.world._replace(counts=self.counts)
        return self.world

    def latest_row(self) -> int:
        return int(self.world.state[0])

    def close(self) -> tuple[Items, Rows]:
        return self.percepts, self.rows
