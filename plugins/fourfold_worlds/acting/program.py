"""Agent = architecture + program. The program turns a percept into an action."""

import math
import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from fourfold import Hypothesis, InputError, PerformanceElement, Problems, Source, State
from fourfold_worlds.environment import Environment
from fourfold_worlds.trace import NONE, Steps

if TYPE_CHECKING:
    from fourfold_worlds.acting.architecture import Architecture


class AgentProgram(PerformanceElement, base=True):
    """A performance element for environments. A subclass defines `decide`."""

    applies = ("epsilon", "temperature", "bonus", "random_first", "choose")

    reason = ""  # `decide` may say why it decided as it did, for replays

    @abstractmethod
    def decide(self, percept: Any, last_action: int) -> Sequence[float]:
        """A value for each action: the highest is taken, unless the agent explores, and ties go by chance.

        `last_action` is the one that was really taken, or NONE when an episode begins. Where actions are
        continuous, return the action's own numbers.
        """

    def checked_decision(self, percept: Any, last_action: int) -> Sequence[float]:
        """`decide`, after making sure that it gave a number for each action."""
        values = self.decide(percept, last_action)
        if len(values) != len(self.task.actions) or math.isnan(sum(values)):
            raise ValueError(f"`decide` gave {values}, not a number for each action")
        return values

    def consult(self, hypothesis: Hypothesis) -> None:
        """Take what `decide` needs from the hypothesis, which may have changed since the last call."""

    def setup(self, task: Environment) -> None:
        self.task = task
        self.architecture = self.make_architecture()

    def make_architecture(self) -> "Architecture":
        """What runs this program in its environment."""
        from fourfold_worlds.acting.architecture import Architecture

        return Architecture(self)

    def perform(self, problems: Problems, hypothesis: Hypothesis) -> Steps:
        return self.architecture.run(problems, hypothesis)

    def state(self) -> State:
        return self.architecture.state()

    def restore(self, state: State) -> None:
        self.architecture.restore(state)

    def answer(self, source: Source, hypothesis: Hypothesis) -> Iterator[str]:
        """An action for the percept on each line. A program that remembers takes them as one episode."""
        self.consult(hypothesis)
        action: Any = NONE
        for number, line in source.lines():
            if not line.strip(",;\t"):  # a spreadsheet's empty row
                continue
            try:
                text, allowed = self._read_mask(line)
                percept = self.task.parse(text)
            except InputError as error:
                raise InputError(error.cause, error.remedy, file=source, line=number) from None
            values = np.where(allowed, self.checked_decision(percept, action), -np.inf)
            action = values if self.task.is_continuous else int(values.argmax())
            yield self.task.describe_action(action)

    def _read_mask(self, line: str) -> tuple[str, list[bool]]:
        """With action masks, a line ends with the actions to choose from, as in `7 allowed up, left`."""
        actions = self.task.actions
        if not self.task.has_masks:
            return line, [True] * len(actions)
        text, _, names = line.partition("allowed")
        allowed = [bool(re.search(rf"(?<![\w-]){re.escape(action)}(?!\w)", names)) for action in actions]
        if not any(allowed):
            remedy = f"End the line with them, as in: {text.strip()[:40]} allowed {', '.join(actions[:2])}"
            raise InputError("this agent must be told which actions are allowed", remedy)
        return text, allowed
