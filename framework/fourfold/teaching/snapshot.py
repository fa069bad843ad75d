"""Copies of a run's hypothesis and learning element, as they were at one moment."""

import copy
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from fourfold.components.component import State
from fourfold.components.wiring import C, walk, wire
from fourfold.model.features import Features
from fourfold.model.hypothesis import Hypothesis
from fourfold.model.roles import LearningElement
from fourfold.runs.run import Run

IMMUTABLE = {str, int, float, bool}


class Snapshot:
    """Nothing that is done to its copies disturbs the run.

    Features can be large and seldom change, so it takes over an `earlier` snapshot's while they are the same.
    """

    def __init__(self, run: Run, with_learner: bool = False, earlier: "Snapshot | None" = None) -> None:
        tops = [run.hypothesis, run.agent.learning_element] if with_learner else [run.hypothesis]
        parts = {".".join(part.context.key): part for top in tops for _, part in walk(top)}
        self.run, self.clock = run, copy.copy(run.clock)
        self.streams = {key: part.rng.bit_generator.state for key, part in parts.items()}
        self.states: dict[str, State] = {}
        self._features: Features | None = earlier._features if earlier else None
        for key, part in parts.items():
            unchanged = earlier and isinstance(part, Features) and _same(part.state(), earlier.states[key])
            self.states[key] = earlier.states[key] if earlier and unchanged else _copied(part.state())

    @cached_property
    def hypothesis(self) -> Hypothesis:
        """The hypothesis as it was, read-only."""
        return self._set_up(self.run.hypothesis.replace(), self.run.hypothesis, self.states).read_only()

    def learner(self) -> tuple[LearningElement, Hypothesis]:
        """A new copy of the learning element, and of the hypothesis for it to change."""
        hypothesis, learner, states = (
            self.run.hypothesis.replace(),
            self.run.agent.learning_element,
            self.states,
        )
        if self._features:
            kept = {".".join(part.context.key): part.state() for _, part in walk(self._features)}
            if all(_same(state, states[key]) for key, state in kept.items()):
                hypothesis.features, states = (
                    self._features,
                    {key: states[key] for key in states.keys() - kept},
                )
        states = _copied(states)
        self._features = self._set_up(hypothesis, self.run.hypothesis, states).features
        return self._set_up(learner.replace(), learner, states, hypothesis=hypothesis), hypothesis

    def _set_up(self, new: C, original: C, states: Mapping[str, State], **changes: Any) -> C:
        context = replace(original.context, clock=copy.copy(self.clock), folder=None, **changes)
        if isinstance(new, Hypothesis):
            context = replace(context, task=self.run.task.view("critic"))
        wire(new, context, states, ready=self._features)
        for _, part in walk(new):
            part.rng.bit_generator.state = self.streams[".".join(part.context.key)]
        return new


def _same(one: Any, other: Any) -> bool:
    """Whether two states are surely equal."""
    if isinstance(one, np.ndarray):
        return np.array_equal(one, other)
    try:
        return bool(one == other)
    except ValueError:  # there are arrays inside
        return (
            type(one) is dict
            and one.keys() == other.keys()
            and all(_same(one[key], other[key]) for key in one)
        )


def _copied(state: Any) -> Any:
    """A deep copy. For a long list of words or numbers, such as a vocabulary, `deepcopy` is too slow."""
    if type(state) is list and set(map(type, state)) <= IMMUTABLE:
        return state.copy()
    if type(state) is dict:
        return {key: _copied(value) for key, value in state.items()}
    return copy.deepcopy(state)
