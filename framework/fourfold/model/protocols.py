"""What a part may do outside the loop. It takes one up by defining the method, with no need to inherit."""

from collections.abc import Iterable, Iterator
from typing import Protocol, runtime_checkable

from fourfold.components.component import SomeCritique, SomeHypothesis, SomeTrace
from fourfold.display.exhibits import Exhibit
from fourfold.model.contest import Contest
from fourfold.support.files import Source


@runtime_checkable
class AnswersQuestions(Protocol):
    """A performance element that `fourfold predict` can ask."""

    def answer(self, source: Source, hypothesis: SomeHypothesis) -> Iterator[str]:
        """A line for each of the user's questions."""


@runtime_checkable
class PlaysPeople(Protocol):
    """A performance element that a person can play against."""

    def contest(self, hypothesis: SomeHypothesis) -> Contest:
        """A new contest, from its start."""


@runtime_checkable
class ExplainsFeedback(Protocol):
    """A critic that tells `fourfold explain` how it made an example."""

    def explain(
        self, trace: SomeTrace, feedback: SomeCritique, example: int, hypothesis: SomeHypothesis
    ) -> Iterable[Exhibit]:
        """How this example came from the trace. The hypothesis is as it was then."""


@runtime_checkable
class ExplainsUpdate(Protocol):
    """A learning element that tells `fourfold explain` how it learned from an example."""

    def explain(self, feedback: SomeCritique, example: int, hypothesis: SomeHypothesis) -> Iterable[Exhibit]:
        """What this example did to the hypothesis.

        It is called on copies of the learning element and the hypothesis from just before the cycle's
        `learn`. So it may change them, as by learning `feedback.take(slice(example))`, the earlier examples.
        """


@runtime_checkable
class Relearns(Protocol):
    """A learning element that keeps its examples, and so can replace a hypothesis that is `Outdated`."""

    def relearn(self, hypothesis: SomeHypothesis) -> int:
        """Learn afresh from the kept examples. Returns their number, or 0 if they are not enough."""
