"""Word senses: which meaning a word has in a context."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal

from fourfold import Count, InputError, Items, Source, read_text
from fourfold_data import BagOfWords, ClassificationDataset, Documents, Examples, as_items, fetch
from fourfold_language.corpora import read_senseval
from fourfold_language.sentences import Use
from fourfold_language.tokens import fold

SEPARATOR = re.compile(r'^(?:[^\t\n]*(\t)|[^;,\n]*([;,])) *"?\d+"? *(?:\1|\2)', re.MULTILINE)
NUMBERED = re.compile(r"(?:[^\t]*\t)?\s*(\d{1,9})\s*\t(.*)")
MARKED = re.compile(r"(.*?)\*([^\s*]+)\*(.*)")
TOKEN = re.compile(r"\w+(?:['’-]\w+)*|\S")
HEADER_WORDS = 3  # the most in a column's name
SHAPE = "A line is sense<TAB>position<TAB>words, and the first word's position is 0."


class WordUses(Documents, base=True):
    """A dataset of one word's uses. It reads lines of sense<TAB>position<TAB>words."""

    word: Literal["interest", "serve", "line", "hard"] = "interest"
    """Which of the Senseval samples to use, when there is no `train`."""

    def shipped(self) -> tuple[Examples, None]:
        return Examples(*zip(*read_senseval(self.uses(fetch("senseval")), self.word), strict=True)), None

    def read(self, path: Path) -> Examples:
        rows = list(_rows(read_text(path), path))
        return Examples((use for use, _ in rows), (sense for _, sense in rows))

    def questions(self, source: Source) -> Items:
        """A file like those for training, with or without senses; or else lines with a *starred* word."""
        text = source.text()
        if (found := SEPARATOR.search(text)) and (found[1] or (source.path and source.path.suffix == ".csv")):
            return as_items(use for use, _ in _rows(text, source, labelled=False))
        return as_items(_question(line, source, number) for number, line in Source(content=text).lines())

    def describe(self, item: Use) -> str:
        words = item.split()
        words[item.position] = f"*{words[item.position]}*"
        first = max(0, item.position - 12)
        return " ".join(["…"] * (first > 0) + words[first:])


class WordSenses(WordUses, ClassificationDataset):
    """Tell which sense is meant. It ships with Senseval's "interest", "serve", "line" and "hard"."""


class ContextWords(BagOfWords):
    """The bag of words around a word, with its neighbours by their places and in pairs."""

    window: Count = 2
    """How many neighbours on each side are known by their places."""

    def setup(self, task: WordUses) -> None:  # type: ignore[override]
        super().setup(task)

    def terms_of(self, documents: Iterable[Any]) -> Iterator[list[str]]:
        return map(self._context, documents)

    def _context(self, use: Use) -> list[str]:
        edge = ["∅"] * (self.window + 1)
        words, at = [*edge, *fold(use).split(), *edge], len(edge) + use.position
        bag = words[len(edge) : -len(edge)]
        placed = [f"word[{offset}]={words[at + offset]}" for offset in range(-self.window, self.window + 1)]
        pairs = [
            f"word[{a}] word[{b}]={words[at + a]} {words[at + b]}" for a, b in ((-2, -1), (-1, 1), (1, 2))
        ]
        return bag + 2 * placed + pairs  # the nearest words say most, so they count twice


def _rows(text: str, file: object, labelled: bool = True) -> Iterator[tuple[Use, str]]:
    """Each use with its sense. Titles and a header may stand above the first."""
    if not (first := SEPARATOR.search(text)):
        raise InputError("there are no uses of a word in it", SHAPE, file=file)
    mark, above = first[1] or first[2], text.count("\n", 0, first.start())
    for number, line in enumerate(text.split("\n"), 1):
        cells = _cells(line, mark)
        if not cells or (number <= above and _is_heading(cells)):
            continue
        if len(cells) < 3 or not (cells[1].isdecimal() and len(cells[1]) < 10) or (labelled and not cells[0]):
            raise InputError("this line lacks a sense, a position or words", SHAPE, file=file, line=number)
        yield _use(mark.join(cells[2:]).split(), int(cells[1]), file, number), cells[0]


def _is_heading(cells: list[str]) -> bool:
    """Whether a line is a title or a header, and not a use whose position is spoilt."""
    return len(cells) < 3 or (cells[1][:1].isalpha() and len(cells[2].split()) <= HEADER_WORDS)


def _cells(line: str, mark: str) -> list[str]:
    """A line's cells. Quotes are words too, so they only quote where a spreadsheet's rules hold."""
    try:
        cells = next(csv.reader(io.StringIO(line), delimiter=mark, strict=True), [])
    except csv.Error:
        cells = line.split(mark)
    if mark == "\t" and re.search(r'\t" ', line) and '""' not in line:
        cells = line.split(mark)
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells[:2]] + cells[2:]


def _question(line: str, file: object, number: int) -> Use:
    if numbered := NUMBERED.fullmatch(line):
        return _use(numbered[2].split(), int(numbered[1]), file, number)
    if marked := MARKED.fullmatch(line):
        before, after = TOKEN.findall(marked[1]), TOKEN.findall(marked[3])
        return Use([*before, marked[2], *after], len(before))
    remedy = "Put stars around it, as in: the *interest* rate rose. Or write position<TAB>words."
    raise InputError("this line does not say which word is meant", remedy, file=file, line=number)


def _use(words: list[str], position: int, file: object, number: int) -> Use:
    if position >= len(words):
        raise InputError(f"there is no word {position} in {len(words)}", SHAPE, file=file, line=number)
    return Use(words, position)
