"""Word senses: which meaning a word has in a context."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal

from fourfold import Count, Items, Source, read_text
from fourfold_data import BagOfWords, ClassificationDataset, Documents, Examples, FileDataset, as_items, fetch
from fourfold_language.clustering import ClusteringDataset
from fourfold_language.corpora import read_senseval
from fourfold_language.formats.senses import read_questions, read_uses
from fourfold_language.sentences import Use
from fourfold_language.tokens import fold

WORDS_SHOWN = 12  # before the word in question
PAIRS = [(a, b, f"word[{a}] word[{b}]=") for a, b in ((-2, -1), (-1, 1), (1, 2))]


class WordUses(Documents, FileDataset, base=True):
    """A dataset of one word's uses. It reads lines of sense<TAB>position<TAB>words."""

    word: Literal["interest", "serve", "line", "hard"] = "interest"
    """Which of the Senseval samples to use, when there is no `train`."""

    def shipped(self) -> tuple[Examples, None]:
        return Examples(*zip(*read_senseval(self.uses(fetch("senseval")), self.word), strict=True)), None

    def read(self, path: Path) -> Examples:
        rows = read_uses(read_text(path, encoding=self.encoding), path)
        return Examples((use for use, _ in rows), (sense for _, sense in rows))

    def questions(self, source: Source) -> Items:
        return as_items(read_questions(self.encoded(source)))

    def describe(self, item: Use) -> str:
        words = item.split()
        words[item.position] = f"*{words[item.position]}*"
        first = item.position - WORDS_SHOWN
        return " ".join(["…", *words[first:]] if first > 0 else words)


class WordSenses(WordUses, ClassificationDataset):
    """Tell which sense is meant. It ships with Senseval's "interest", "serve", "line" and "hard"."""


class SenseClusters(WordUses, ClusteringDataset):
    """Sort a word's uses into clusters. Only the measures look at the senses."""


class ContextWords(BagOfWords):
    """The bag of words around a word, with its neighbours by their places and in pairs."""

    window: Count = 2
    """How many neighbours on each side are known by their places."""

    def setup(self, task: WordUses) -> None:  # type: ignore[override]
        super().setup(task)
        self._places = [(offset, f"word[{offset}]=") for offset in range(-self.window, self.window + 1)]

    def terms_of(self, documents: Iterable[Any]) -> Iterator[list[str]]:
        return map(self._context, documents)

    def _context(self, use: Use) -> list[str]:
        edge = ["∅"] * (self.window + 1)
        words, at = [*edge, *fold(use).split(), *edge], len(edge) + use.position
        bag = words[len(edge) : -len(edge)]
        placed = [name + words[at + offset] for offset, name in self._places]
        pairs = [f"{name}{words[at + a]} {words[at + b]}" for a, b, name in PAIRS]
        return bag + 2 * placed + pairs  # the nearest words say most, so they count twice
