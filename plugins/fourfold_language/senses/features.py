"""The features of a word's context."""

from collections.abc import Iterable, Iterator
from typing import Any

from fourfold import Count
from fourfold_data import BagOfWords
from fourfold_language.senses.tasks import WordUses
from fourfold_language.sentences import Use
from fourfold_language.tokens import fold

PAIRS = [(a, b, f"word[{a}] word[{b}]=") for a, b in ((-2, -1), (-1, 1), (1, 2))]


class ContextWords(BagOfWords):
    """The bag of words around a word, with its neighbours by their places and in pairs."""

    window: Count = 2
    """How many neighbours on each side are known by their places."""

    def setup(self, task: WordUses) -> None:  # type: ignore[override]
        super().setup(task)
        self._places = [(offset, f"word[{offset}]=") for offset in range(-self.window, self.window + 1)]

    @property
    def note(self) -> str:
        return (
            "word[-1]=of means that 'of' comes one place before the word in question, and ∅ that nothing "
            "does. A plain word can be anywhere in the context."
        )

    def terms_of(self, documents: Iterable[Any]) -> Iterator[list[str]]:
        return map(self._context, documents)

    def _context(self, use: Use) -> list[str]:
        edge = ["∅"] * (self.window + 1)
        bag = fold(use).split()
        words, at = edge + bag + edge, len(edge) + use.position
        placed = [name + words[at + offset] for offset, name in self._places]
        pairs = [f"{name}{words[at + a]} {words[at + b]}" for a, b, name in PAIRS]
        return bag + 2 * placed + pairs  # the nearest words say most, so they count twice
