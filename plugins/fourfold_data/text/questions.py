"""Whether the documents given to `fourfold predict` are plain lines or a table."""

import re
from collections.abc import Collection

from fourfold import Source, remark
from fourfold_data.spelling import loose
from fourfold_data.tables.delimited import ONE_COLUMN, lone_header
from fourfold_data.tables.headers import LONGEST_TEXT_NAME
from fourfold_data.tables.records import read_records
from fourfold_data.tables.spreadsheet import text_of
from fourfold_data.tables.weka import ARFF

TABLE_SUFFIXES = {".csv", ".tsv", ".arff"}
SAMPLE_LINES = 50
QUOTED_CELL = re.compile(r'^[^"\n]*[,;\t]"[^"\s]|^"[^"\n]*"[,;\t]', re.MULTILINE)  # beside another cell


class Asked:
    """A source of documents. Commas do not prove it a table, since sentences have them too."""

    def __init__(self, source: Source, names: set[str]) -> None:
        """A header would have one of these `names`."""
        self.source, self.names, self.text = source, names, text_of(source)
        self.lines = [line for line in self.text.split("\n") if line.strip()]
        suffixes = source.path.suffixes if source.path else []
        self.is_sheet = not TABLE_SUFFIXES.isdisjoint(map(str.lower, suffixes))

    def lone_header(self) -> str | None:
        """The name above the only column, if there is one. Only a spreadsheet may have a title too."""
        if not self.is_sheet and len(self.lines) < 2:
            return None
        found = lone_header(self.text if self.is_sheet else self.lines[0], self.names)
        return found[1] if found else None

    def is_table(self, classes: Collection[str]) -> bool:
        """Whether there are tabs throughout, a header, or a spreadsheet's cells."""
        if not self.lines:
            return False
        rows = [[cell.strip('" ') for cell in re.split("[,;\t]", line)] for line in self.lines[:SAMPLE_LINES]]
        keys = {*map(loose, classes), *self.names}
        keyed = [row for row in rows if len(row) > 1 and (row[0].isdecimal() or keys & set(map(loose, row)))]
        has_tabs = all("\t" in line for line in self.lines) and (len(rows) > 1 or bool(keyed))
        if has_tabs or ARFF.match(self.text):
            return True
        has_name = not self.names.isdisjoint(map(loose, rows[0]))
        if self.is_sheet:
            return has_name or 2 * len(keyed) >= len(rows) or bool(QUOTED_CELL.search(self.text))
        is_sentence = ", " in self.lines[0] or any(len(cell.split()) >= LONGEST_TEXT_NAME for cell in rows[0])
        return has_name and len(rows) > 1 and not is_sentence

    def one_to_a_line(self) -> list[str]:
        """The documents, if this is no table. A spreadsheet may have quoted them."""
        if not self.is_sheet:
            return self.lines
        cells = [ONE_COLUMN.join(row) for _, row in read_records(self.text, self.source, ONE_COLUMN)]
        if cells and cells[0].isidentifier():
            remark(
                f"{self.source}: '{cells[0][:40]}' is read as a document. If it is a header, call it 'text'."
            )
        return cells
