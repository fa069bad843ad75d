"""What a part may do outside the loop. It takes one up by defining the method, with no need to inherit."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol, runtime_checkable

from fourfold.components.component import SomeCritique, SomeHypothesis, SomeTrace, State
from fourfold.display.exhibits import Exhibit
from fourfold.model.contest import Contest
from fourfold.model.rows import Items
from fourfold.support.files import Source


@runtime_checkable
class AnswersQuestions(Protocol):
    """A performance element that `fourfold predict` can ask."""

    def answer(self, source: Source, hypothesis: SomeHypothesis) -> Iterator[str]:
        """A line for each of the user's questions."""


@runtime_checkable
class AnswersItems(Protocol):
    """A performance element that `agent.predict` can give a program's own objects."""

    def answer_items(self, items: Any, hypothesis: SomeHypothesis) -> list[str] | None:
        """An answer for each item of a list, array or data frame. None if they are lines for `answer`."""


@runtime_checkable
class AnswersInTable(Protocol):
    """A performance element that `fourfold predict --csv` can ask."""

    def answer_table(
        self, source: Source, hypothesis: SomeHypothesis, probabilities: bool
    ) -> tuple[dict[str, Sequence[Any]], list[Any], list[float]]:
        """The questions' own columns, each row's answer and, if the values give them, its probability."""


@runtime_checkable
class TakesExamples(Protocol):
    """A task whose agents can be taught with `agent.learn`."""

    def examples_of(self, items: Any, labels: Any) -> tuple[Items, Items]:
        """A program's items and labels, checked, as the task holds them."""

    def hold(self, items: Items, labels: Items | None) -> None:
        """Make these the training items, as the next part of a stream. Only the critic's view gets labels."""

    def note_trained(self, items: Items) -> None:
        """Note that the agent has learned from these items, so that it is not scored on them."""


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


@runtime_checkable
class KeepsExamples(Protocol):
    """A learning element that stores examples, and learns from many at once."""

    def is_behind(self) -> bool:
        """Whether it has put off learning from some."""

    def catch_up(self, hypothesis: SomeHypothesis) -> None:
        """Learn from those now, because no more are to come."""

    def inherit(self, earlier: State) -> None:
        """After `start_from`, take over any examples in the earlier learning element's state."""
