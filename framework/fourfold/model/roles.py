"""The four parts of a learning agent (Russell and Norvig), with one method each."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from fourfold.components.component import Component, SomeCritique, SomeHypothesis, SomeTrace
from fourfold.components.options import derived
from fourfold.model.messages import Critique, Lesson, Problems, Trace


class ProblemGenerator(Component, base=True):
    """Suggests experiences that will be informative. All exploration is its choice."""

    kind = "problem generator"

    @abstractmethod
    def propose(self, count: int, hypothesis: SomeHypothesis, lesson: Lesson) -> Problems:
        """What to try next: up to `count` episodes."""


class PerformanceElement(Component, base=True):
    """Does the task, as well as the hypothesis allows."""

    kind = "performance element"
    applies: ClassVar[tuple[str, ...]] = ()  # the `Exploration.terms` that it obeys. A run refuses the others
    diagram: ClassVar[Sequence[Sequence[str]]] = ()  # an agent program's stages, for the report

    @abstractmethod
    def perform(self, problems: Problems, hypothesis: SomeHypothesis) -> Trace:
        """What happened."""


class Critic(Component, base=True):
    """Judges what happened against a fixed standard. It is not the value network of "actor-critic"."""

    kind = "critic"
    score_meaning: str = derived("")  # for `explain`, as in "the fraction that it answered rightly"

    @abstractmethod
    def assess(self, trace: SomeTrace, hypothesis: SomeHypothesis) -> Critique:
        """What it should have been: `Feedback`, or a `Critique` of your own kind."""


class LearningElement(Component, base=True):
    """Improves the hypothesis. No other part can change it. In `setup`, it is `self.context.hypothesis`."""

    kind = "learning element"
    teaches_probabilities: ClassVar[bool] = False  # as the softmax of the hypothesis's values
    error_meaning: str = derived("")  # for `explain`, as in "the target less the value"
    change_meaning: str = derived("")  # as in "the distance that the weights moved"

    @abstractmethod
    def learn(self, feedback: SomeCritique, hypothesis: SomeHypothesis) -> Lesson:
        """What changed."""
