"""Tasks whose items are documents."""

import re
from pathlib import Path
from typing import Any

from fourfold import InputError, Items, Source, read_text, remark
from fourfold_data.cells import UNFILLED
from fourfold_data.corpora import fetch
from fourfold_data.dataset import Dataset, Examples, as_items
from fourfold_data.records import read_records
from fourfold_data.sheets import ARFF, LABEL_NAMES, ONE_COLUMN, TEXT_NAMES, Sheet
from fourfold_data.spelling import loose
from fourfold_data.spreadsheet import SheetDataset
from fourfold_data.supervised import ClassificationDataset
from fourfold_data.synthetic import news

TABLE_SUFFIXES = {".csv", ".tsv", ".arff"}
SAMPLE_LINES = 50
QUOTED_CELL = re.compile(r'^[^"\n]*[,;\t]"[^"\s]|^"[^"\n]*"[,;\t]', re.MULTILINE)  # beside another cell
LITTER = {"thumbs.db", "desktop.ini", "__macosx"}  # what file managers leave in folders


class Documents(Dataset, base=True):
    """A dataset whose items are strings. A split keeps copies of a document on one side."""

    copy_key = str.casefold

    def describe(self, item: Any) -> str:
        return " ".join(item.split())


class ClassifyText(Documents, SheetDataset, ClassificationDataset):
    """Put documents in classes. It reads a table, lines of label<TAB>text, or a folder for each class.

    Without `train`, it uses synthetic news stories on four topics.
    """

    text: str | None = None
    """The column of documents: its name, or its number from 1. By default, the longest."""

    saves = ("outputs", "columns")

    def setup(self, task: Any) -> None:
        self.columns: list[str] = []  # the names of the label and text columns, if training had a header

    def shipped(self) -> tuple[Examples, Examples | None]:
        return news(), None

    def read(self, path: Path) -> Examples:
        if path.is_dir():
            return _read_folders(path)
        sheet = self.sheet(read_text(path), path, self.columns or (self.target, self.text), prose=True)
        if len(sheet.names) < 2:
            remedy = "Give a table, lines of label<TAB>text, or a folder for each class."
            raise InputError("this has one column, so it has no labels", remedy, file=path)
        text = self._text_column(sheet)
        label = self._label_column(sheet, text)
        if sheet.headed and path == self.train:
            self.columns = [sheet.names[label], sheet.names[text]]
        return Examples(_documents(sheet, text), sheet.columns[label])[sheet.labelled(label, UNFILLED)]

    def questions(self, source: Source) -> Items:
        """Each line; or, from a table, the column of documents; or each file of a folder."""
        if source.path and source.path.is_dir():
            return as_items(map(read_text, _documents_in(source.path)))
        content = source.text()
        lines = [line for line in content.split("\n") if line.strip()]
        names = {*map(loose, self.columns), *TEXT_NAMES}
        is_sheet = bool(source.path and TABLE_SUFFIXES.intersection(map(str.lower, source.path.suffixes)))
        if lines and self._is_table(content, lines, names, is_sheet):
            expected = names & {loose(lines[0].strip('" '))} or self.columns[1:]
            sheet = self.sheet(content, source, expected, prose=True)
            if len(sheet.names) > 1 or sheet.headed:
                return as_items(_documents(sheet, self._text_column(sheet)))
        if lines and is_sheet:  # one column, whose cells may be quoted
            lines = [ONE_COLUMN.join(row) for row in read_records(content, source, ONE_COLUMN).cells]
            if lines and lines[0].isidentifier():
                remark(
                    f"{source}: '{lines[0][:40]}' is read as a document. If it is a header, call it 'text'."
                )
        return as_items(lines)

    def _is_table(self, content: str, lines: list[str], names: set[str], is_sheet: bool) -> bool:
        """Whether questions are a table. Commas alone prove nothing: sentences have them too."""
        if ARFF.match(content) or all("\t" in line for line in lines):
            return True
        rows = [[cell.strip('" ') for cell in re.split("[,;\t]", line)] for line in lines[:SAMPLE_LINES]]
        if not names.isdisjoint(map(loose, rows[0])) and (
            is_sheet or (len(lines) > 1 and all(len(cell.split()) < 3 for cell in rows[0]))
        ):
            return True
        keys = {*map(loose, self.outputs), *names}
        keyed = sum(
            len(row) > 1 and (row[0].isdecimal() or not keys.isdisjoint(map(loose, row))) for row in rows
        )
        return is_sheet and (2 * keyed >= len(rows) or bool(QUOTED_CELL.search(content)))

    def _text_column(self, sheet: Sheet) -> int:
        if (known := _known_column(sheet, self.text, self.columns[1:], "text", self.train)) is not None:
            return known
        label = _known_column(sheet, None, [self.target or "", *self.columns[:1]], "target", None)
        others = [column for column in range(len(sheet.names)) if column != label] or [0]
        named = [column for column in others if loose(sheet.names[column]) in TEXT_NAMES]
        if self.target and self.target.isdecimal():
            others = [column for column in others if column != int(self.target) - 1] or others
        return max(named or others, key=lambda column: _variety(sheet.columns[column]))

    def _label_column(self, sheet: Sheet, text: int) -> int:
        known = _known_column(sheet, self.target, self.columns[:1], "target", self.train)
        if known == text:
            raise InputError("the labels and the documents are one column", "Name two columns.", key="target")
        if known is not None:
            return known
        others = [column for column in range(len(sheet.names)) if column != text]
        named = [column for column in others if loose(sheet.names[column]) in LABEL_NAMES]
        repeating = [column for column in others if 1 < len(set(sheet.columns[column])) < len(sheet.lines)]
        if len(chosen := named or repeating or others) > 1 and sheet.headed:
            names = ", ".join(sheet.names[column] for column in chosen[:20])
            raise InputError(
                "several columns could be the labels", f"Set task.target to one of: {names}.", file=sheet.file
            )
        if len(others) > 1:
            remark(f"{sheet.file}: labels are in '{sheet.names[chosen[0]]}', text in '{sheet.names[text]}'.")
        return chosen[0]


