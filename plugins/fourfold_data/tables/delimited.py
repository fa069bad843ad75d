"""Reading CSV and TSV as people and spreadsheets save them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from fourfold import Indices, InputError, Ints, remark
from fourfold_data.numbering import Numbering
from fourfold_data.spelling import plain_name
from fourfold_data.tables.headers import Row, is_units
from fourfold_data.tables.margins import MOST_MARGIN, find_end, find_top, subtotals, usual_width
from fourfold_data.tables.records import SAMPLE_RECORDS, Record, best_separator, first_lines, read_records
from fourfold_data.tables.sheets import Column, Sheet, unnamed

MOST_COLUMNS = 100_000
MOST_CELLS = 10**8
BLOCK = 500  # records are held as text only this many at a time
ONE_COLUMN = "\t"  # as the separator, it leaves the commas of sentences and decimals alone
EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
NEEDS_QUOTES = "Mend this row: a cell that holds the separator needs quotation marks."


@dataclass(frozen=True)
class Hints:
    """What is known of a table before it is read. The file itself must show the rest."""

    separator: str | None = None
    header: bool | None = None
    names: Collection[str] = ()  # some that its header should have
    prose: bool = False  # it holds documents, which may spill into more cells


def read_delimited(text: str, file: object, hints: Hints) -> Sheet:
    """The table in a text."""
    text, separator = _separator(text, file, hints)
    if text.count(separator) + text.count("\n") > MOST_CELLS:
        raise _too_many_cells(file)
    records = read_records(text, file, separator)
    head, first = _header(_sample(records, file), file, hints)
    width = len(head) or usual_width([cells for _, cells in first])
    grid = _Grid(head or [""] * width, file, separator if hints.prose else None)
    for block in _without_footer(first, records, file):
        grid.add(block)
    sheet = Sheet(file, _named(grid.columns(), bool(head)), grid.lines(), bool(head), separator, grid.spilt)
    if head:
        sheet = _without_repeated_header(sheet, head)
    if hints.prose or not sheet.columns:
        return sheet
    return sheet.without(sheet.columns[0].rows_with(subtotals(sheet.columns[0].cells)), "subtotals")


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


def _separator(text: str, file: object, hints: Hints) -> tuple[str, str]:
    """The text with the lines above its table blanked, if they settle its separator; and the separator."""
    if len(hints.names) == 1 and (found := lone_header(text, hints.names)):
        *above, table = text.split("\n", found[0])
        if any(above):
            _tell_of_title(file, len(above) + 1)
        return "\n" * len(above) + table, ONE_COLUMN
    if hint := EXCEL_HINT.match(text):
        return text[hint.end() - 1 :], hints.separator or hint[1]
    return text, hints.separator or best_separator(text, spaces=not hints.prose)


def _sample(records: Iterator[Record], file: object) -> list[Record]:
    sample = []
    for line, cells in islice(records, SAMPLE_RECORDS):
        if len(cells) > MOST_COLUMNS:
            cause = f"there are over {MOST_COLUMNS:,} columns"
            raise InputError(cause, "Is it the right file?", file=file, line=line)
        sample.append((line, cells))
    if not sample:
        raise InputError("this is empty", "Is it the right file?", file=file)
    return sample


def _header(sample: list[Record], file: object, hints: Hints) -> tuple[Row, list[Record]]:
    """The columns' names, if the table has any, and the records that follow."""
    top, headed = find_top(sample, hints.names, hints.prose)
    (line, names), *body = sample[top:]
    if top:
        _tell_of_title(file, line)
    if not (headed if hints.header is None else hints.header):
        return [], sample[top:]
    rows = [list(map(str.strip, cells)) for _, cells in body]
    if len(rows) > 3 and not hints.prose and is_units(rows[0], rows[1:]):
        remark(f"{file}: line {body.pop(0)[0]} is read as units under the header, so it is left out.")
    head = [" ".join(name.split()) for name in names]
    head[0] = head[0].lstrip("# ") or head[0]  # numpy writes the header as a comment
    if _has_row_names(rows, len(head)):
        head.insert(0, "")
    return head, body


def _has_row_names(rows: list[Row], names: int) -> bool:
    """R's `write.table` numbers the rows in a column that the header lacks."""
    return len(rows) > 1 and all(len(row) == names + 1 and row[0] == str(n) for n, row in enumerate(rows, 1))


def _without_footer(first: list[Record], rest: Iterator[Record], file: object) -> Iterator[list[Record]]:
    """The records in blocks. The last few are held back, since they may be no part of the table."""
    held = first
    while block := list(islice(rest, BLOCK)):
        held = held + block
        yield held[:-MOST_MARGIN]
        held = held[-MOST_MARGIN:]
    end = find_end(held, first)
    if end < len(held):
        remark(f"{file}: line {held[end][0]} and what follows are read as totals or notes, and left out.")
    yield held[:end]


