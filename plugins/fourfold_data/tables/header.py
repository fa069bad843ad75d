"""Finding the header in the first rows of a text file or a sheet."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import dropwhile, zip_longest
from statistics import median_high, mode
from typing import NamedTuple

from fourfold import InputError, remark
from fourfold_data.spelling import loose, plain_name
from fourfold_data.tables.dates import is_date
from fourfold_data.tables.numbers import NO_NUMBER, Mark, any_number, filled, is_number

SAMPLE_ROWS, SAMPLE_COLUMNS, MOST_TITLES = 300, 200, 50
LABEL_NAMES = frozenset({"label", "class", "target", "category", "topic", "sentiment"})
TEXT_NAMES = frozenset({"text", "message", "document", "content", "body", "review", "sentence"})
LONGEST_TEXT_NAME = 3  # words in the name of a column of documents
NO_EVIDENCE = NO_NUMBER | {"inf", "-inf", "#div/0!", "#value!", "#ref!", "#num!", "#name?"}
YEARS = range(1800, 2200)

Row = list[str]
Sample = dict[int, Row]  # the first rows that are not empty, stripped, by their lines


@dataclass(frozen=True)
class Hints:
    """What is known of a table before it is read. The file itself must show the rest."""

    separator: str | None = None
    header: bool | None = None
    mark: Mark | None = None
    sheet: str | None = None  # of a workbook
    names: Collection[str] = ()  # some that its header should have
    categorical: Collection[str] = ()  # columns that are text, whatever they look like
    prose: bool = False  # it holds documents, which may spill into more cells
    questions: bool = False  # it is for `predict`, so its few rows may be unlike each other


class Header(NamedTuple):
    """The top of a table."""

    names: Row  # '' for a column that has none
    exists: bool
    line: int  # the table's rows are those below this line
    last_line: int  # the same, or the line of the units under the names


def find_header(sample: Sample, file: object, hints: Hints) -> Header:
    """The header of the table in a file that starts with these rows."""
    if not sample:
        raise InputError("this is empty", "Is it the right file?", file=file)
    lines, rows = list(sample), list(sample.values())
    top, exists = _find_top(lines, rows, hints)
    if top:
        remark(f"{file}: the table starts on line {lines[top]}; what is above is read as a title.")
    if not (exists if hints.header is None else hints.header):
        above = lines[top] - 1 if top else 0
        return Header([""] * _usual_width(rows[top:]), False, above, above)
    last = top
    if not hints.prose and len(rows) - top > (2 if hints.questions else 4) and _are_units(*rows[top + 1 :]):
        last += 1
        remark(f"{file}: line {lines[last]} is read as units under the header, so it is left out.")
    names = [rows[top][0].lstrip("# ") or rows[top][0], *rows[top][1:]]  # numpy writes '# ' before it
    if names[0] == "#" and len(names) > _usual_width(rows[top:]):
        del names[0]
    return Header(names, True, lines[top], lines[last])


def _find_top(lines: list[int], rows: list[Row], hints: Hints) -> tuple[int, bool]:
    """Which row is the first under the titles, and whether it is a header."""
    wanted = set(map(plain_name, hints.names))
    named = [len(wanted.intersection(map(plain_name, row))) for row in rows[: MOST_TITLES + 1] if wanted]
    width, usually_filled = _usual_width(rows), median_high(sum(map(bool, row)) for row in rows)
    if len(wanted) in named and (len(wanted) > 1 or width == 1):
        return named.index(len(wanted)), True

    def is_title(top: int) -> bool:
        row, used = rows[top], sum(map(bool, rows[top]))
        has_gaps = len(row) == width and any(map(is_number, row[1:]))  # a title stands on the left
        if (used < min(2, usually_filled) and not has_gaps) or (row[0][:2] == "# " and len(row) != width):
            return True
        if top + 2 >= len(rows) or (wanted and named[top + 1] < named[top]):
            return False
        stands_out = len(row) != width or used < usually_filled or lines[top + 1] > lines[top] + 1
        return (stands_out or row[0][:2] == "# ") and _votes(rows[top + 1], rows[top + 2 :], hints.prose) > 0

    top = next((top for top in range(min(len(rows), MOST_TITLES)) if not is_title(top)), 0)
    has_names = bool(wanted) and 2 * named[top] >= len(wanted)
    return top, has_names or _votes(rows[top], rows[top + 1 :], hints.prose) >= (1 if hints.prose else 0)


def _votes(row: Row, below: list[Row], prose: bool) -> int:
    """How many more of a row's cells look like names than like the cells below them."""
    has_usual_name = not (LABEL_NAMES | TEXT_NAMES).isdisjoint(map(loose, row))
    if not below:
        return 1 if has_usual_name else -any(map(is_number, row))
    pairs = _with_columns(row, below)
    if _counts_columns(row, below, has_words=not all(_are_values(column) for _, column in pairs)):
        return 1
    votes = sum(_vote(cell, column, prose) for cell, column in pairs)
    above_values = [cell for cell, column in pairs if _are_values(column)]
    if not all(map(_is_value, above_values)):
        return votes or 1  # a word above numbers settles a tie
    if above_values or (below.count(row) > max(1, len(below) / 20) and not has_usual_name):
        return -1  # joined files repeat their header, but not so often
    sentences = sum(len(cell.split()) > LONGEST_TEXT_NAME for cell in row) if prose else 0
    is_stranger = any(cell not in column and min(Counter(column).values()) >= 5 for cell, column in pairs)
    return votes + has_usual_name - (0 if is_stranger else 2 * sentences)  # a form's question is a name


