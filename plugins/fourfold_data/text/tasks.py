"""Tasks whose items are documents."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from fourfold import Bools, InputError, Items, Source, remark
from fourfold_data.corpora.downloads import fetch
from fourfold_data.corpora.synthetic import news
from fourfold_data.dataset import Dataset, Examples, as_items
from fourfold_data.spelling import loose
from fourfold_data.splits.fingerprints import Fingerprints, fingerprints
from fourfold_data.supervised import ClassificationDataset
from fourfold_data.tables.dataset import TableDataset, names_among
from fourfold_data.tables.header import LABEL_NAMES, TEXT_NAMES, Hints
from fourfold_data.tables.python_rows import as_frame
from fourfold_data.tables.reading import text_of
from fourfold_data.tables.table import Column, Table, as_text, blank_rows, cells, texts
from fourfold_data.tables.tidying import NEEDS_QUOTES
from fourfold_data.text.folders import read_classes, read_folder
from fourfold_data.text.questions import lines_table, table_hints
from fourfold_data.text.words import UNSPACED, words

SAMPLE_CELLS = 1000
HEADER = re.compile(r"\w+([,;\t]\w+)+")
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


class ClassifyText(Documents, TableDataset, ClassificationDataset):
    """Put documents in classes. It reads a table, lines of label<TAB>text, or a folder for each class.

    Without `train`, it uses synthetic news stories on four topics.
    """

    text: str | None = None
    """The column of documents: its name, or its number from 1. By default, the longest."""

    saves = ("outputs", "label_name", "text_name")

    @classmethod
    def earlier_defaults(cls) -> dict[str, Any]:
        return super().earlier_defaults() | {"sheet": None}

    def setup(self, task: Any) -> None:
        self.label_name = self.text_name = ""  # the training file's, if it has a header

    def shipped(self) -> tuple[Examples, Examples | None]:
        return news(), None

    def read(self, path: Path) -> Examples:
        if path.is_dir():
            return read_classes(path, self.encoding)
        source = self.encoded(Source(path))
        names = names_among(self.label_name or self.target, self.text_name or self.text)
        table = self.table(source, text_of(source), Hints(names=names, prose=True))
        if len(table.names) < 2:
            remedy = "Give a table, lines of label<TAB>text, or a folder for each class."
            raise InputError("this has one column, so it has no labels", remedy, file=path)
        documents = self._documents(table)
        labels = self._labels(table, documents)
        if table.headed and path == self.train:
            self.label_name, self.text_name = labels, documents
        table = table.labelled(labels)
        return Examples(texts(table[documents]), texts(table[labels]))

    def asked_table(self, source: Source) -> Table:
        """A table with a column of documents; or else each line, or each file of a folder."""
        if source.path and source.path.is_dir():
            return Table.of_cells({"text": read_folder(source.path, source.encoding)}, source)
        text, learned = text_of(source), names_among(self.text_name, self.label_name)
        if hints := table_hints(source, text, learned, self.outputs):
            table = self.table(source, text, hints)
            if len(table.names) > 1 or table.headed or text is None:
                return table
        return lines_table(source, text or "")

    def items_in(self, table: Table) -> tuple[Items, Bools]:
        documents = table.names[0] if len(table.names) == 1 else self._documents(table)
        table = table.without(blank_rows([table[documents]]))
        return texts(table[documents]), table.rows_held()

    def items_of(self, values: Any) -> tuple[Items, Bools] | None:
        """A program's documents. A list that begins with a header, such as `id,text`, is a file's lines."""
        name = self.text_name or "text"
        if type(values) not in (list, tuple) or set(map(type, values)) != {str}:
            return self.frame_items(as_frame(values, [name], [[name]]))
        if len(values) > 1 and HEADER.fullmatch(values[0]) and name in re.split("[,;\t]", values[0]):
            return None
        documents = np.array(list(map(str.strip, values)), object)
        has_question = documents.astype(bool)
        return documents[has_question], has_question

    def _known(self, table: Table, option: str, learned: str) -> str | None:
        """The column that an option names, or that training used. Only the training file must have it."""
        given = getattr(self, option)
        if given and table.file == self.train:
            return table.find(given, option)
        return next(filter(None, (table.lookup(name) for name in (learned, given) if name)), None)

    def _documents(self, table: Table) -> str:
        column = self._known(table, "text", self.text_name) or self._likeliest_documents(table)
        if table.spilt and column != table.names[-1]:  # only there can they go without quotation marks
            raise InputError("this row has too many cells", NEEDS_QUOTES, file=table.file, line=table.spilt)
        return column

    def _likeliest_documents(self, table: Table) -> str:
        labels = table.lookup(self.label_name or self.target or "")
        others = [name for name in table.names if name != labels]
        named = [name for name in others if loose(name) in TEXT_NAMES]
        others = [name for name in others if loose(name) not in LABEL_NAMES] or others
        wordy = [name for name in others if not len(table) or any(map(WORDY.search, cells(table[name])))]
        if not (named or wordy):
            remedy = f"Give a column called '{self.text_name}'." if self.text_name else "Set task.text."
            raise InputError("no column holds documents", remedy, file=table.file)
        chosen = max(named or wordy, key=lambda name: _variety(table[name]))
        if table.headed and self.text_name and len(others) > 1:
            remark(f"{table.file} has no column '{self.text_name}', so the text is in '{chosen}'.")
        return chosen

    def _labels(self, table: Table, documents: str) -> str:
        if (known := self._known(table, "target", self.label_name)) == documents:
            raise InputError("the labels and the documents are one column", "Name two columns.", key="target")
        if known:
            return known
        others = [name for name in table.names if name != documents]
        named = [name for name in others if loose(name) in LABEL_NAMES]
        repeating = [name for name in others if 1 < len(cells(as_text(table[name]))) < len(table)]
        chosen, *rivals = named or repeating or others
        if rivals and table.headed:
            remedy = f"Set task.target to one of: {', '.join([chosen, *rivals][:20])}."
            raise InputError("several columns could be the labels", remedy, file=table.file)
        if len(others) > 1 or (table.headed and not named):
            remark(f"{table.file}: labels are in '{chosen}', text in '{documents}'.")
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
    sample = " ".join(cells(column)[:SAMPLE_CELLS])
    unspaced = 0 if sample.isascii() else sum(map(len, UNSPACED.findall(sample)))
    return sample.count(" ") + unspaced, len(sample)
