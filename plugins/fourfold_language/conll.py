"""CoNLL-U: a word a line in ten columns, with a blank line after each sentence."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import Literal

from fourfold import InputError
from fourfold_language.sentences import NO_TAG, Sentence

TagSet = Literal["universal", "penn"]
ID, FORM, UPOS, XPOS, COLUMNS = 0, 1, 3, 4, 10
FIRST_WORD = re.compile(r'^ *"?1"? *[\t;, ].*', re.MULTILINE)
RANGE = re.compile(r"\d+[-.]\d+")  # 3-4 is a contraction of two words, and 3.1 an empty node
SHAPE = "A word's line has ten columns with tabs between them, and the words are numbered from 1."


def separator(text: str) -> str | None:
    """What parts the columns, if this is CoNLL-U: a tab, or what a spreadsheet put in its place."""
    if first := FIRST_WORD.search(text):
        if first[0].count("\t") >= UPOS:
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
    """A file's sentences. Words are numbered from 1, so blank lines may be missing or doubled."""

    def __init__(self, text: str, file: object) -> None:
        self.text, self.file, self.mark = text, file, separator(text) or "\t"
        self.sentences: list[list[tuple[int, str, str, str]]] = []  # each word's line, form, UPOS and XPOS
        line, words = 0, list[tuple[int, str, str, str]]()
        try:
            for line, fields in enumerate(_reader(text, self.mark), 1):
                number = fields[ID].strip() if fields else ""
                if not number.isdecimal():
                    self._check_other(number, fields)
                    continue
                if number == "1":
                    self.sentences.append(words := [])
                elif number != str(len(words) + 1):
                    raise csv.Error(f"word {number[:9]} is out of order")
                if len(fields) != COLUMNS or not fields[FORM]:
                    self._fit(fields)
                words.append((line, fields[FORM], fields[UPOS], fields[XPOS]))
        except csv.Error as error:
            raise InputError(str(error), SHAPE, file=file, line=line) from error

    def _check_other(self, number: str, fields: list[str]) -> None:
        """Below the first word, a line that is no word must be blank, a comment, a range or an empty node."""
        if self.sentences and number[:1] != "#" and "".join(fields).strip() and not RANGE.fullmatch(number):
            raise csv.Error("this is neither a word nor a comment")

    def _fit(self, fields: list[str]) -> None:
        """Between tabs, the last columns may be left off. Otherwise, that could hide a shifted column."""
        while fields and not fields[-1]:
            fields.pop()
        if not (UPOS + 1 if self.mark == "\t" else COLUMNS) <= len(fields) <= COLUMNS:
            raise csv.Error(f"this line has {len(fields)} columns")
        if not fields[FORM]:
            raise csv.Error("the word is missing")
        fields += [NO_TAG] * (COLUMNS - len(fields))

    def read(self, tags: TagSet) -> list[Sentence]:
        """The sentences, with one column's tags."""
        found = []
        for words in self.sentences:
            _, forms, universal, penn = zip(*words, strict=True)
            chosen = universal if tags == "universal" else penn
            found.append(Sentence(tuple(map(str.strip, forms)), [tag.strip() or NO_TAG for tag in chosen]))
        return found

    def line_of(self, sentence: int, word: int) -> int:
        """The number of a word's line."""
        return self.sentences[sentence][word][0]

    def retagged(self, sentences: Sequence[Sentence], tags: TagSet) -> Iterator[str]:
        """The file's lines, with these sentences' tags in their column and all else as it was."""
        lines = (word[0] for words in self.sentences for word in words)
        tag_at = dict(zip(lines, (tag for sentence in sentences for tag in sentence.tags), strict=True))
        for line, fields in enumerate(_reader(self.text.rstrip("\n") + "\n\n", self.mark), 1):
            if line in tag_at:
                self._fit(fields)
                fields[UPOS if tags == "universal" else XPOS] = tag_at[line]
            in_columns = fields and (line in tag_at or RANGE.fullmatch(fields[ID]))
            yield "\t".join(fields) if in_columns else self.mark.join(fields).rstrip(self.mark)
