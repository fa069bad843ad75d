"""Word senses: which meaning a word has in a context."""

from pathlib import Path
from typing import Literal

from fourfold import Items, Source, read_text
from fourfold_data import ClassificationDataset, Documents, Examples, FileDataset, as_items, fetch
from fourfold_language.corpora import read_senseval
from fourfold_language.formats.uses import read_questions, read_uses
from fourfold_language.senses.clustering import ClusteringDataset
from fourfold_language.sentences import Use

WORDS_SHOWN = 12  # before the word in question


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
