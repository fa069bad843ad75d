"""Learning a saved hypothesis again, when the installed libraries can no longer use it."""

from typing import Protocol, runtime_checkable

from fourfold.component import SomeHypothesis


@runtime_checkable
class Relearns(Protocol):
    """A learning element that keeps its examples, and so can replace a hypothesis that is `Outdated`."""

    def relearn(self, hypothesis: SomeHypothesis) -> int:
        """Learn afresh from the kept examples. Returns their number, or 0 if they are not enough."""
