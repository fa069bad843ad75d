"""Copies of a run's hypothesis and learning element, as they were at one moment."""

import copy
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from fourfold.components.component import State
from fourfold.components.wiring import C, walk, wire
from fourfold.model.hypothesis import Hypothesis
from fourfold.model.roles import LearningElement
from fourfold.runs.run import Run


class Snapshot:
    """Nothing that is done to its copies disturbs the run."""

    def __init__(self, run: Run, with_learner: bool = False) -> None:
        tops = [run.hypothesis, run.agent.learning_element] if with_learner else [run.hypothesis]
        parts = {".".join(part.context.key): part for top in tops for _, part in walk(top)}
        self.run, self.clock = run, copy.copy(run.clock)
        self.states = {key: copy.deepcopy(part.state()) for key, part in parts.items()}
        self.streams = {key: part.rng.bit_generator.state for key, part in parts.items()}

    @cached_property
    def hypothesis(self) -> Hypothesis:
        """The hypothesis as it was, read-only."""
        return self._rebuild(self.run.hypothesis, self.states, task=self.run.task.view("critic")).read_only()

    def learner(self) -> tuple[LearningElement, Hypothesis]:
        """A new copy of the learning element, and of the hypothesis for it to change."""
        states = copy.deepcopy(self.states)
        hypothesis = self._rebuild(self.run.hypothesis, states, task=self.run.task.view("critic"))
        return self._rebuild(self.run.agent.learning_element, states, hypothesis=hypothesis), hypothesis

    def _rebuild(self, original: C, states: Mapping[str, State], **changes: Any) -> C:
        context = replace(original.context, clock=copy.copy(self.clock), folder=None, **changes)
        rebuilt = wire(original.replace(), context, states)
        for _, part in walk(rebuilt):
            part.rng.bit_generator.state = self.streams[".".join(part.context.key)]
        return rebuilt
