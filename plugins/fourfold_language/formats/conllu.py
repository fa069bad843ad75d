"""CoNLL-U: a word a line in ten columns, with a blank line after each sentence."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import Literal

from fourfold import InputError
from fourfold_language.sentences import NO_TAG, Sentence, check_length

TagSet = Literal["universal", "penn"]
ID, FORM, UPOS, XPOS, COLUMNS = 0, 1, 3, 4, 10
TAG_COLUMN = {"universal": UPOS, "penn": XPOS}
NAMES = ["ID", "FORM", "LEMMA", "UPOS", "XPOS"]

FIRST_WORD = re.compile(r'^ *"?1"?[\t;, ].*', re.MULTILINE)
RANGE = re.compile(r"\d+[-.]\d+")  # 3-4 is a contraction of two words, and 3.1 an empty node
QUOTED = re.compile(r'"((?:[^"]|"")*)"')
NUMBERED_OR_COMMENT = re.compile(r'[ "]*[#\d]')
DECLARED = re.compile(r"#\s*global\.columns\s*=(.*)")  # CoNLL-U Plus may have any columns
SHAPE = "A word's line has ten columns with tabs between them, and the words are numbered from 1."


def looks_like_conllu(text: str) -> bool:
    """Whether a text has the first word of a sentence in columns, and most of its lines are numbered."""
    if _layout(text) is None:
        return False
    lines = [line for line in text[:100_000].split("\n") if line.strip(' \t;,"')]
    return 2 * sum(bool(NUMBERED_OR_COMMENT.match(line)) for line in lines) >= len(lines)


def _is_quoted(text: str) -> bool:
    """Whether a spreadsheet has quoted the cells: all of them, or those that hold a quotation mark."""
    if '"1"\t"' in text:
        return True
    cells = [cell for line in text.split("\n") if '"' in line for cell in line.split("\t") if '"' in cell]
    needed = (QUOTED.fullmatch(cell) and re.search('[",; ]', cell[1:-1]) for cell in cells)
    return bool(cells) and all(needed)


def _layout(text: str) -> tuple[str, int] | None:
    """The separator and the number of columns. Only a file with tabs may have fewer than ten."""
    for line in (found[0].strip() for found in FIRST_WORD.finditer(text)):
        if "_" in line and len(line.split()) == COLUMNS:
            return "\t", COLUMNS
        if line.count("\t") >= UPOS:
            return "\t", min(line.count("\t") + 1, COLUMNS)
        for mark in ";,":
            if "_" in line and len(_spreadsheet_row(line, mark)) == COLUMNS:
                return mark, COLUMNS
    return None


def _spreadsheet_row(line: str, mark: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=mark, skipinitialspace=True)) or [""]
    except csv.Error:  # a cell is too long to be a word
        return [line]


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := QUOTED.fullmatch(cell)) else cell


class Conllu:
    """A file's sentences, with one column's tags. Words are numbered, so blank lines do not matter."""

    def __init__(self, text: str, file: object, tags: TagSet) -> None:
        self.lines, self.file, self.column = text.rstrip("\n").split("\n"), file, TAG_COLUMN[tags]
        self.mark, self.width = _layout(text) or ("\t", COLUMNS)
        self.quoted = _is_quoted(text)
        self.sentences: list[Sentence] = []
        self.word_lines: list[int] = []  # the number of each word's line
        self._read()

    def _read(self) -> None:
        words, tags = list[str](), list[str]()
        for line, cells in enumerate(map(self._cells, self.lines), 1):
            number = cells[ID].strip()
            if not number.isdecimal():
                self._check_other(cells, line)
                continue
            if number == "1":
                words, tags = [], []
                self.sentences.append(Sentence(words, tags))
            elif number != str(len(words) + 1):
                raise self._fault(f"word {number[:9]} is out of order", line)
            if len(cells) != COLUMNS:
                cells = self._ten_columns(cells, line)
            if not (word := cells[FORM].strip()):
                raise self._fault("the word is missing", line)
            words.append(word)
            tags.append(cells[self.column].strip() or NO_TAG)
            self.word_lines.append(line)
            check_length(words, self.file, line)

    def _cells(self, line: str) -> list[str]:
        if self.mark != "\t":
            return _spreadsheet_row(line, self.mark)
        cells = line.split("\t")
        if len(cells) != self.width and len(spaced := line.split()) == COLUMNS and spaced[ID][0].isdecimal():
            return spaced
        return list(map(_unquoted, cells)) if self.quoted else cells

    def _ten_columns(self, cells: list[str], line: int) -> list[str]:
        """Pad a line to ten columns. Refuse one shorter than the first word's: its tags may have moved."""
        if len(cells) < self.width or "".join(cells[COLUMNS:]).strip():
            raise self._fault(f"this line has {len(cells)} columns", line)
        return [cell.strip() or NO_TAG for cell in cells[:COLUMNS]] + [NO_TAG] * (COLUMNS - len(cells))

    def _check_other(self, cells: list[str], line: int) -> None:
        """Below the first word, a line that is no word must be blank, a comment, a range or an empty node."""
        first = cells[ID].strip()
        if self.sentences:
            if not (first.startswith("#") or RANGE.fullmatch(first)) and "".join(cells).strip():
                raise self._fault("this is neither a word nor a comment", line)
        elif (declared := DECLARED.match(first)) and declared[1].split()[: len(NAMES)] != NAMES:
            raise self._fault(f"its columns do not begin {' '.join(NAMES)}", line)

    def _fault(self, cause: str, line: int) -> InputError:
        return InputError(cause, SHAPE, file=self.file, line=line)

    def retagged(self, sentences: Sequence[Sentence]) -> Iterator[str]:
        """The file's lines, with these sentences' tags in their column and all else as it was."""
        tags = (tag for sentence in sentences for tag in sentence.tags)
        tag_at = dict(zip(self.word_lines, tags, strict=True))
        for line, cells in enumerate(map(self._cells, self.lines), 1):
            if line in tag_at:
                cells = cells if len(cells) == COLUMNS else self._ten_columns(cells, line)
                cells[self.column] = tag_at[line]
                yield "\t".join(cells)
            elif RANGE.fullmatch(cells[ID]):
                yield "\t".join(cells)
            else:
                yield self.mark.join(cells).rstrip(self.mark)
        yield ""