class SmsSpam(ClassifyText):
    """Tell spam from other text messages: Almeida and Gómez Hidalgo's SMS Spam Collection, downloaded."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        return self.read(self.uses(fetch("sms-spam"))), None


class Reuters(ClassifyText):
    """Sort news stories into eight topics: Reuters-21578 R8, downloaded, for research use only."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        train, test = (
            self.uses(fetch("reuters-r8", f"r8-{part}-all-terms.txt")) for part in ("train", "test")
        )
        return self.read(train), self.read(test)


def _known_column(
    sheet: Sheet, given: str | None, learned: list[str], option: str, train: Path | None
) -> int | None:
    """The column that an option names, or that training used. Only the training file must have it."""
    if given and sheet.file == train:
        return sheet.find(given, option)
    found = [place for place in sheet.places([*learned, given or ""]).values() if place >= 0]
    if not found and given and given.isdecimal() and int(given) <= len(sheet.names):
        return sheet.find(given, option)
    return found[0] if found else None


def _documents(sheet: Sheet, column: int) -> list[str]:
    """A column's documents. Only in the last column can they hold the separator without quotation marks."""
    if sheet.spilt and column != len(sheet.names) - 1:
        remedy = "Mend this row: a cell that holds the separator needs quotation marks."
        raise InputError("this row has too many cells", remedy, file=sheet.file, line=sheet.spilt[0])
    return sheet.columns[column]


def _variety(cells: list[str]) -> tuple[int, int]:
    """Documents, unlike labels and identifiers, have many words and seldom repeat."""
    distinct = set(cells[:1000])
    return sum(cell.count(" ") for cell in distinct), sum(map(len, distinct))


def _read_folders(path: Path) -> Examples:
    files = _documents_in(path)
    if loose_files := [file for file in files if file.parent == path]:
        remark(f"{path}: files in no class's folder are left out: {len(loose_files):,}.")
    files = [file for file in files if file.parent != path]
    return Examples(map(read_text, files), (file.relative_to(path).parts[0] for file in files))


def _documents_in(folder: Path) -> list[Path]:
    def is_document(file: Path) -> bool:
        parts = file.relative_to(folder).parts
        return file.is_file() and not any(part.startswith(".") or part.lower() in LITTER for part in parts)

    return sorted(filter(is_document, folder.rglob("*")), key=Path.as_posix)
