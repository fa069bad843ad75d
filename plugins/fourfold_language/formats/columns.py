"""A word a line, with its tags in columns and a blank line after each sentence, as in CoNLL-2000 to 2003."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from fourfold import InputError, below_title
from fourfold_language.sentences import Sentence, check_length

SEPARATORS = ("\t", " ", ";", ",")
SAMPLE_LINES = 500
NEW_DOCUMENT = "-DOCSTART-"
COMMENT = re.compile(r"# *[\w.]+ *=|# \S+ \S+ \S+ \S+ ")
WORD_NAMES = {"word", "words", "token", "tokens", "form"}
TAG_NAMES = {"tag", "tags", "label", "pos", "upos", "ner", "chunk"}
TAG = re.compile(r"[BIESLU]-\S+|(?!\d\d)[^\sa-z]+")  # B-per, NNP or a full stop
SHAPE = "Each line has a word and then its tags, and a blank line ends a sentence."


def looks_like_columns(text: str, tags: Collection[str] = ()) -> bool:
    """Whether a text is words with tags in columns. For `predict`, give the `tags` that were learned."""
    rows = _layout(text)[1]
    columns = [[cell for cell in column if any(map(str.isalpha, cell))] for column in zip(*rows, strict=True)]
    if any(2 * sum(cell in tags for cell in column) > len(column) for column in columns[1:]):
        return len(rows) > 1
    if not columns or not (last := columns[-1]):
        return False
    has_sentences = bool(re.search(r"\S.*\n[ \t;,]*\n", text[:100_000]))
    if 2 * sum(bool(TAG.fullmatch(cell)) for cell in last) > len(last):
        return not tags or (has_sentences and len(rows[0]) > 2)
    return not tags and has_sentences and 2 * len(set(last)) <= len(last)  # tags in lower case


def _layout(text: str) -> tuple[str, list[list[str]]]:
    """The separator that gives most lines one number of cells, and some of those lines' cells."""
    lines = [line for line in text[:100_000].split("\n")[:SAMPLE_LINES] if not _is_comment(line)]
    best: tuple[str, list[list[str]]] = (SEPARATORS[0], [])
    for separator in SEPARATORS:
        rows = [cells for line in lines if (cells := _cells(line, separator))]
        for width, count in Counter(len(row) for row in rows if len(row) > 1).most_common(1):
            if count > len(best[1]) and 3 * count >= 2 * len(rows):
                best = separator, [row for row in rows if len(row) == width]
    return best


def _is_comment(line: str) -> bool:
    return line.lstrip(' "').startswith((NEW_DOCUMENT, "```")) or bool(COMMENT.match(line))


def _cells(line: str, separator: str) -> list[str]:
    """A line's cells. A quotation mark can be a word, so it is removed only if the line is valid CSV."""
    if separator == " ":
        return re.findall(r"[^ \t]+", line)
    cells = line.split(separator)
    if '"' in line and cells[0] != '""' and (cells[0] != '"' or line.startswith(f'"{separator}"')):
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


class TagColumns:
    """A file's sentences, with the tags of one column, counted from 1. By default that is the last."""

    def __init__(self, text: str, file: object, column: int | None = None) -> None:
        self.separator, rows = _layout(text)
        self.lines, self.width = text.rstrip("\n").split("\n"), len(rows[0])
        if column and column > self.width:
            raise InputError(f"{file} has only {self.width} columns", "Give a lower number.", key="column")
        self.sentences: list[Sentence] = []
        self.word_lines: list[int] = []
        self._read(file, (column or self.width) - 1)

    def _read(self, file: object, column: int) -> None:
        words, tags = list[str](), list[str]()
        first = self._first_line(file)
        for number, line in enumerate(self.lines[first - 1 :], first):
            if _is_comment(line) or not any(cells := _cells(line, self.separator)):
                words, tags = [], []
                continue
            if len(cells) != self.width and len(spaced := _cells(line, " ")) == self.width:
                cells = spaced
            if len(cells) != self.width or not (cells[0] and cells[column]):
                cause = f"this line has {sum(map(bool, cells))} columns, not {self.width}"
                raise InputError(cause, SHAPE, file=file, line=number)
            if not words:
                self.sentences.append(Sentence(words, tags))
            words.append(cells[0])
            tags.append(cells[column])
            self.word_lines.append(number)
            check_length(words, file, number)

    def _first_line(self, file: object) -> int:
        """The first word's line, under any title and any header."""
        lines = [(number, line) for number, line in enumerate(self.lines[:SAMPLE_LINES], 1) if line.strip()]
        lines = [(number, line) for number, line in lines if not _is_comment(line)]
        tags = Counter(cell for _, line in lines for cell in _cells(line, self.separator)[-1:])

        are_capitals = 2 * sum(tags[tag] for tag in tags if TAG.fullmatch(tag)) > tags.total()

        def is_title(line: str) -> bool:
            cells = _cells(line, self.separator)
            if not cells or tags[cells[-1]] > 1:
                return not cells
            is_header = cells[0].lower() in WORD_NAMES and cells[-1].lower() in TAG_NAMES
            return is_header or len(cells) != self.width or (are_capitals and not TAG.fullmatch(cells[-1]))

        return below_title(lines, is_title, file)[0][0]

    def retagged(self, sentences: Sequence[Sentence]) -> Iterator[str]:
        """The file's lines, with these sentences' tags in one more column, as `conlleval` reads them."""
        tags = (tag for sentence in sentences for tag in sentence.tags)
        tag_at = dict(zip(self.word_lines, tags, strict=True))
        for number, line in enumerate(self.lines, 1):
            yield f"{line.rstrip()}{self.separator}{tag_at[number]}" if number in tag_at else line
