"""A table of text cells, from CSV, TSV or ARFF: where it starts, and what its columns are called."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_high

from fourfold import InputError, remark, suggest
from fourfold_data.cells import NO_NUMBER, is_number
from fourfold_data.records import SAMPLE_RECORDS, Records, read_records
from fourfold_data.spelling import loose, places

MOST_TITLES = 50  # lines above the header
LONGEST_TEXT_NAME = 3  # words in the name of a column of documents
NEARLY_ALL = 0.9
MOST_CELLS = 10**8
ONE_COLUMN = "\t"  # as the separator, it leaves the commas of sentences and decimals alone
LABEL_NAMES = frozenset({"label", "class", "target", "category", "topic", "sentiment"})
TEXT_NAMES = frozenset({"text", "message", "document", "content", "body", "review", "sentence"})
TOTALS = frozenset({"total", "totals", "total:", "grand total", "sum"})
ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)


@dataclass
class Sheet:
    """Named columns of stripped cells."""

    file: object
    names: list[str]  # a column with no name is 'column N'
    columns: list[list[str]]
    lines: Sequence[int]  # where each row starts
    headed: bool = True
    separator: str = ","
    nominal: Collection[str] = ()  # the columns that the file itself declares to be categories
    spilt: Sequence[int] = ()  # the lines whose extra cells were joined to the last column

    def find(self, name: str, option: str) -> int:
        """The column with this name in any letter case, or else with this number from 1."""
        if (place := self.places([name])[name]) >= 0:
            return place
        if name.isdecimal() and 1 <= int(name) <= len(self.names):
            return int(name) - 1
        raise InputError(f"{self.file} has no column '{name}'", suggest(name, self.names), key=option)

    def places(self, names: Collection[str]) -> dict[str, int]:
        """The column for each name, or -1. Spaces, hyphens and underscores are alike."""
        found = places(names, self.names)
        near = places(map(_plain, names), list(map(_plain, self.names)))
        return {name: place if place >= 0 else near[_plain(name)] for name, place in found.items()}

    def is_named(self, column: int) -> bool:
        return self.names[column] != _unnamed(column)

    def fault(self, row: int, cause: str, remedy: str) -> InputError:
        return InputError(cause, remedy, file=self.file, line=self.lines[row])

    def labelled(self, column: int, missing: Collection[str]) -> list[int]:
        """The rows that have a label in this column. The user is told of the others."""
        cells = self.columns[column]
        blank = {cell for cell in set(cells) if cell.casefold() in missing}
        if lines := [line for line, cell in zip(self.lines, cells, strict=True) if cell in blank]:
            listed = ", ".join(map(str, lines[:5])) + (", ..." if len(lines) > 5 else "")
            remark(f"{self.file}: rows with no label are left out: {len(lines):,} (line {listed}).")
        return [row for row, cell in enumerate(cells) if cell not in blank]


def read_sheet(
    text: str,
    file: object,
    *,
    separator: str | None = None,
    header: bool | None = None,
    expected: Collection[str] = (),
    prose: bool = False,
) -> Sheet:
    """Read a table. `expected` names help to find the header. `prose` may spill into more cells."""
    if ARFF.match(text):
        return _read_arff(text, file)
    names_wanted = {_plain(name) for name in expected}
    if len(names_wanted) == 1 and _plain(text.lstrip().partition("\n")[0].strip('" ')) in names_wanted:
        separator = ONE_COLUMN
    records = read_records(text, file, separator, spaces=not prose)
    if not records.cells:
        raise InputError("this is empty", "Is it the right file?", file=file)
    top, headed = _find_top(records, names_wanted, prose)
    headed = headed if header is None else header
    if top:
        remark(f"{file}: the table starts on line {records.lines[top]}; what is above is read as a title.")
    head = [" ".join(cell.split()) for cell in records.cells[top]] if headed else []
    rows, lines = _body(records, top + headed, records.cells[top] if headed else None, file)
    width = len(head) if headed else _usual_width(rows)
    spilt = _square(rows, lines, head or [""] * width, file, records.separator if prose else None)
    columns = [list(map(str.strip, column)) for column in zip(*rows, strict=False)] or [[] for _ in head]
    pairs = list(zip_longest(head, columns[:width], fillvalue=""))
    kept = [(name, cells) for name, cells in pairs if name or any(cells)]
    if not headed:  # an empty column keeps its place, unless it only pads the end
        kept = pairs[: max(i for i, (_, cells) in enumerate(pairs) if any(cells)) + 1]
    names = [name or _unnamed(i) for i, (name, _) in enumerate(kept)]
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        remedy = "Rename one. If this line is no header, set task.header=false."
        raise InputError(f"two columns are called '{twice[0]}'", remedy, file=file, line=records.lines[top])
    columns = [list(cells) for _, cells in kept]
    return Sheet(file, names, columns, lines, headed, records.separator, spilt=spilt)


def _find_top(records: Records, expected: set[str], prose: bool) -> tuple[int, bool]:
    """The first record of the table itself, and whether it is a header."""
    sample = [[cell.strip() for cell in row] for row in records.cells[:SAMPLE_RECORDS]]
    tops = range(min(len(sample), MOST_TITLES))
    width, filled = _usual_width(sample), median_high(map(_filled, sample))
    named = [len(expected.intersection(map(_plain, sample[top]))) for top in tops]
    for top in tops:
        row = sample[top]
        if named[top] == len(expected) > 1:
            return top, True
        has_gaps = len(row) == width and any(map(is_number, row[1:]))  # a title stands on the left
        if (_filled(row) < min(2, filled) and not has_gaps) or row[0].startswith("# "):
            continue
        stands_apart = top + 1 < len(sample) and records.lines[top + 1] > records.lines[top] + 1
        unlike_the_rest = len(row) != width or _filled(row) < filled or stands_apart
        next_is_header = (
            unlike_the_rest
            and top + 2 < len(sample)
            and _is_header(sample[top + 1], sample[top + 2 :], prose, 1)
        )
        if not (next_is_header and named[top + 1 : top + 2] >= [named[top]]):
            return top, 2 * named[top] >= len(expected) > 0 or _is_header(row, sample[top + 1 :], prose)
    return 0, _is_header(sample[0], sample[1:], prose)


def _is_header(row: list[str], below: list[list[str]], prose: bool, margin: int = 0) -> bool:
    """Whether a row is unlike the rows below it. Each column votes, and a name above numbers decides."""
    votes, has_numbers = 0, False
    like_names = not (LABEL_NAMES | TEXT_NAMES).isdisjoint(map(loose, row))
    columns = zip_longest(*(other for other in below if other != row), fillvalue="")
    for cell, column in zip(row, columns, strict=False):
        cells = [other for other in column if other.casefold() not in NO_NUMBER]
        if not cells or cell.casefold() in NO_NUMBER:
            continue
        numbers = sum(map(is_number, cells)) / len(cells)
        if numbers >= NEARLY_ALL and not is_number(cell):
            return True
        if numbers > 0.5:
            has_numbers |= is_number(cell)
        elif prose and len(cell.split()) > LONGEST_TEXT_NAME:
            votes -= 2
        elif loose(cell) in map(loose, cells):
            votes -= 1
        else:
            votes += 2 * len(set(cells)) <= len(cells)
            like_names |= prose and cell.isidentifier() and 2 * sum(" " in one for one in cells) > len(cells)
    if has_numbers:
        return len(row) > 2 and row[:-1] == [str(i) for i in range(len(row) - 1)]  # as pandas names columns
    if not below:
        return like_names or not (prose or any(map(is_number, row)))
    return votes + like_names >= (1 if prose else margin)


def _body(
    records: Records, start: int, head: list[str] | None, file: object
) -> tuple[list[list[str]], list[int]]:
    """The rows, without repeats of the header, or notes and totals under the table."""
    rows, lines = records.cells[start:], records.lines[start:]
    if head in rows:
        remark(f"{file}: the header comes again on line {lines[rows.index(head)]}; repeats are left out.")
        lines = [line for line, row in zip(lines, rows, strict=True) if row != head]
        rows = [row for row in rows if row != head]
    end, width = len(rows), _usual_width(rows[:SAMPLE_RECORDS])
    while end > 1 and len(rows[end - 1]) == 1 < width:
        end -= 1
    if end < len(rows) and lines[end] > lines[end - 1] + 1:
        remark(f"{file}: line {lines[end]} and what follows are read as notes under the table.")
        rows, lines = rows[:end], lines[:end]
    if _ends_in_totals(rows):
        remark(f"{file}: line {lines[-1]} holds totals, so it is left out.")
        return rows[:-1], lines[:-1]
    return rows, lines


def _ends_in_totals(rows: list[list[str]]) -> bool:
    """Whether the last row is numbers after a word such as 'Total', which starts no other row."""
    name, *sums = [cell.strip() for row in rows[-1:] for cell in row if cell.strip()] or [""]
    is_total = loose(name) in TOTALS and bool(sums) and all(map(is_number, sums))
    return is_total and not any(name in row for row in rows[:-1])


def _square(
    rows: list[list[str]], lines: list[int], head: list[str], file: object, joiner: str | None
) -> list[int]:
    """Give every row the header's width. Return the lines where the `joiner` mended a cut last cell."""
    width, spilt = len(head), []
    named = max((i + 1 for i, name in enumerate(head) if name), default=width)
    if len(rows) * width > MOST_CELLS:
        raise InputError(f"there are over {MOST_CELLS:,} cells", "Use a part of the table.", file=file)
    for row, line in zip(rows, lines, strict=True):
        if joiner and len(row) > named and any(row[named:]):
            row[named - 1 :] = [joiner.join(row[named - 1 :]).rstrip(joiner)]
            spilt.append(line)
        if len(row) == width:
            continue
        if len(row) < named or any(map(str.strip, row[width:])):
            remedy = "Mend this row: a cell that holds the separator needs quotation marks."
            raise InputError(f"this row has {len(row)} cells, not {width}", remedy, file=file, line=line)
        row[:] = row[:width] + [""] * (width - len(row))
    return spilt


