"""What people put around a table: titles above it, and notes and totals below."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from statistics import median_high

from fourfold_data.spelling import loose, plain_name
from fourfold_data.tables.cells import NO_NUMBER, is_number
from fourfold_data.tables.headers import Row, is_header
from fourfold_data.tables.records import Record

MOST_MARGIN = 50  # records above or below the table
SUMMARY = re.compile(
    r"(?:grand |sub-?)?(?:totals?|sum|average|avg|mean|median|std ?dev|count"
    r"|gesamt|summe|mittelwert|totale|totaal|somme|moyenne|suma|итого|合计|合計):?"
)
NOTE = re.compile(
    r"(?:sources?|notes?|quelle|total)\s*:|(?:exported|generated) |©|[*#] |```|\(?\d+ rows", re.IGNORECASE
)


def find_top(sample: Sequence[Record], expected: Collection[str], prose: bool) -> tuple[int, bool]:
    """The first record of the table itself, and whether it is a header, which has the `expected` names."""
    rows = [_stripped(cells) for _, cells in sample]
    wanted = set(map(plain_name, expected))
    named = [len(wanted.intersection(map(plain_name, row))) for row in rows[: MOST_MARGIN + 1]]
    width, filled = usual_width(rows), median_high(map(_filled, rows))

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
        return stands_out and is_header(rows[top + 1], rows[top + 2 :], prose=prose, margin=1)

    tops = range(min(len(rows), MOST_MARGIN))
    if len(wanted) > 1 and len(wanted) in named:
        return named.index(len(wanted)), True
    top = next((top for top in tops if not is_title(top)), 0)
    return top, 2 * named[top] >= len(wanted) > 0 or is_header(rows[top], rows[top + 1 :], prose=prose)


def find_end(last: Sequence[Record], first: Sequence[Record]) -> int:
    """How many of a file's `last` records belong to the table, which its `first` ones show."""
    width, end = usual_width([cells for _, cells in first]), len(last)
    if width == 1:
        return end
    for place in reversed(range(1, len(last))):
        row = _stripped(last[place][1])
        set_apart = _has_gap_above(last, place) and not _has_gap_above(last, place - 1)
        if _is_summary(row, [*first, *last]) or (NOTE.match(row[0]) and (set_apart or _filled(row) == 1)):
            end = place
        elif len(row) >= width and (_filled(row) > 1 or not row[0] or is_number(row[0])):
            break
        elif set_apart:
            end = place
    return end


def subtotals(cells: Collection[str]) -> list[str]:
    """The first cells that mark a subtotal among the rows: that word, or 'East Total' under 'East'."""
    groups = set(cells) - {""}
    totals = [cell for cell in cells if cell[-5:].lower() == "total"]
    return [cell for cell in totals if loose(cell[:-5]) in ("sub", "sub-") or cell[:-5].rstrip() in groups]


def usual_width(rows: Sequence[Row]) -> int:
    """The commonest number of cells."""
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _is_summary(row: Row, records: Sequence[Record]) -> bool:
    """Whether a row is numbers after a word such as 'Total', which is in no other row."""
    name, *sums = [cell for cell in row if cell.casefold() not in NO_NUMBER] or [""]
    if not (SUMMARY.fullmatch(loose(name)) and sums and all(map(is_number, sums))):
        return False
    return len({line for line, cells in records if name in _stripped(cells)}) == 1


def _has_gap_above(records: Sequence[Record], place: int) -> bool:
    if place == 0:
        return False
    line, cells = records[place - 1]
    return records[place][0] > line + 1 + sum(cell.count("\n") for cell in cells)


def _stripped(cells: Row) -> Row:
    return list(map(str.strip, cells))


def _filled(row: Row) -> int:
    return sum(map(bool, row))
