"""Copies of a run's hypothesis and learning element, which can go back in time without disturbing the run."""

import copy
import dataclasses
from typing import Any, NamedTuple

from fourfold.component import Component, State
from fourfold.experience import Clock
from fourfold.hypothesis import Hypothesis
from fourfold.runs.run import Run


def spare_hypothesis(run: Run) -> Hypothesis:
    """A copy of the hypothesis as it is now, with its own model and the run's features."""
    real = run.hypothesis
    spare = real.replace().wire(
        dataclasses.replace(real.context, task=run.task.view("critic")),
        run.states("hypothesis") | {"hypothesis": copy.deepcopy(real.state())},
    )
    spare.features, spare.context = real.features, real.context
    return spare


class Moment(NamedTuple):
    """What the hypothesis and the learning element were at one time."""

    clock: Clock
    parts: list[tuple[State, Any]]  # each one's state, and its random stream's


class Understudy:
    """A spare hypothesis and learning element, with a clock of their own."""

    def __init__(self, run: Run) -> None:
        real, self.clock = run.agent.learning_element, Clock()
        self.run, self.hypothesis = run, spare_hypothesis(run)
        self.learner = real.replace().wire(dataclasses.replace(real.context, clock=self.clock))
        self.can_learn = len(self.hypothesis.parameters()) > 0 and not real.interactive
        self._real = self._parts(run.hypothesis, real)
        self._spare = self._parts(self.hypothesis, self.learner)

    def _parts(self, hypothesis: Hypothesis, learner: Component) -> list[Component]:
        return [hypothesis, *(part for _, part in learner.walk() if self.can_learn)]

    def now(self) -> Moment:
        """The present moment of the real run."""
        parts = [(copy.deepcopy(part.state()), part.rng.bit_generator.state) for part in self._real]
        return Moment(copy.copy(self.run.clock), parts)

    def go_to(self, moment: Moment) -> None:
        """Become what the real parts were then."""
        vars(self.clock).update(vars(moment.clock))
        for part, (state, stream) in zip(self._spare, moment.parts, strict=True):
            part.restore(copy.deepcopy(state))
            part.rng.bit_generator.state = stream
