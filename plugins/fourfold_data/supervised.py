"""Datasets whose labels are classes, and datasets whose labels are numbers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from fourfold import (
    Bools,
    Classification,
    Count,
    Floats,
    InputError,
    Ints,
    Items,
    Picture,
    Rows,
    Source,
    Trace,
    derived,
    remark,
    suggest,
)
from fourfold_data.dataset import Dataset, as_items
from fourfold_data.numbering import numbered
from fourfold_data.spelling import in_order, places, usual_spellings
from fourfold_data.tables.numbers import is_number
from fourfold_data.tables.table import spell as as_cell

UNKNOWN = -1  # the label of an unlabelled item, or of a test item whose class never occurs in training
PLAIN_VALUES = (str, int, float, np.generic, Path)
MOST_CLASSES = 1000
MANY_CLASSES = 20


class Answers(Trace):
    """What the agent said about each of a batch of training items."""

    items: Ints  # their numbers
    rows: Rows
    values: Floats  # the hypothesis's value for each output
    answers: Items  # a class's number, or an estimate


class AnsweredDataset(Dataset, base=True):
    """A dataset with one answer for each item."""

    def usual_label(self) -> float:
        """For measures, when the training file is gone: its commonest class, or its mean."""
        return self._seen.usual_label or 0

    def spell(self, answer: Any) -> str:
        """An answer or a label, as the user would write it."""
        return f"{answer:.10g}"

    def questions_with_columns(self, source: Source) -> tuple[dict[str, Sequence[Any]], Items, Bools]:
        """For `predict --csv`: the source's cells by column, its items, and which rows hold those."""
        items = self.questions(source)
        return {"question": list(map(self.describe, items))}, items, np.ones(len(items), bool)

    def items_of(self, values: Any) -> tuple[Items, Bools] | None:
        """The items among a program's values, and which those are. None if `questions` must read them."""
        items = np.array(values) if getattr(values, "ndim", 1) > 1 else as_items(values).copy()
        if type(self).questions is not Dataset.questions and all(
            isinstance(item, PLAIN_VALUES) for item in items
        ):
            return None
        return items, np.ones(len(items), bool)

    def each_item(self, values: Any) -> tuple[Items, Bools]:
        """As `items_of`, and it reads any lines."""
        return self.items_of(values) or self.questions_by_row(Source(content="\n".join(map(str, values))))

    def examples_of(self, items: Any, labels: Any) -> tuple[Items, Items]:
        """A program's items and labels, checked, as the task holds them. A lone item needs no list."""
        if isinstance(labels, PLAIN_VALUES):
            items, labels = [items] if isinstance(items, str) else items, [labels]
        (found, has_question), encoded = self.each_item(items), self.given_labels(labels)
        if len(has_question) != len(encoded):
            cause = f"there are {len(has_question):,} items and {len(encoded):,} labels"
            raise InputError(cause, "Give one label for each item.")
        return found, encoded if len(found) == len(encoded) else encoded[has_question]

    def given_labels(self, labels: Iterable[Any]) -> Items:
        """A program's labels, checked and encoded."""
        return self.encode(as_items(labels))

    def replay(self, trace: Answers, episode: int) -> Sequence[Picture]:
        item, answer = self.items[trace.items[episode]], self.spell(trace.answers[episode])
        return [Picture(f"{self.describe(item)}\nanswer: {answer}")]


class ClassificationDataset(AnsweredDataset, Classification, base=True):
    """Each item belongs to one class. `outputs` are the training labels' classes, and `labels` index them."""

    labelled: Count | None = None
    """Keep the labels of only the first this many training items. The others can still be looked at."""
    unlabelled: Path | None = None
    """More training items, without labels, in any form that `fourfold predict` reads."""

    has_label: Bools = derived()
    saves: ClassVar[tuple[str, ...]] = ("outputs",)

    def load(self) -> None:
        super().load()
        known = self.labels[: self.labelled]
        self.labels = np.concatenate([known, np.full(len(self.items) - len(known), UNKNOWN)])
        self.has_label = self.labels != UNKNOWN
        if len(known):
            self._remember(usual_label=int(np.bincount(known).argmax()))

    def unlabelled_items(self) -> Items:
        return self.questions(Source(self.uses(self.unlabelled))) if self.unlabelled else as_items(())

    def learn_outputs(self, labels: Items) -> None:
        usual = usual_spellings(Counter(map(str, labels)))
        self.outputs = in_order(set(usual.values()))
        if len(self.outputs) < 2:
            cause = f"every training example has the label '{self.outputs[0][:60]}'"
            raise InputError(cause, "Give examples of two classes or more.", file=self.train)
        if len(self.outputs) > MOST_CLASSES:
            cause = f"there are {len(self.outputs):,} different labels, and the limit is {MOST_CLASSES:,}"
            remedy = "Is it the right column? To predict a number, use regress-table."
            raise InputError(cause, remedy, file=self.train)
        if len(self.outputs) > max(MANY_CLASSES, len(labels) / 4) and all(map(is_number, self.outputs)):
            remark(f"Each of {len(self.outputs)} numbers is a class. To predict a number, use regress-table.")
        if "NA" in self.outputs:
            remark("'NA' is read as a class. If it means that there is no label, add it to task.missing.")

    def encode(self, labels: Items) -> Items:
        names, numbers = numbered(map(str, labels))
        place = places(names, self.outputs)
        for name in sorted(name for name in place if place[name] >= 0 and name not in self.outputs)[:5]:
            remark(f"The label '{name}' is read as '{self.outputs[place[name]]}'.")
        if unknown := sorted(name for name in place if place[name] == UNKNOWN):
            listed = ", ".join(f"'{name[:40]}'" for name in unknown[:5])
            if self.test and len(unknown) == len(place):
                cause = f"none of its labels ({listed}) occurs in training"
                raise InputError(cause, f"Use these: {', '.join(self.outputs[:10])}.", file=self.test)
            remark(f"Some test labels never occur in training, so their items count as mistakes: {listed}.")
        return np.array([place[name] for name in names], np.int64)[numbers]

    def given_labels(self, labels: Iterable[Any]) -> Items:
        return np.array([self._class_of(label) for label in labels], np.int64)

    def _class_of(self, label: Any) -> int:
        if isinstance(label, str) and label in self.outputs:
            return self.outputs.index(label)
        name = as_cell(label)
        if (place := places([name], self.outputs)[name]) == UNKNOWN:
            raise InputError(f"the agent has no class '{name[:40]}'", suggest(name, self.outputs))
        return place

    def hold(self, items: Items, labels: Items | None) -> None:
        super().hold(items, labels)
        self.has_label = np.ones(len(items), bool)

    def spell(self, answer: Any) -> str:
        return "(another class)" if answer == UNKNOWN else self.outputs[answer]


class RegressionDataset(AnsweredDataset, base=True):
    """Each item has a number."""

    def load(self) -> None:
        super().load()
        if len(self.labels):
            self._remember(usual_label=float(self.labels.mean()))

    def encode(self, labels: Items) -> Items:
        return np.asarray(labels, np.float64)

    def given_labels(self, labels: Iterable[Any]) -> Items:
        with suppress(TypeError, ValueError):
            if (numbers := np.array(list(labels), np.float64)).ndim == 1 and np.isfinite(numbers).all():
                return numbers
        raise InputError("some labels are not numbers", "Give a finite number for each item.")