def _read_arff(text: str, file: object) -> Sheet:
    import arff

    lines = [_tidy_arff(line) for line in text.split("\n")]
    try:
        content = arff.load(iter(lines))
    except (arff.ArffException, ValueError, IndexError) as error:
        cause = (
            str(error).replace(", at line", " at line") if isinstance(error, arff.ArffException) else error
        )
        line = getattr(error, "line", None)
        raise InputError(
            f"this is not valid ARFF: {cause}", "Mend that line.", file=file, line=line
        ) from None
    names = [name for name, _ in content["attributes"]]
    columns = [
        ["" if cell is None else str(cell).strip() for cell in cells]
        for cells in zip(*content["data"], strict=True)
    ]
    numbers = [number for number, line in enumerate(lines, 1) if line and line[0] not in "%@"]
    nominal = {name for name, kind in content["attributes"] if isinstance(kind, list) or kind == "STRING"}
    return Sheet(file, names, columns or [[] for _ in names], numbers, nominal=nominal)


def _tidy_arff(line: str) -> str:
    """Weka allows what the library does not: tabs in declarations, and dates. Integers are not rounded."""
    line = line.strip()
    if not line.startswith("@"):
        return line
    line = re.sub(r"(?i)\sinteger$", " numeric", line.replace("\t", " "))
    return re.sub(r"""(?i)^(@attribute +(?:'[^']*'|"[^"]*"|\S+) +)date\b.*""", r"\1string", line)


def _usual_width(rows: Sequence[list[str]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _plain(name: str) -> str:
    return loose(name.replace("_", " ").replace("-", " "))


def _unnamed(column: int) -> str:
    return f"column {column + 1}"
