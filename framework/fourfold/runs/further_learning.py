"""`agent.learn`: the loop, with the user's own program in the place of the problem generator."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from fourfold.components.blame import blamed
from fourfold.components.component import Component, Context, State
from fourfold.components.options import Audience
from fourfold.components.wiring import walk, wire
from fourfold.model.agent import Agent
from fourfold.model.experience import Experience
from fourfold.model.hypothesis import Hypothesis
from fourfold.model.loop import loop
from fourfold.model.messages import Lesson, Problems
from fourfold.model.protocols import KeepsExamples, TakesExamples
from fourfold.model.roles import ProblemGenerator
from fourfold.model.rows import Items
from fourfold.model.task import Task
from fourfold.support.errors import Diverged, InputError

MOST_UNNOTED = 50_000  # items that wait for the task's `note_trained`, which is slow for one at a time
AUDIENCES: tuple[Audience, ...] = ("all", "critic")
ROLES = ("performance_element", "critic", "learning_element")


class _Given(ProblemGenerator):
    """Proposes the items that the task has just been given to hold."""

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        return Problems(seeds=self.seeds(count), starts=np.arange(count), why="the user gave these items")


class FurtherLearning:
    """Collects examples into batches of the scenario's size, and takes each batch once round the loop."""

    def __init__(
        self,
        agent: Agent,
        experience: Experience,
        context: Context,
        states: Callable[[], Mapping[str, State]],
    ) -> None:
        """`context` has the whole task and the hypothesis. `states` gives those of the agent's parts."""
        task: Task = context.task
        if not isinstance(task, TakesExamples):
            raise InputError(f"{context.task} takes no labelled items", "Go on learning with start_from.")
        if agent.critic.interactive:
            raise InputError(f"{agent.critic} would ask for the labels", "Open it with another agent.critic.")
        self.agent, self.context, self.saved = agent.replace(problem_generator=_Given()), context, states()
        self.batch = math.inf if experience.batch == "all" else int(experience.batch)
        self.views: dict[str, Any] = {audience: task.view(audience) for audience in AUDIENCES}
        self.waiting: list[tuple[Items, Items]] = []
        self.unnoted: list[Items] = []
        self.count = self.unnoted_count = 0
        self.is_wired, self.keeps_examples = False, isinstance(agent.learning_element, KeepsExamples)
        self.lesson, self.experiences = Lesson(), dict[int, Experience]()

    def add(self, items: Any, labels: Any) -> None:
        """Check these examples now, and learn from every batch that is full."""
        examples = self.context.task.examples_of(items, labels)
        if len(examples[0]):
            if not self.is_wired:  # now, so that a part which cannot learn on says so at once
                self._hold(*examples)
                self._wire()
            self.waiting.append(examples)
            self.count += len(examples[0])
        if self.count >= self.batch:
            self._learn_waiting(self.count - self.count % int(self.batch))

    def catch_up(self) -> None:
        """Bring the hypothesis up to date with every example so far."""
        if self.count:
            self._learn_waiting(self.count)
        learner: Any = self.agent.learning_element
        if self.is_wired and self.keeps_examples and learner.is_behind():
            with blamed(learner, "learning"):
                learner.catch_up(self.context.hypothesis)

    def note_trained(self) -> bool:
        """Tell the task what has been learned since the last time, and return whether anything has."""
        items, self.unnoted, self.unnoted_count = self.unnoted, [], 0
        if items:
            self.context.task.note_trained(np.concatenate(items))
        return bool(items)

    def states(self) -> dict[str, State]:
        """The states of the agent's parts."""
        parts = (part for role in ROLES for _, part in walk(getattr(self.agent, role)) if self.is_wired)
        return {**self.saved, **{".".join(part.context.key): part.state() for part in parts}}

    def _learn_waiting(self, count: int) -> None:
        items, labels = (
            map(np.concatenate, zip(*self.waiting, strict=True)) if self.waiting[1:] else self.waiting[0]
        )
        self.count -= count
        self.waiting = [(items[count:], labels[count:])] if self.count else []
        if self.unnoted_count > MOST_UNNOTED:
            self.note_trained()
        self.unnoted.append(items[:count])
        self.unnoted_count += count
        for start in range(0, count, size := int(min(self.batch, count))):
            self._cycle(items[start : start + size], labels[start : start + size])

    def _hold(self, items: Items, labels: Items) -> None:
        self.views["all"].hold(items, None)
        self.views["critic"].hold(items, labels)

    def _cycle(self, items: Items, labels: Items) -> None:
        self._hold(items, labels)
        _set_up_again(self.agent.performance_element)
        _set_up_again(self.agent.critic)
        if len(items) not in self.experiences:
            self.experiences[len(items)] = Experience(episodes=2**62, batch=len(items))
        experience, context = self.experiences[len(items)], self.context
        with blamed(self.agent.learning_element, "learning"):
            cycle = loop(self.agent, context.hypothesis, experience, context.clock, self.lesson)
            self.lesson = next(message for message in cycle if type(message) is Lesson)
        if not math.isfinite(self.lesson.change):
            raise Diverged(f"{self.agent.learning_element} made the weights run away. Lower its rate.")

    def _wire(self) -> None:
        for role, part in self.agent.options().items():
            task = self.views["critic" if role == "critic" else "all"]
            hypothesis = self.context.hypothesis if role == "learning_element" else None
            wire(
                part, replace(self.context, task=task, key=("agent", role), hypothesis=hypothesis), self.saved
            )
        self.is_wired = True


def _set_up_again(part: Component) -> None:
    """In `setup`, a part may have taken hold of the task's items or labels, and those are now others."""
    state = part.state()
    part.setup(part.context.task)
    part.restore(state)
