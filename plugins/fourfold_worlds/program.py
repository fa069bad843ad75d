"""Agent = architecture + program. This is the architecture: it runs any program in any environment."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from fourfold import Floats, Hypothesis, InputError, Ints, PerformanceElement, Problems, Source, State
from fourfold_worlds.environment import Environment
from fourfold_worlds.trace import NONE, Steps

if TYPE_CHECKING:
    from fourfold_worlds.rollout import Log, World
    from fourfold_worlds.stages import PlainStage, TableStage

LOG_ROOM = 2**15  # steps logged by one call of the rollout
USUAL_LENGTH = 64  # of an episode: a guess, to size the log


@dataclass
class Unfinished:
    """An episode that goes on in the next cycle. Its seed, start and actions are enough to play it again."""

    seed: int = 0
    start: int = NONE
    actions: list[int] = field(default_factory=list)
    next_action: int = NONE  # NONE if there is no such episode
    explored: bool = False
    earned: float = 0.0


class AgentProgram(PerformanceElement, base=True):
    """A performance element for environments. A subclass defines `decide`."""

    diagram: ClassVar[Sequence[Sequence[str]]] = ()  # each stage of its reasoning, with what that draws on

    @abstractmethod
    def decide(self, percept: Any, last_action: int) -> Sequence[float]:
        """A value for each action: the highest is taken, unless the agent explores, and ties go by chance.

        `last_action` is the one that was really taken, or NONE when an episode begins.
        """

    def consult(self, hypothesis: Hypothesis) -> None:
        """Take what `decide` needs from the hypothesis, which may have changed since the last call."""

    def setup(self, task: Environment) -> None:
        self.task = task
        self.stage = self.make_stage()
        self.unfinished, self.stream = Unfinished(), np.zeros(1, np.int64)
        self.behind = False  # whether the stage has yet to catch up with a restored episode

    def make_stage(self) -> "PlainStage | TableStage":
        from fourfold_worlds.stages import PlainStage

        return PlainStage(self.task, self.decide)

    def perform(self, problems: Problems, hypothesis: Hypothesis) -> Steps:
        """An unfinished episode goes on, and takes the place of the first problem."""
        self.consult(hypothesis)
        world = self.stage.open(hypothesis, counting=problems.explore.bonus > 0)
        if self.behind:
            self._catch_up(world)
            world = self.stage.open(hypothesis, counting=False)
        seeds, starts, earlier = np.array(problems.seeds, np.int64), self._starts(problems), self.unfinished
        if earlier.next_action != NONE:
            seeds[0], starts[0] = earlier.seed, earlier.start
        age = len(earlier.actions)
        log, returns = self._act(world, problems, seeds, starts)
        begun = len(returns) + (self.unfinished.next_action != NONE)
        percepts, rows = self.stage.close()
        return Steps(
            episodes=len(returns), steps=len(log.row), percepts=percepts, rows=rows, **log._asdict(),
            seeds=seeds[:begun], starts=starts[:begun], returns=returns, history=earlier.actions, age=age,
        )  # fmt: skip

    def _starts(self, problems: Problems) -> Ints:
        if problems.starts is None:
            return np.full(len(problems), NONE)
        starts = np.array(problems.starts, np.int64)
        if starts.shape != (len(problems),) or not np.isin(starts, [NONE, *self.task.starts]).all():
            raise ValueError("the problems must have one of the task's `starts` for each seed")
        return starts

    def _act(self, world: "World", problems: Problems, seeds: Ints, starts: Ints) -> tuple["Log", Floats]:
        """Roll out, a log at a time, until the episodes or the steps run out."""
        from fourfold_worlds.rollout import Log

        explore, now = problems.explore, self.unfinished
        rule = float(explore.epsilon), float(explore.temperature), float(explore.bonus), explore.random_first
        cursor = self.stage.latest_row(), now.next_action, now.explored, len(now.actions), now.earned
        scratch, returns, parts = np.empty(len(self.task.actions)), np.empty(len(seeds)), []
        done, left = 0, problems.steps or np.inf
        while done < len(seeds) and left:
            log = Log.empty(int(min(left, LOG_ROOM, problems.steps or USUAL_LENGTH * len(seeds))))
            steps, episodes, cursor = self.stage.roll_out(
                world, seeds[done:], starts[done:], rule, self.task.limit, cursor, self.stream, scratch, log,
                returns[done:],
            )  # fmt: skip
            parts.append([column[:steps] for column in log])
            done, left = done + episodes, left - steps
        log = Log(*(parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))))
        log.last[-1] = True

        _, action, explored, age, earned = cursor
        if action == NONE:
            self.unfinished = Unfinished()
        else:
            actions = [] if done else now.actions
            actions += log.action[len(actions) - age :].tolist()
            self.unfinished = Unfinished(
                int(seeds[done]), int(starts[done]), actions, action, bool(explored), earned
            )
        return log, returns[:done]

    def _catch_up(self, world: "World") -> None:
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
        return {"episode": asdict(self.unfinished), "stream": self.stream.copy(), "tries": self.stage.counts}

    def restore(self, state: State) -> None:
        self.unfinished, self.stream = Unfinished(**state["episode"]), np.array(state["stream"], np.int64)
        self.stage.counts = np.array(state["tries"], np.float64)
        self.behind = self.unfinished.next_action != NONE

    def answer(self, source: Source, hypothesis: Hypothesis) -> Iterator[str]:
        """An action for the percept on each line. A program that remembers takes them as one episode."""
        self.consult(hypothesis)
        action = NONE
        for number, line in source.lines():
            if not line.strip(",;\t"):  # a spreadsheet's empty row
                continue
            try:
                percept = self.task.parse(line)
            except InputError as error:
                raise InputError(error.cause, error.remedy, file=source, line=number) from None
            action = int(np.argmax(self.decide(percept, action)))
            yield self.task.actions[action]
