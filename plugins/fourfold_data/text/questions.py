"""Whether the documents given to `fourfold predict` are a table or plain lines."""

import re
from collections.abc import Collection
from dataclasses import replace

from fourfold import Source, remark
from fourfold_data.spelling import loose
from fourfold_data.tables.arff import ARFF
from fourfold_data.tables.delimited import ONE_COLUMN, first_lines, lone_header
from fourfold_data.tables.header import LONGEST_TEXT_NAME, TEXT_NAMES, Hints
from fourfold_data.tables.quoting import has_quoting, rows_of
from fourfold_data.tables.reading import JSON, source_suffixes
from fourfold_data.tables.table import Table

SAMPLE_LINES = 50
QUOTED_CELL = re.compile(r'^[^"\n]*[,;\t]"[^"\s]|^"[^"\n]*"[,;\t]', re.MULTILINE)  # beside another cell


def table_hints(
    source: Source, text: str | None, learned: list[str], classes: Collection[str]
) -> Hints | None:
    """How to read a source as a table, if it is one. Commas and tabs prove nothing: sentences have them too.

    `learned` are the training file's names for its documents and its labels.
    """
    hints, names = Hints(names=learned[:1], prose=True, questions=True), {*TEXT_NAMES, *map(loose, learned)}
    if text is None or ARFF.match(text) or JSON.match(text):
        return hints
    lines, is_sheet = [line for line in first_lines(text) if line.strip()][:SAMPLE_LINES], _is_sheet(source)
    if (is_sheet or len(lines) > 1) and (found := lone_header(text if is_sheet else lines[0], names)):
        return replace(hints, names=[found[1]])
    if not (rows := [[cell.strip('" ') for cell in re.split("[,;\t]", line)] for line in lines]):
        return None
    keys = {*map(loose, classes), *names}
    keyed = sum(len(row) > 1 and (row[0].isdecimal() or not keys.isdisjoint(map(loose, row))) for row in rows)
    has_name, has_keys = not names.isdisjoint(map(loose, rows[0])), 2 * keyed >= len(rows)
    if is_sheet:
        is_table = has_name or has_keys or bool(QUOTED_CELL.search(text))
    elif all("\t" in line for line in lines):
        is_table = has_name or has_keys
    else:
        is_sentence = ", " in lines[0] or any(len(cell.split()) >= LONGEST_TEXT_NAME for cell in rows[0])
        is_table = has_name and len(rows) > 1 and not is_sentence
    return hints if is_table else None


def lines_table(source: Source, text: str) -> Table:
    """A document on each line. A spreadsheet may have quoted them."""
    documents = text.split("\n")
    if _is_sheet(source) and has_quoting(text, ONE_COLUMN):
        documents = [ONE_COLUMN.join(row) for _, row in rows_of(text, source, ONE_COLUMN, True)]
    while documents and not documents[-1].strip():
        documents.pop()
    if _is_sheet(source) and documents and documents[0].isidentifier():
        remark(f"{source}: '{documents[0][:40]}' is read as a document. If it is a header, call it 'text'.")
    return Table.of_cells({"text": documents}, source)


def _is_sheet(source: Source) -> bool:
    return bool({".csv", ".tsv"} & source_suffixes(source))
