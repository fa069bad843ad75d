"""Files of a word's uses: sense<TAB>position<TAB>words."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import product

from fourfold import InputError, Source, below_title
from fourfold_language.sentences import Use
from fourfold_language.tokens import fold

SEPARATOR = re.compile(
    r'^(?:[^\t\n]*(?P<tab>\t)|[^;,\n]*(?P<other>[;,])) *"?\d+(?:\.0+)?"? *(?:\1|\2)', re.MULTILINE
)
POSITION = re.compile(r"\d{1,9}(?:\.0+)?")  # a data frame may save 3 as 3.0
NUMBERED = re.compile(r"(?:[^\t]*\t)? *(\d{1,9}) *\t(.*)")
MARKED = re.compile(r"(.*?)\*([^\s*]+)\*(.*)")
TOKEN = re.compile(r"\w+(?:['’-]\w+)*|\S")
COLUMN_NAMES = {"sense", "label"}, {"position", "index"}, {"words", "tokens", "text", "context", "sentence"}
HEADER_LINES = 20  # a header is looked for in this many lines
HEADER_WORDS = 3  # the most in a column's name
STEM = 3  # the letters that a word's forms tend to share
ENOUGH_USES, MOST_CHECKED = 10, 200  # to tell which word they are about
INCOMPLETE = "this line lacks a sense, a position or words"
SHAPE = "A line is sense<TAB>position<TAB>words, and the first word's position is 0."


def read_uses(text: str, file: object) -> list[tuple[Use, str]]:
    """Each use, with its sense."""
    rows = _rows(_in_usual_order(text), file, labelled=True)
    _check_positions([use for use, _ in rows], file)
    return rows


def read_questions(source: Source) -> list[Use]:
    """A file like those for training, with or without senses; or else lines with a *starred* word."""
    text = _in_usual_order(source.text())
    if _is_table(text):
        uses = [use for use, _ in _rows(text, source, labelled=False)]
        _check_positions(uses, source)
        return uses
    return [_question(line, source, number) for number, line in Source(content=text).lines()]


def _in_usual_order(text: str) -> str:
    """If a header names the three columns, keep only those, in the order sense, position, words."""
    lines = text.split("\n")
    for number, mark in product(range(min(len(lines), HEADER_LINES)), "\t;,"):
        names = [name.strip().lower() for name in _cells(lines[number], mark)]
        columns = [next((i for i, name in enumerate(names) if name in usual), -1) for usual in COLUMN_NAMES]
        if -1 not in columns and (columns != [0, 1, 2] or len(names) > 3):
            rows = (dict(enumerate(_cells(line, mark))) for line in lines[number:])
            kept = ("\t".join(row.get(column, "") for column in columns) for row in rows)
            return "\n".join([*lines[:number], *kept])
    return text


def _is_table(text: str) -> bool:
    """Whether there is a row like those for training, with no other kind of question before it."""
    if not (first := SEPARATOR.search(text)):
        return False
    lines = text[: first.start()].split("\n")
    if not first["tab"]:  # the commas may be a question's own
        lines.append(text[first.start() :].partition("\n")[0])
    return not any(map(_is_question, lines))


def _check_positions(uses: Sequence[Use], file: object) -> None:
    """The uses are all of one word. If that is always just before the position, the file counts from 1."""
    if len(uses) < ENOUGH_USES or not all(use.position for use in uses):
        return
    if _share_of_commonest_word(uses, -1) > 0.9 and _share_of_commonest_word(uses, 0) < 0.5:
        raise InputError("its positions seem to count from 1", SHAPE, file=file)


def _share_of_commonest_word(uses: Sequence[Use], offset: int) -> float:
    sample = uses[:: 1 + len(uses) // MOST_CHECKED]
    stems = Counter(fold(use.split()[use.position + offset])[:STEM] for use in sample)
    return max(stems.values()) / len(sample)


def _rows(text: str, file: object, labelled: bool) -> list[tuple[Use, str]]:
    """Each use with its sense. Titles and a header may stand above the first."""
    if not (first := SEPARATOR.search(text)):
        raise InputError("there are no uses of a word in it", SHAPE, file=file)
    mark = first["tab"] or first["other"]
    every_line = text.split("\n")
    table = [[] if line.startswith("```") else _cells(line, mark) for line in every_line]
    lines = [(number, line) for number, line in enumerate(every_line, 1) if table[number - 1]]
    senses = cache(lambda: {cells[0] for cells in table if _is_use(cells)} - {""})

    def is_title(line: str) -> bool:
        """A line that starts with a known sense is a damaged use, to be reported, and not a title."""
        cells = _cells(line, mark)
        is_header = len(cells) > 2 and cells[1][:1].isalpha() and len(cells[2].split()) <= HEADER_WORDS
        if not is_header and len(cells) > 2:
            return False
        return len(cells) < 2 or cells[0] not in senses()

    rows = []
    for number, _ in below_title(lines, is_title, file):
        if not _is_use(cells := table[number - 1]) or (labelled and not cells[0]):
            raise InputError(INCOMPLETE, SHAPE, file=file, line=number)
        rows.append((_use(mark.join(cells[2:]).split(), int(float(cells[1])), file, number), cells[0]))
    return rows


def _is_use(cells: list[str]) -> bool:
    return len(cells) > 2 and bool(POSITION.fullmatch(cells[1]))


def _cells(line: str, mark: str) -> list[str]:
    """A line's cells. A quotation mark can be a word, so it is removed only if the line is valid CSV."""
    cells = line.split(mark)
    if '"' in line and '\t" ' not in line:  # a quoted cell does not begin with a space
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=mark, strict=True))
    while cells and not cells[-1].strip():
        cells.pop()
    cells[:2] = map(str.strip, cells[:2])
    return cells


def _is_question(line: str) -> bool:
    return bool(NUMBERED.fullmatch(line) or MARKED.fullmatch(line))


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