class _Grid:
    """Gathers records into columns, where each different cell is kept once."""

    def __init__(self, head: Row, file: object, joiner: str | None) -> None:
        """With a `joiner`, extra cells are put back into the last column."""
        self.head, self.file, self.joiner = head, file, joiner
        self.needed = max((place + 1 for place, name in enumerate(head) if name), default=len(head))
        self.numberings = [Numbering[str]() for _ in head]
        self.codes: list[list[Indices]] = [[np.zeros(0, np.int32)] for _ in head]
        self.starts: list[int] = []
        self.spilt: int | None = None

    def add(self, block: list[Record]) -> None:
        self.starts += [line for line, _ in block]
        if len(self.starts) * len(self.head) > MOST_CELLS:
            raise _too_many_cells(self.file)
        rows = [cells for _, cells in block]
        if self.needed < len(self.head) or set(map(len, rows)) != {len(self.head)}:
            rows = [self._squared(*record) for record in block]
        for numbering, codes, cells in zip(
            self.numberings, self.codes, zip(*rows, strict=True), strict=False
        ):
            codes.append(numbering(cells))

    def _squared(self, line: int, row: Row) -> Row:
        width, last = len(self.head), self.needed - 1
        if self.joiner and any(row[self.needed :]):
            row = [*row[:last], self.joiner.join(row[last:]).rstrip(self.joiner)]
            self.spilt = self.spilt or line
        if len(row) < self.needed or any(map(str.strip, row[width:])):
            raise InputError(
                f"this row has {len(row)} cells, not {width}", NEEDS_QUOTES, file=self.file, line=line
            )
        return row[:width] + [""] * (width - len(row))

    def lines(self) -> Ints:
        return np.array(self.starts, np.int64)

    def columns(self) -> Iterator[Column]:
        lines = self.lines()
        for name, numbering, codes in zip(self.head, self.numberings, self.codes, strict=True):
            column = Column(name, numbering.distinct(), np.concatenate(codes), self.file, lines)
            yield column.respelt(map(str.strip, column.cells))


def _named(columns: Iterable[Column], headed: bool) -> list[Column]:
    """Each column with a name of its own. Without a header, an empty column keeps its place."""
    kept = [column for column in columns if column.name or any(column.cells) or not headed]
    while not headed and kept and not any(kept[-1].cells):
        kept.pop()
    kept = [replace(column, name=column.name or unnamed(place)) for place, column in enumerate(kept)]
    for name, count in Counter(column.name for column in kept).items():
        if count > 1:
            remedy = "Rename one. If the first row is no header, set task.header=false."
            raise InputError(f"two columns are called '{name}'", remedy, file=kept[0].file)
    return kept


def _without_repeated_header(sheet: Sheet, head: Row) -> Sheet:
    """Files that were joined each bring their header."""
    names = set(map(plain_name, head)) - {""}
    columns = [column for column in sheet.columns if plain_name(column.name) in names]
    found = _rows_of_names(columns, names, len(sheet))
    rows = list(found)
    if not rows or all(np.isin(one.codes[rows], np.delete(one.codes, rows)).all() for one in columns):
        return sheet  # other rows have these cells too: under the header 0, 1, 2, they are values
    order = tuple(plain_name(column.name) for column in columns)
    for row, cells in found.items():
        if cells != order:
            cause, line = "the header comes again, in another order", int(sheet.lines[row])
            raise InputError(cause, "Put all the columns in one order.", file=sheet.file, line=line)
    return sheet.without(np.isin(np.arange(len(sheet)), rows), "repeats of the header")


def _rows_of_names(columns: list[Column], names: set[str], count: int) -> dict[int, tuple[str, ...]]:
    """The rows that hold these names and nothing else, each with their order."""
    rows, spelt = np.arange(count), {}
    for column in sorted(columns, key=lambda column: len(column.cells)):
        codes = np.unique(column.codes[rows]) if len(rows) < count else range(len(column.cells))
        spelt[column] = {code: name for code in codes if (name := plain_name(column.cells[code])) in names}
        rows = rows[np.isin(column.codes[rows], list(spelt[column]))]
        if not len(rows):
            return {}
    cells = zip(*(map(spelt[one].__getitem__, one.codes[rows].tolist()) for one in columns), strict=True)
    return {row: found for row, found in zip(rows.tolist(), cells, strict=False) if set(found) == names}


def _tell_of_title(file: object, line: int) -> None:
    remark(f"{file}: the table starts on line {line}; what is above is read as a title.")


def _too_many_cells(file: object) -> InputError:
    return InputError(f"there are over {MOST_CELLS:,} cells", "Use a part of the table.", file=file)
