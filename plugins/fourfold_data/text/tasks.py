"""Tasks whose items are documents."""

import re
from pathlib import Path
from typing import Any

from fourfold import InputError, Items, Source, remark
from fourfold_data.corpora.downloads import fetch
from fourfold_data.corpora.synthetic import news
from fourfold_data.dataset import Dataset, Examples, as_items
from fourfold_data.fingerprints import Fingerprints, fingerprints
from fourfold_data.spelling import loose
from fourfold_data.supervised import ClassificationDataset
from fourfold_data.tables.delimited import NEEDS_QUOTES, Hints
from fourfold_data.tables.headers import LABEL_NAMES, TEXT_NAMES
from fourfold_data.tables.sheets import Column, Sheet
from fourfold_data.tables.spreadsheet import SheetDataset, names_among, text_of
from fourfold_data.text.folders import read_classes, read_folder
from fourfold_data.text.questions import Asked
from fourfold_data.text.words import UNSPACED, words

SAMPLE_CELLS = 1000
WORDY = re.compile(r"[^\W\d_]|\S \S+ \S")  # a letter, or three words: no date or number


class Documents(Dataset, base=True):
    """A dataset whose items are strings. A split keeps copies of a document on one side."""

    copy_key = str.casefold

    def fingerprints(self, items: Items) -> Fingerprints:
        """Documents with the same words are copies, whatever their case, spacing and punctuation."""
        keys = map(type(self).copy_key, items)
        return fingerprints(
            as_items(" ".join(words(key)) or key if isinstance(key, str) else key for key in keys)
        )

    def describe(self, item: Any) -> str:
        return " ".join(item.split())


class ClassifyText(Documents, SheetDataset, ClassificationDataset):
    """Put documents in classes. It reads a table, lines of label<TAB>text, or a folder for each class.

    Without `train`, it uses synthetic news stories on four topics.
    """

    text: str | None = None
    """The column of documents: its name, or its number from 1. By default, the longest."""

    saves = ("outputs", "label_name", "text_name")

    def setup(self, task: Any) -> None:
        self.label_name = self.text_name = ""  # the training file's, if it has a header

    def shipped(self) -> tuple[Examples, Examples | None]:
        return news(), None

    def read(self, path: Path) -> Examples:
        if path.is_dir():
            return read_classes(path)
        names = names_among(self.label_name or self.target, self.text_name or self.text)
        sheet = self.sheet(text_of(Source(path)), path, Hints(names=names, prose=True))
        if len(sheet.columns) < 2:
            remedy = "Give a table, lines of label<TAB>text, or a folder for each class."
            raise InputError("this has one column, so it has no labels", remedy, file=path)
        documents = self._documents(sheet)
        labels = self._labels(sheet, documents)
        if sheet.headed and path == self.train:
            self.label_name, self.text_name = labels.name, documents.name
        sheet = sheet.labelled(labels)
        return Examples(sheet.column(documents.name).each_row(), sheet.column(labels.name).each_row())

    def questions(self, source: Source) -> Items:
        """Each line; or, from a table, the column of documents; or each file of a folder."""
        if source.path and source.path.is_dir():
            return as_items(read_folder(source.path))
        names = {*TEXT_NAMES, *map(loose, names_among(self.label_name, self.text_name))}
        asked = Asked(source, names)
        if (header := asked.lone_header()) or asked.is_table(self.outputs):
            hints = Hints(names=names_among(header or self.text_name), prose=True)
            sheet = self.sheet(asked.text, source, hints)
            if len(sheet.columns) > 1 or sheet.headed:
                return self._documents(sheet).each_row()
        return as_items(asked.one_to_a_line())

    def _known(self, sheet: Sheet, option: str, learned: str) -> Column | None:
        """The column that an option names, or that training used. Only the training file must have it."""
        given = getattr(self, option)
        if given and sheet.file == self.train:
            return sheet.find(given, option)
        return next(filter(None, (sheet.lookup(name) for name in (learned, given) if name)), None)

    def _documents(self, sheet: Sheet) -> Column:
        column = self._known(sheet, "text", self.text_name) or self._likeliest_documents(sheet)
        if sheet.spilt and column is not sheet.columns[-1]:  # only there can they go without quotation marks
            raise InputError("this row has too many cells", NEEDS_QUOTES, file=sheet.file, line=sheet.spilt)
        return column

    def _likeliest_documents(self, sheet: Sheet) -> Column:
        labels = sheet.lookup(self.label_name or self.target or "")
        others = [column for column in sheet.columns if column is not labels]
        named = [column for column in others if loose(column.name) in TEXT_NAMES]
        others = [column for column in others if loose(column.name) not in LABEL_NAMES] or others
        wordy = [column for column in others if not len(sheet) or any(map(WORDY.search, column.cells))]
        if not (named or wordy):
            remedy = f"Give a column called '{self.text_name}'." if self.text_name else "Set task.text."
            raise InputError("no column holds documents", remedy, file=sheet.file)
        chosen = max(named or wordy, key=_variety)
        if sheet.headed and self.text_name and len(others) > 1:
            remark(f"{sheet.file} has no column '{self.text_name}', so the text is in '{chosen.name}'.")
        return chosen

    def _labels(self, sheet: Sheet, documents: Column) -> Column:
        if (known := self._known(sheet, "target", self.label_name)) is documents:
            raise InputError("the labels and the documents are one column", "Name two columns.", key="target")
        if known:
            return known
        others = [column for column in sheet.columns if column is not documents]
        named = [column for column in others if loose(column.name) in LABEL_NAMES]
        repeating = [column for column in others if 1 < len(column.cells) < len(sheet)]
        chosen, *rivals = named or repeating or others
        if rivals and sheet.headed:
            remedy = (
                f"Set task.target to one of: {', '.join(column.name for column in [chosen, *rivals][:20])}."
            )
            raise InputError("several columns could be the labels", remedy, file=sheet.file)
        if len(others) > 1 or (sheet.headed and not named):
            remark(f"{sheet.file}: labels are in '{chosen.name}', text in '{documents.name}'.")
        return chosen


class SmsSpam(ClassifyText):
    """Tell spam from other text messages: Almeida and Gómez Hidalgo's SMS Spam Collection, downloaded."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        return self.read(self.uses(fetch("sms-spam"))), None


class Reuters(ClassifyText):
    """Sort news stories into eight topics: Reuters-21578 R8, downloaded, for research use only."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        train, test = (fetch("reuters-r8", f"r8-{part}-all-terms.txt") for part in ("train", "test"))
        return self.read(self.uses(train)), self.read(self.uses(test))


def _variety(column: Column) -> tuple[int, int]:
    """Documents, unlike labels and identifiers, have many words and seldom repeat."""
    sample = " ".join(column.cells[:SAMPLE_CELLS])
    unspaced = 0 if sample.isascii() else sum(map(len, UNSPACED.findall(sample)))
    return sample.count(" ") + unspaced, len(sample)
