"""What features of percepts have in common."""

from abc import abstractmethod
from typing import Any

from fourfold import Features, Floats, Indices, InputError


class PerceptFeatures(Features, base=True):
    """Features that can make one row quickly, as an agent needs at every step."""

    @abstractmethod
    def row(self, percept: Any) -> tuple[Indices, Floats]:
        """One percept's columns and their values, good until the next call."""

    def misfit(self, cause: str, remedy: str) -> InputError:
        """The error for a task whose percepts these features cannot describe."""
        return InputError(f"{self} do not fit: {cause}", remedy, key=self.context.key)