def _vote(cell: str, column: Row, prose: bool) -> int:
    """1 if a cell looks like the name of the column below it, -1 if like one of its cells, or else 0."""
    if _are_values(column):
        numbers = [value for value in map(any_number, column) if value is not None]
        if numbers and (value := any_number(cell)) is not None:
            return -(min(numbers) <= value <= max(numbers))
        return -1 if is_date(cell) else 1
    if prose and 2 * sum(" " in other for other in column) > len(column) < 2 * len(set(column)):
        return int(cell.isidentifier())  # one word above sentences
    if loose(cell) in map(loose, set(column)):
        return -1
    return int(2 * len(set(column)) <= len(column))  # the cells repeat, and it is none of them


def _are_units(row: Row, *below: Row) -> bool:
    """Whether the row under a header is more of it: words above numbers, and nothing like data."""
    pairs = _with_columns(row, list(below))
    is_unlike = all(_vote(cell, column, False) >= 0 and not is_number(cell) for cell, column in pairs)
    return is_unlike and any(_are_values(column) for _, column in pairs)


def _counts_columns(row: Row, below: list[Row], has_words: bool) -> bool:
    """Whether a row's numbers are names: years in order, or columns as pandas numbers them."""
    names = list(dropwhile(("", "Unnamed: 0").__contains__, row))
    from_0, from_1 = ([str(place) for place, _ in enumerate(names, first)] for first in (0, 1))
    has_index = len(names) < len(row) and len({other[0] for other in below}) == len(below)
    if len(names) > 1 and ((has_words and row in (from_0, from_1)) or (has_index and names == from_0)):
        return True
    if len(names) > 2 and names[:-1] == from_0[:-1] and (len(names) > 3 or not is_number(names[-1])):
        return True  # the last column may have been added, with a name
    years = [any_number(cell) or 0 for cell in row if is_number(cell)]
    are_years = len(years) > 1 and years[0] in YEARS and years == [years[0] + n for n in range(len(years))]
    return are_years and not any(
        cell in column for cell, column in _with_columns(row, below) if not is_number(cell)
    )


def _with_columns(row: Row, below: list[Row]) -> list[tuple[str, Row]]:
    """Each cell of a row with the cells below it. Missing values and repeats of the row are no evidence."""
    others = (
        other[:SAMPLE_COLUMNS]
        for other in below
        if any(loose(one) != loose(two) for one, two in zip_longest(row, other, fillvalue=""))
    )
    pairs = zip(row, map(filled, zip_longest(*others, fillvalue="")), strict=False)
    return [(cell, column) for cell, column in pairs if column and cell.casefold() not in NO_EVIDENCE]


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _are_values(column: Row) -> bool:
    """Whether nearly all of a column's first cells are numbers or dates."""
    return sum(map(_is_value, column[:30])) >= 0.9 * len(column[:30])


def _usual_width(rows: list[Row]) -> int:
    return mode(sorted(map(len, rows), reverse=True))
