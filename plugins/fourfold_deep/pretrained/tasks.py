"""Tasks whose examples are images, or rows that name recordings and images."""

from pathlib import Path
from typing import Any

import numpy as np

from fourfold import Bools, Features, InputError, Items, State
from fourfold_data import (
    SOUND_SUFFIXES,
    ClassifyFiles,
    ClassifyTable,
    DataFile,
    Examples,
    RegressTable,
    Tabular,
)
from fourfold_deep.pretrained.embedding import IMAGE, IMAGE_SUFFIXES, SOUND

SUFFIXES = {SOUND: SOUND_SUFFIXES, IMAGE: IMAGE_SUFFIXES}


def kind_of_files(cells: Items) -> str | None:
    """SOUND or IMAGE, if most of a column's cells name such files."""
    names = [cell.lower() for cell in cells.tolist() if isinstance(cell, str) and cell]
    counts = {kind: sum(name.endswith(suffixes) for name in names) for kind, suffixes in SUFFIXES.items()}
    return next((kind for kind, count in counts.items() if 2 * count > len(names)), None)


class ClassifyImages(ClassifyFiles):
    """Put images in classes. It reads a folder for each class."""

    suffixes = IMAGE_SUFFIXES


class PretrainedFeatures(Features, base=True):
    """Features that can read the files that a table names."""


class MixedTable(Tabular, base=True):
    """A table in which some columns name recordings or images. Those cells become `DataFile`s.

    A path starts from the table's folder, and may not leave it: a stranger's table reads only its own files.
    """

    needs = (PretrainedFeatures,)

    def setup(self, task: Any) -> None:
        super().setup(task)
        self.file_columns: dict[str, str] = {}  # the kind of each

    def state(self) -> State:
        return super().state() | {"file_columns": self.file_columns}

    def restore(self, state: State) -> None:
        super().restore(state)
        self.file_columns = state["file_columns"]

    def examples(self, sheet: Any) -> Examples:
        is_first = not self.schema.names
        examples = super().examples(sheet)
        if is_first:
            kinds = {name: kind_of_files(examples.items[name]) for name in self.schema.inputs}
            self.file_columns = {name: kind for name, kind in kinds.items() if kind}
        items = self._with_files(examples.items, getattr(sheet, "file", None))
        named = (file.path for name in self.file_columns for file in items[name] if file)
        self.files = list(dict.fromkeys([*self.files, *named]))
        return Examples(items, examples.labels)

    def items_in(self, table: Any) -> tuple[Items, Bools]:
        items, held = super().items_in(table)
        return self._with_files(items, table.file), held

    def fingerprints(self, items: Items) -> Any:
        return super().fingerprints(self._with_texts(items, "sha256"))

    def describe(self, item: Any) -> str:
        return super().describe(self._with_texts(np.array([item]), "name")[0])

    def _with_files(self, items: Items, source: object) -> Items:
        folder, items = (source.parent if isinstance(source, Path) else Path()).resolve(), items.copy()
        for name in self.file_columns:
            for row, cell in enumerate(items[name]):
                if not (path := (folder / cell.replace("\\", "/")).resolve()).is_relative_to(folder):
                    cause = f"'{cell[:100]}' in the column '{name}' is outside the table's folder"
                    raise InputError(cause, "Put the files in that folder, or below it.", file=source)
                items[name][row] = cell and DataFile.at(path, cell)
        return items

    def _with_texts(self, items: Items, field: str) -> Items:
        """The rows, with one of each file's fields in its place."""
        items = items.copy()
        for name in self.file_columns:
            items[name] = [file and getattr(file, field) for file in items[name]]
        return items


class ClassifyMixedTable(MixedTable, ClassifyTable):
    """Predict a column of categories from numbers, categories, text, and paths of recordings or images."""


class RegressMixedTable(MixedTable, RegressTable):
    """Predict a column of numbers from numbers, categories, text, and paths of recordings or images."""
