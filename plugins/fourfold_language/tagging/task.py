"""The tagging task: its files and its shipped corpus."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from fourfold import InputError, remark
from fourfold_data import Examples, fetch
from fourfold_language.formats.columns import TagColumns, holds_columns
from fourfold_language.formats.conllu import Conllu, TagSet, holds_conllu
from fourfold_language.formats.slashes import holds_slashes, read_slashes
from fourfold_language.formats.trees import holds_trees, is_mostly_trees, read_trees
from fourfold_language.sentences import NO_TAG, Sentence
from fourfold_language.task import SentenceTask


class PosTagging(SentenceTask):
    """Give each word a tag. It reads CoNLL-U, columns, word/TAG or trees, and ships with English EWT."""

    tags: TagSet = "universal"
    """Which column of CoNLL-U to learn: `universal` is UPOS; `penn` is XPOS, the treebank's own tags."""
    column: Annotated[int, Field(ge=2)] | None = None
    """Which column to learn in a file like CoNLL-2003's, where the words are 1. By default, the last."""

    @property
    def tag_set(self) -> TagSet:
        return self.tags

    def holds_sentences(self, text: str) -> bool:
        return super().holds_sentences(text) or holds_slashes(text) or holds_columns(text)

    def read_sentences(self, text: str, file: Path) -> list[Sentence]:
        if holds_conllu(text):
            return self._all_tagged(Conllu(text, file, self.tags))
        if not is_mostly_trees(text):
            if holds_slashes(text):
                return read_slashes(text, file)
            if holds_columns(text):
                columns = TagColumns(text, file, self.column)
                if columns.width > 2 and not self.column and file == self.train:
                    remark(
                        f"Learning the last of {columns.width} columns. To learn another, set task.column."
                    )
                return columns.sentences
        if holds_trees(text):
            return [Sentence(words, tags) for words, tags, _ in read_trees(text, file)]
        remedy = "Give CoNLL-U, a word and its tags on each line, lines of word/TAG, or bracketed trees."
        raise InputError("there are no tagged sentences in it", remedy, file=file)

    def _all_tagged(self, conllu: Conllu) -> list[Sentence]:
        before = 0
        for words, tags, _ in conllu.sentences:
            if NO_TAG in tags:
                word = tags.index(NO_TAG)
                cause = f"the word '{words[word][:40]}' has no {self.tags} tag"
                remedy = "Tag every word, or choose the other column with task.tags."
                raise InputError(cause, remedy, file=conllu.file, line=conllu.word_lines[before + word])
            before += len(words)
        return conllu.sentences

    def shipped(self) -> tuple[Examples, Examples]:
        train, test = (fetch("ud-english-ewt", f"en_ewt-ud-{part}.conllu") for part in ("train", "test"))
        return self.read(self.uses(train)), self.read(self.uses(test))
