"""The tagging task: its files and its shipped corpus."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from fourfold import InputError, remark
from fourfold_data import Examples, fetch
from fourfold_language.formats.columns import TagColumns, looks_like_columns
from fourfold_language.formats.conllu import Conllu, TagSet, looks_like_conllu
from fourfold_language.formats.trees import contains_tree, is_mostly_trees, read_trees
from fourfold_language.formats.word_tag import looks_like_word_tag, read_word_tag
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

    def contains_sentences(self, text: str) -> bool:
        return super().contains_sentences(text) or looks_like_word_tag(text) or looks_like_columns(text)

    def read_sentences(self, text: str, file: Path) -> list[Sentence]:
        if looks_like_conllu(text):
            return self._all_tagged(Conllu(text, file, self.tags))
        if not is_mostly_trees(text):
            if looks_like_word_tag(text):
                return read_word_tag(text, file)
            if looks_like_columns(text):
                columns = TagColumns(text, file, self.column)
                if columns.width > 2 and not self.column and file == self.train:
                    remark(
                        f"Learning the last of {columns.width} columns. To learn another, set task.column."
                    )
                return columns.sentences
        if contains_tree(text):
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
