"""CoNLL-U: a word a line in ten columns, with a blank line after each sentence."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import Literal

from fourfold import InputError
from fourfold_language.sentences import NO_TAG, Sentence

TagSet = Literal["universal", "penn"]
ID, FORM, COLUMNS = 0, 1, 10
TAG_COLUMN = {"universal": 3, "penn": 4}  # UPOS and XPOS
FIRST_WORD = re.compile(r'^ *"?1"? *[\t;, ].*', re.MULTILINE)
WORD_OR_RANGE = re.compile(r"\d+([-.]\d+)?")  # 3-4 is a contraction of two words, and 3.1 an empty node
SHAPE = "A word's line has ten columns with tabs between them, and begins with the word's number."


def separator(text: str) -> str | None:
    """What parts the columns, if this is CoNLL-U: a tab, or what an editor or spreadsheet put in its place."""
    if first := FIRST_WORD.search(text):
        if first[0].count("\t") >= TAG_COLUMN["universal"]:
            return "\t"
        for mark in ";, ":
            if "_" in first[0] and len(next(_reader(first[0].strip(), mark))) == COLUMNS:
                return mark
    return None


def _reader(text: str, mark: str) -> Iterator[list[str]]:
    """CoNLL-U quotes nothing, but a spreadsheet does, and it gives itself away by padding the blank lines."""
    quoted = mark in ";," or "\n\t\t" in text
    return csv.reader(
        io.StringIO(text),
        delimiter=mark,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
    )


class Conllu:
    """A file's lines, split into columns, and its sentences as lists of their words' lines."""

    def __init__(self, text: str, file: object) -> None:
        self.file, self.mark = file, separator(text) or "\t"
        self.lines: list[list[str]] = []
        self.sentences: list[list[list[str]]] = []
        try:
            for fields in _reader(text, self.mark):
                self.lines.append(fields)
                self._add(fields)
        except csv.Error as error:
            raise InputError(str(error), SHAPE, file=file, line=len(self.lines) + 1) from error

    def _add(self, fields: list[str]) -> None:
        """Words are numbered from 1, so that blank lines may be missing or doubled."""
        number = fields[ID].strip() if fields else ""
        if not number.isdecimal():
            if self.sentences and number[:1] != "#" and any(fields) and not WORD_OR_RANGE.fullmatch(number):
                raise self._error("this is neither a word nor a comment", SHAPE)
            return
        if number == "1":
            self.sentences.append([])
        elif not self.sentences or number != str(len(self.sentences[-1]) + 1):
            raise self._error(f"word {number[:9]} is out of order", "Number each sentence's words from 1.")
        if len(fields) != COLUMNS:
            self._fit(fields)
        if not fields[FORM]:
            raise self._error("the word is missing", SHAPE)
        self.sentences[-1].append(fields)

    def _fit(self, fields: list[str]) -> None:
        """Between tabs, the last columns may be left off. Between spaces, that could hide a shifted column."""
        while fields and not fields[-1]:
            fields.pop()
        least = TAG_COLUMN["universal"] + 1 if self.mark == "\t" else COLUMNS
        if not least <= len(fields) <= COLUMNS:
            raise self._error(f"this line has {len(fields)} columns", SHAPE)
        fields += [NO_TAG] * (COLUMNS - len(fields))

    def _error(self, cause: str, remedy: str) -> InputError:
        return InputError(cause, remedy, file=self.file, line=len(self.lines))

    def read(self, tags: TagSet) -> list[Sentence]:
        """The sentences, with one column's tags."""
        column = TAG_COLUMN[tags]
        return [
            Sentence(
                [word[FORM].strip() for word in words], [word[column].strip() or NO_TAG for word in words]
            )
            for words in self.sentences
        ]

    def line_of(self, sentence: int, word: int) -> int:
        """The number of a word's line."""
        wanted = self.sentences[sentence][word]
        return next(number for number, fields in enumerate(self.lines, 1) if fields is wanted)

    def retagged(self, sentences: Sequence[Sentence], tags: TagSet) -> Iterator[str]:
        """The file's lines, with these sentences' tags in their column and all else as it was."""
        for words, sentence in zip(self.sentences, sentences, strict=True):
            for fields, tag in zip(words, sentence.tags, strict=True):
                fields[TAG_COLUMN[tags]] = tag
        for fields in self.lines:
            is_word = fields and WORD_OR_RANGE.fullmatch(fields[ID].strip())
            yield ("\t" if is_word else self.mark).join(fields).rstrip("\t;," if not is_word else "")
        if any(self.lines[-1]):
            yield ""
