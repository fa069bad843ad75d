"""The parsing task: its files, its shipped corpus and the parser's actions."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from fourfold import Bools, Feedback, InputError, Items
from fourfold_data import Examples
from fourfold_language import corpora
from fourfold_language.arrays import LABELLING, MOVE_NAMES
from fourfold_language.formats.conllu import looks_like_conllu
from fourfold_language.formats.trees import read_trees
from fourfold_language.sentences import Sentence
from fourfold_language.task import SentenceTask, examples


class Parsing(SentenceTask):
    """Build each sentence's constituency tree. It reads bracketed trees, and ships with MASC."""

    libraries = ("nltk",)

    def read_sentences(self, text: str, file: Path) -> list[Sentence]:
        if looks_like_conllu(text):
            cause = "this is CoNLL-U, which holds dependencies and no constituents"
            raise InputError(cause, "Give bracketed trees, as in the Penn Treebank.", file=file)
        return read_trees(text, file)

    def shipped(self) -> tuple[Examples, Examples]:
        def read(paths: list[Path]) -> Iterator[Sentence]:
            return (tree for path in paths for tree in corpora.read_masc(self.uses(path)))

        train, test = corpora.masc_files()
        return examples(read(train)), examples(read(test))

    def typical_examples(self, feedback: Feedback) -> Bools:
        """The parser's actions, and not its tags."""
        return feedback.output >= self.tag_count

    def actions(self, labels: Items) -> list[str]:
        """The commonest labels come first: the model is smaller if its busiest outputs are adjacent."""
        counts = Counter(label for sentence in labels for label, _, _ in sentence.brackets)
        names = sorted(counts, key=lambda name: (-counts[name], name))
        return [*MOVE_NAMES, *(LABELLING + name for name in names)]
