"""The features `pretrained`."""

import copy
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import Floats, InputError, Items, Rows, State, remark, wire
from fourfold_data import Columns, Documents, SpokenWords, Tabular, is_free_text
from fourfold_deep.hub import ModelName, find_model
from fourfold_deep.libraries import LIBRARIES
from fourfold_deep.pretrained.embedding import IMAGE, SOUND, TEXT, embed
from fourfold_deep.pretrained.tasks import ClassifyImages, MixedTable, PretrainedFeatures, kind_of_files

WHOLE_ITEM = ""  # in place of a column's name, where the items are not rows


class Pretrained(PretrainedFeatures):
    """A bias, and the embedding that a Hugging Face model gives each text, recording or image.

    In a table, each column of those gets an embedding, and the other columns are treated as by `columns`.
    """

    text: ModelName = "sentence-transformers/all-MiniLM-L6-v2"
    """The model for text."""
    sound: ModelName = "openai/whisper-tiny"
    """The model for recordings."""
    image: ModelName = "facebook/dinov2-small"
    """The model for images."""
    models: Path | None = None
    """A folder that holds the models, each in a folder with its name. Without it, they are downloaded."""
    tokens: Annotated[int, Field(ge=4, le=2**15)] = 128
    """How much of a text is read. A token is a word, or a part of one."""

    saves = ("kinds", "revisions", "means", "spreads")

    def setup(self, task: Documents | SpokenWords | ClassifyImages | Tabular) -> None:
        self._task = task

    def fit(self, task: Documents | SpokenWords | ClassifyImages | Tabular) -> None:
        self.kinds = _kinds(task)
        self.revisions = {
            kind: find_model(self._model(kind), self.models).revision for kind in self.kinds.values()
        }
        self.means: dict[str, Floats] = {}
        self.spreads: dict[str, float] = {}
        for name in self.kinds:
            embeddings = self._embed([cell for cell in _cells(task.items, name) if cell or not name], name)
            self.means[name] = embeddings.mean(axis=0)
            self.spreads[name] = float(np.sqrt(embeddings.var(axis=0).sum())) or 1.0
        self._prepare(None)

    def state(self) -> State:
        return super().state() | {"columns": self._columns.state() if self._columns else None}

    def restore(self, state: State) -> None:
        super().restore(state)
        self._prepare({"": state["columns"]})

    def rows(self, items: Any) -> Rows:
        parts = [self._columns.rows(items).to_dense() if self._columns else np.ones((len(items), 1))]
        for name, mean in self.means.items():
            cells, part = _cells(items, name), np.zeros((len(items), len(mean)))
            if filled := [row for row, cell in enumerate(cells) if cell or not name]:
                part[filled] = (self._embed([cells[row] for row in filled], name) - mean) / self.spreads[name]
            parts.append(part)
        return Rows.from_dense(np.hstack(parts))

    def _prepare(self, saved: dict[str, State] | None) -> None:
        """Hand a table's other columns to `Columns`, and name every feature."""
        self._columns: Columns | None = None
        if isinstance(self._task, Tabular):
            others, schema = copy.copy(self._task), self._task.schema
            others.schema = replace(
                schema, kinds={n: k for n, k in schema.kinds.items() if n not in self.kinds}
            )
            self._columns = wire(Columns(), replace(self.context, task=others, key=()), saved)
            self._columns.context = replace(self._columns.context, task=others.view("all"))
        vars(self)["libraries"] = LIBRARIES if self.kinds else ()
        del self._task  # it holds the labels
        embedded = [
            f"{name or self.kinds[name]} {i}" for name, mean in self.means.items() for i in range(len(mean))
        ]
        self.names = [*(self._columns.names if self._columns else ["(bias)"]), *embedded]

    def _model(self, kind: str) -> str:
        return {TEXT: self.text, SOUND: self.sound, IMAGE: self.image}[kind]

    def _embed(self, cells: list[Any], name: str) -> Floats:
        kind = self.kinds[name]
        model = find_model(self._model(kind), self.models, self.revisions[kind])
        return embed(cells, kind, model, self.tokens, self.context.threads)


def _cells(items: Items, name: str) -> list[Any]:
    return list(items[name] if name else items)


def _kinds(task: Documents | SpokenWords | ClassifyImages | Tabular) -> dict[str, str]:
    """What is to be embedded, and the kind of each: the whole item, or some of a table's columns."""
    if not isinstance(task, Tabular):
        return {
            WHOLE_ITEM: TEXT
            if isinstance(task, Documents)
            else SOUND
            if isinstance(task, SpokenWords)
            else IMAGE
        }
    kinds = dict(task.file_columns) if isinstance(task, MixedTable) else {}
    for name in task.schema.inputs:
        cells = task.items[name]
        if name in kinds:
            if not any(cells):
                raise InputError(f"no training row has a file in '{name}'", "Add the column to task.ignore.")
        elif kind_of_files(cells):
            remedy = "Use the task classify-mixed-table or regress-mixed-table, or add it to task.ignore."
            raise InputError(f"the column '{name}' names files, which {task} does not read", remedy)
        elif cells.dtype == object and is_free_text(Counter(cells.tolist())):
            kinds[name] = TEXT
    if kinds:
        remark("Embedded as " + ", ".join(f"{kind}: '{name}'" for name, kind in kinds.items()) + ".")
    return kinds
