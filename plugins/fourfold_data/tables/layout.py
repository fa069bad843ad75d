"""Where a table is in its file: under the titles and its header, and above the notes."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import median_high
from typing import NamedTuple

from fourfold import remark
from fourfold_data.spelling import plain_name
from fourfold_data.tables.delimited import WHITESPACE, Record, first_lines
from fourfold_data.tables.headers import Row, is_header, is_units
from fourfold_data.tables.numbers import Mark, is_number
from fourfold_data.tables.totals import SUMMARY

MOST_MARGIN = 50  # records above or below the table
NOTE = re.compile(
    r"(?:sources?|notes?|quelle|total)\s*:|(?:exported|generated) |©|[*#] |```|\(?\d+ rows", re.IGNORECASE
)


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


class Head(NamedTuple):
    """The top of a table."""

    names: Row  # '' for a column that has none
    headed: bool
    first: int  # the first record that is data
    place: int  # of the row under the header


def find_head(sample: Sequence[Record], file: object, separator: str | None, hints: Hints) -> Head:
    """The top of the table in a file that starts with these records."""
    rows = [list(map(str.strip, record.cells)) for record in sample]
    top, headed = _find_top(sample, rows, hints)
    if top:
        remark(f"{file}: the table starts on line {sample[top].line}; what is above is read as a title.")
    if not (headed if hints.header is None else hints.header):
        return Head([""] * _usual_width(rows[top:]), False, top, sample[top].place if top else 0)
    first = top + 1
    has_rows = len(rows) - first > (1 if hints.questions else 3)
    if has_rows and not hints.prose and is_units(rows[first], rows[first + 1 :]):
        remark(f"{file}: line {sample[first].line} is read as units under the header, so it is left out.")
        first += 1
    names = [" ".join(name.split()) for name in rows[top]]
    names[0] = names[0].lstrip("# ") or names[0]  # numpy writes the header as a comment
    if separator == WHITESPACE and names[0] == "#" and len(names) > _usual_width(rows[first:]) > 0:
        del names[0]
    if _has_row_names(rows[first:], len(names), separator in (WHITESPACE, "\t") and not hints.prose):
        names.insert(0, "")
    return Head(names, True, first, sample[top].place + 1)


def count_notes(last: Sequence[Record], width: int, hints: Hints) -> int:
    """How many of a file's `last` records are notes under a table that is so wide."""
    end = len(last)
    for place in reversed(range(1, len(last) if width > 1 else 0)):
        row = list(map(str.strip, last[place].cells))
        set_apart = _has_gap_above(last, place) and not _has_gap_above(last, place - 1)
        could_be_data = _filled(row) > 1 or not row[0] or is_number(row[0])
        could_be_data |= hints.questions and (hints.prose or len(row[0].split()) < 3)
        if NOTE.match(row[0]) and (set_apart or _filled(row) == 1):
            end = place
        elif len(row) >= width and could_be_data:
            break
        elif set_apart or (len(row) < width and SUMMARY.fullmatch(row[0])):
            end = place
    return len(last) - end


def lone_header(text: str, names: Collection[str]) -> tuple[int, str] | None:
    """The line, from 0, that is the header of a single column, and which of these names it holds."""
    lines = [line.strip('" ') for line in first_lines(text)[:MOST_MARGIN]]
    wanted = set(map(plain_name, names))
    for place, (above, name) in enumerate(zip(["", *lines], lines, strict=False)):
        if plain_name(name) in wanted and (not above or above.startswith(("#", "```", "sep="))):
            cells = re.split("[,;|\t]", next(filter(None, lines[place + 1 :]), ""))
            is_title = len(cells) > 1 and plain_name(name) in (plain_name(cell.strip('" ')) for cell in cells)
            return None if is_title else (place, name)
    return None


def _find_top(sample: Sequence[Record], rows: list[Row], hints: Hints) -> tuple[int, bool]:
    """The first record of the table itself, and whether it is a header."""
    wanted = set(map(plain_name, hints.names))
    named = [len(wanted.intersection(map(plain_name, row))) for row in rows[: MOST_MARGIN + 1]]
    width, filled = _usual_width(rows), median_high(map(_filled, rows))

    def is_title(top: int) -> bool:
        row = rows[top]
        has_gaps = len(row) == width and any(map(is_number, row[1:]))  # a title stands on the left
        is_comment = row[0].startswith("# ")
        if (_filled(row) < min(2, filled) and not has_gaps) or (is_comment and len(row) != width):
            return True
        if top + 2 >= len(rows) or named[top + 1] < named[top]:
            return False
        stands_out = (
            is_comment or len(row) != width or _filled(row) < filled or _has_gap_above(sample, top + 1)
        )
        return stands_out and is_header(rows[top + 1], rows[top + 2 :], prose=hints.prose, margin=1)

    if wanted and len(wanted) in named and (len(wanted) > 1 or width == 1):
        return named.index(len(wanted)), True
    top = next((top for top in range(min(len(rows), MOST_MARGIN)) if not is_title(top)), 0)
    has_names = 2 * named[top] >= len(wanted) > 0
    return top, has_names or is_header(rows[top], rows[top + 1 :], prose=hints.prose)


def _has_row_names(rows: list[Row], names: int, may_be_words: bool) -> bool:
    """R's `write.table` numbers or names the rows, in a column that the header lacks."""
    rows = rows[:MOST_MARGIN]
    if len(rows) < 2 or any(len(row) != names + 1 for row in rows) or not any(row[-1] for row in rows):
        return False
    firsts = [row[0] for row in rows]
    return len(set(firsts)) == len(rows) if may_be_words else firsts == [str(n + 1) for n in range(len(rows))]


def _usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _has_gap_above(records: Sequence[Record], place: int) -> bool:
    return place > 0 and records[place].place > records[place - 1].place + 1


def _filled(row: Row) -> int:
    return sum(map(bool, row))
