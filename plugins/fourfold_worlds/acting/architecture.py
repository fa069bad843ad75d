"""Agent = architecture + program. The architecture passes percepts in and actions out, cycle after cycle."""

import math
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from fourfold import Exploration, Hypothesis, InputError, Problems, State
from fourfold_worlds.acting.compiled import Compiled
from fourfold_worlds.acting.plain import Continuous, Plain, Program
from fourfold_worlds.acting.rollout import Chooser, Log, Plan, Progress
from fourfold_worlds.generators.ucb import Bonus, Tries
from fourfold_worlds.trace import NONE, Step, Steps

LOG_LENGTH = 2**15  # steps logged by one call of the rollout


@dataclass
class Unfinished:
    """An episode that goes on in the next cycle. Its seed, start and actions are enough to play it again."""

    seed: int = 0
    start: int = NONE
    actions: list[Any] = field(default_factory=list)
    next_action: Any = NONE  # NONE if there is no such episode
    explored: bool = False
    earned: float = 0.0


class Architecture:
    """Turns problems into steps. An episode can stop at the end of a cycle, be saved, and go on."""

    def __init__(self, program: Program, compiled: Compiled | None = None) -> None:
        self.task, self.compiled = program.task, compiled
        self.plain = Continuous(program) if self.task.is_continuous else Plain(program)
        self.engine: Plain | Compiled | None = None  # the one whose world is up to date
        self.log: Log = Step._make(np.empty(LOG_LENGTH, kind) for kind in Step.__annotations__.values())
        self.stream, self.unfinished = np.zeros(1, np.int64), Unfinished()
        self.tries = Tries(self.task)  # for a generator that asks for a bonus, and keeps no counts

    def run(self, problems: Problems, hypothesis: Hypothesis) -> Steps:
        """An unfinished episode goes on, and takes the place of the first problem."""
        rule, plan = problems.explore, self._plan(problems)
        is_standard = type(rule).choose is Exploration.choose and type(rule).tried is Exploration.tried
        engine = self.compiled if self.compiled and is_standard else self.plain
        agent = engine.open(hypothesis, rule, self._tries_for(rule, hypothesis), self.stream)
        if engine is not self.engine:
            self._catch_up(engine)
        history, age = self.unfinished.actions, len(self.unfinished.actions)
        log, progress = self._act(engine, agent, plan, problems.steps or math.inf)
        self.unfinished = self._left_over(plan, log, progress)
        begun = progress.episode + (progress.action != NONE)
        return Steps(
            episodes=progress.episode,
            steps=len(log.row),
            seeds=plan.seeds[:begun],
            starts=plan.starts[:begun],
            returns=plan.returns[: progress.episode],
            history=history,
            age=age,
            **engine.close(),
            **log._asdict(),
        )

    def _tries_for(self, rule: Exploration, hypothesis: Hypothesis) -> Tries:
        if isinstance(rule, Bonus) and self.tries.counts.size:  # 0.1.0 saved the generator's counts here
            rule.tries.counts, self.tries = self.tries.counts, Tries(self.task)
        tries = rule.tries if isinstance(rule, Bonus) else self.tries
        if rule.bonus:
            tries.prepare(hypothesis.features)
        return tries

    def _plan(self, problems: Problems) -> Plan:
        seeds, starts = np.array(problems.seeds, np.int64), np.empty(len(problems), np.int64)
        starts.fill(NONE)
        if problems.starts is not None:
            self.task.check_starts(problems.starts)  # a measure's problems have not been checked
            starts[:] = problems.starts
        if self.unfinished.next_action != NONE:
            seeds[0], starts[0] = self.unfinished.seed, self.unfinished.start
        random_first = bool(problems.explore.random_first)
        return Plan(seeds, starts, self.task.limit, random_first, self.stream, np.empty(len(seeds)))

    def _act(self, engine: Plain | Compiled, agent: Chooser, plan: Plan, left: float) -> tuple[Log, Progress]:
        """Roll out, a log at a time, until the episodes end or no steps are left."""
        now, parts = self.unfinished, []
        row = engine.resume(under_way=now.next_action != NONE)
        action = NONE if now.next_action == NONE else engine.number_of(now.next_action)
        progress = Progress(0, row, action, now.explored, len(now.actions), now.earned)
        while left and progress.episode < len(plan.seeds):
            most = int(min(left, LOG_LENGTH))
            steps, progress = engine.roll_out(engine.world, agent, plan, progress, self.log, most)
            parts.append([column[:steps].copy() for column in self.log])
            left -= steps
        columns: Log = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
        log: Log = Step._make(columns)
        log.last[-1] = True
        return engine.with_actions(log), progress

    def _left_over(self, plan: Plan, log: Log, progress: Progress) -> Unfinished:
        """The episode that the cycle stopped in."""
        if progress.action == NONE:
            return Unfinished()
        actions = [] if progress.episode else self.unfinished.actions  # added to, since copying would be slow
        in_this_cycle = progress.age - len(actions)
        actions += log.action[-in_this_cycle:].tolist()
        seed, start = int(plan.seeds[progress.episode]), int(plan.starts[progress.episode])
        next_action = log.next_action[-1].tolist()
        return Unfinished(seed, start, actions, next_action, bool(progress.explored), progress.earned)

    def _catch_up(self, engine: Plain | Compiled) -> None:
        """Play any unfinished episode again, which restores the world and the program's memory alike."""
        self.engine, earned = engine, 0.0
        if self.unfinished.next_action != NONE:
            engine.world.begin(self.unfinished.seed, self.unfinished.start)
        for action in self.unfinished.actions:
            earned += engine.world.step(engine.number_of(action))[1]
        if earned != self.unfinished.earned:
            cause = f"{self.task} did not repeat an episode from its seed and actions, so it cannot resume"
            raise InputError(cause, "All its chance must come from the episode's seed.")

    def state(self) -> State:
        """Whatever a checkpoint must hold."""
        return {"episode": asdict(self.unfinished), "stream": self.stream.copy(), "tries": self.tries.counts}

    def restore(self, state: State) -> None:
        """Take up what `state` returned."""
        self.unfinished, self.stream = Unfinished(**state["episode"]), np.array(state["stream"], np.int64)
        self.tries, self.engine = Tries(self.task, state["tries"]), None
