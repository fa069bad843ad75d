"""Whether a row names the columns. Each of its cells gives evidence, beside the cells below it."""

from collections import Counter
from enum import Enum, auto
from itertools import dropwhile, zip_longest

import numpy as np

from fourfold_data.spelling import loose
from fourfold_data.tables.dates import is_date
from fourfold_data.tables.numbers import NO_NUMBER, any_number, is_number

LABEL_NAMES = frozenset({"label", "class", "target", "category", "topic", "sentiment"})
TEXT_NAMES = frozenset({"text", "message", "document", "content", "body", "review", "sentence"})
FAILED_SUMS = frozenset({"inf", "-inf", "#div/0!", "#value!", "#ref!", "#num!", "#name?"})
INDEX_NAMES = frozenset({"", "Unnamed: 0"})  # what pandas calls its row numbers
LONGEST_TEXT_NAME = 3  # words in the name of a column of documents
NEARLY_ALL = 0.9
MANY_TIMES = 5
WITNESSES = 200  # columns
YEARS = range(1800, 2200)

Row = list[str]


class Sign(Enum):
    """What a cell is, beside the cells below it."""

    WORD_OVER_VALUES = auto()  # above numbers or dates
    WORD_OVER_SENTENCES = auto()
    NEW_CATEGORY = auto()  # the cells below repeat, and it is none of them
    STRANGER = auto()  # the same, where every category below comes many times
    LIKE_THE_REST = auto()  # a category that comes again, or a date above dates
    NUMBER_IN_RANGE = auto()
    OTHER_NUMBER = auto()
    SENTENCE = auto()
    NOTHING = auto()


LIKE_NAMES = {Sign.WORD_OVER_VALUES, Sign.NEW_CATEGORY, Sign.STRANGER}


def is_header(row: Row, below: list[Row], *, prose: bool, margin: int = 0) -> bool:
    """Whether a row is unlike the rows below it. A row of words needs a `margin` of evidence."""
    has_usual_name = not (LABEL_NAMES | TEXT_NAMES).isdisjoint(map(loose, row))
    if not below:
        return has_usual_name or not (prose or any(map(is_number, row)))
    signs = _signs(row, below, prose)
    if row in (_count(0, row), _count(1, row)) and not LIKE_NAMES.isdisjoint(signs):
        return True  # 1, 2, 3, with a number above words
    if _counts_columns(row, below):  # such as 2022, 2023, 2024
        del signs[Sign.NUMBER_IN_RANGE], signs[Sign.OTHER_NUMBER]
    lead = sum(signs[sign] for sign in LIKE_NAMES) - signs[Sign.LIKE_THE_REST]
    if signs[Sign.WORD_OVER_VALUES]:
        return lead >= signs[Sign.NUMBER_IN_RANGE]
    if signs[Sign.NUMBER_IN_RANGE] or signs[Sign.OTHER_NUMBER]:
        return False
    if not has_usual_name and sum(_is_repeat(other, row) for other in below) > max(1, len(below) / 20):
        return False  # joined files repeat their header, but not so often
    if has_usual_name or signs[Sign.WORD_OVER_SENTENCES]:
        lead += 1
    if not signs[Sign.STRANGER]:  # a form's question can head a column, too
        lead -= 2 * signs[Sign.SENTENCE]
    return lead >= (1 if prose else margin)


def is_units(row: Row, below: list[Row]) -> bool:
    """Whether the row under a header is more of it: words above numbers, and nothing like data."""
    signs = set(_signs(row, below, prose=False))
    return Sign.WORD_OVER_VALUES in signs and signs <= {*LIKE_NAMES, Sign.NOTHING}


def _signs(row: Row, below: list[Row], prose: bool) -> Counter[Sign]:
    columns = zip_longest(*(other[:WITNESSES] for other in below if not _is_repeat(other, row)), fillvalue="")
    return Counter(
        _sign(cell, [other for other in column if other.casefold() not in NO_NUMBER], prose)
        for cell, column in zip(row, columns, strict=False)
    )


def _is_repeat(row: Row, other: Row) -> bool:
    return all(loose(one) == loose(two) for one, two in zip_longest(row, other, fillvalue=""))


def _sign(cell: str, below: list[str], prose: bool) -> Sign:
    if not below or cell.casefold() in NO_NUMBER | FAILED_SUMS:
        return Sign.NOTHING
    numbers = [value for value in map(any_number, below) if value is not None]
    if 2 * len(numbers) > len(below):
        if (value := any_number(cell)) is not None:
            return Sign.NUMBER_IN_RANGE if min(numbers) <= value <= max(numbers) else Sign.OTHER_NUMBER
        return Sign.WORD_OVER_VALUES if len(numbers) >= NEARLY_ALL * len(below) else Sign.NOTHING
    if sum(map(is_date, below)) >= NEARLY_ALL * len(below):
        return Sign.LIKE_THE_REST if is_date(cell) else Sign.WORD_OVER_VALUES
    if prose and len(cell.split()) > LONGEST_TEXT_NAME:
        return Sign.SENTENCE
    if loose(cell) in map(loose, set(below)):
        return Sign.LIKE_THE_REST
    if min(Counter(below).values()) >= MANY_TIMES:
        return Sign.STRANGER
    if 2 * len(set(below)) <= len(below):
        return Sign.NEW_CATEGORY
    if prose and cell.isidentifier() and 2 * sum(" " in other for other in below) > len(below):
        return Sign.WORD_OVER_SENTENCES
    return Sign.NOTHING


def _counts_columns(row: Row, below: list[Row]) -> bool:
    """Whether a row's numbers count up: years, or columns as pandas numbers them."""
    names = list(dropwhile(INDEX_NAMES.__contains__, row))
    numbered = names[:-1]  # the last column may have been added, with a name
    if len(numbered) > 1 and numbered == _count(0, numbered) and (len(names) > 3 or not is_number(row[-1])):
        return True
    if len(row) > len(names) > 1 and names == _count(0, names):  # so few could be data, but for an index
        return len({tuple(other[:1]) for other in below}) == len(below)
    years = [any_number(cell) for cell in row if is_number(cell)]
    return len(years) > 1 and years[0] in YEARS and set(np.diff(np.array(years))) == {1}


def _count(first: int, row: Row) -> Row:
    return [str(place) for place, _ in enumerate(row, first)]
