"""The four parts of a learning agent (Russell and Norvig), with one method each."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from fourfold.component import Component, SomeHypothesis, SomeTrace
from fourfold.contest import Contest
from fourfold.errors import InputError
from fourfold.exhibits import Exhibit
from fourfold.files import Source
from fourfold.messages import Feedback, Lesson, Problems, Trace
from fourfold.rows import Floats


class ProblemGenerator(Component, base=True):
    """Suggests experiences that will be informative. All exploration is its choice."""

    kind = "problem generator"

    @abstractmethod
    def propose(self, count: int, hypothesis: SomeHypothesis, lesson: Lesson) -> Problems:
        """What to try next: up to `count` episodes."""


class PerformanceElement(Component, base=True):
    """Does the task, as well as the hypothesis allows."""

    kind = "performance element"
    diagram: ClassVar[Sequence[Sequence[str]]] = ()  # an agent program's stages, for the report

    @abstractmethod
    def perform(self, problems: Problems, hypothesis: SomeHypothesis) -> Trace:
        """What happened."""

    def answer(self, source: Source, hypothesis: SomeHypothesis) -> Iterator[str]:
        """Outside the loop: the answers to a user's own questions, for `fourfold predict`."""
        raise InputError(f"{self} does not answer questions", "Use `fourfold evaluate` to see it work.")

    def contest(self, hypothesis: SomeHypothesis) -> Contest | None:
        """Outside the loop: a game against a person, if the task is one."""
        return None


class Critic(Component, base=True):
    """Judges what happened against a fixed standard. It is not the value network of "actor-critic"."""

    kind = "critic"

    @abstractmethod
    def assess(self, trace: SomeTrace, hypothesis: SomeHypothesis) -> Feedback:
        """What it should have been."""

    def explain(
        self, trace: SomeTrace, feedback: Feedback, example: int, hypothesis: SomeHypothesis
    ) -> Iterable[Exhibit]:
        """Outside the loop: how one example's target was made, given the hypothesis as it was then."""
        return ()


class LearningElement(Component, base=True):
    """Improves the hypothesis. No other part can change it."""

    kind = "learning element"

    @abstractmethod
    def learn(self, feedback: Feedback, hypothesis: SomeHypothesis) -> Lesson:
        """What changed."""

    def working_parameters(self, hypothesis: SomeHypothesis) -> Floats:
        """Outside the loop: the weights that its rule changes, if the hypothesis holds only their average."""
        weights: Floats = hypothesis.parameters()
        return weights
