"""Tasks that learn from a fixed set of examples, and how those are divided into training and test data."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import Field

from fourfold import (
    Count,
    Features,
    InputError,
    Ints,
    Items,
    Picture,
    Probability,
    Problems,
    Rows,
    Source,
    Task,
    derived,
)
from fourfold_data.numbering import numbered

Fraction = Annotated[float, Field(gt=0, lt=1)]


def as_items(objects: Iterable[Any]) -> Items:
    """An array as it is, or else any objects as an array with one entry for each."""
    return objects if isinstance(objects, np.ndarray) else np.fromiter(objects, object)


@dataclass(init=False)
class Examples:
    """Items, each with its label."""

    items: Items
    labels: Items

    def __init__(self, items: Iterable[Any], labels: Iterable[Any]) -> None:
        self.items, self.labels = as_items(items), as_items(labels)
        if len(self.items) != len(self.labels):
            raise ValueError(f"there are {len(self.items)} items and {len(self.labels)} labels")

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, chosen: Any) -> "Examples":
        return Examples(self.items[chosen], self.labels[chosen])


class Dataset(Task, base=True):
    """A task with a fixed set of examples. Problems and feedback name them by their number in `items`.

    A subclass gives `read` for users' files, `shipped` for its own data, or both.
    """

    train: Path | None = None
    """Your own examples. They replace the shipped data, its test set included."""
    test: Path | None = None
    """Examples for the measures alone. Without them, some of the training examples are held out."""
    test_fraction: Fraction = 0.25
    """How much is held out, by the seed, when there is no test set."""
    validation: Fraction | None = None
    """Measure on this fraction of the training data, and leave the test set unseen: for choosing settings."""
    folds: Annotated[int, Field(ge=2)] | None = None
    """The same by cross-validation: cut the training data into this many parts, and measure on one."""
    fold: Annotated[int, Field(ge=0)] = 0
    """Which of the `folds` to measure on, from 0."""
    limit: Count | None = None
    """Train on only the first this many items, in an order that the seed decides."""
    label_noise: Probability = 0.0
    """The fraction of the training labels that are shuffled among themselves: at 1, all of them."""

    items: Items = derived()
    labels: Items = derived(seen_by="critic")
    test_items: Items = derived(seen_by="measures")
    test_labels: Items = derived(seen_by="measures")
    _rows: dict[Features, Rows] = derived()  # shared by every view of the task
    _test_rows: dict[Features, Rows] = derived(seen_by="measures")

    # If items with the same key are copies of each other, a split keeps them on one side.
    copy_key: ClassVar[Callable[[Any], Hashable] | None] = None

    def read(self, path: Path) -> Examples:
        """The examples in a user's file. The training file is read first."""
        raise InputError(f"{self} reads no files", "Leave out 'train' and 'test'.", file=path)

    def shipped(self) -> tuple[Examples, Examples | None]:
        """The task's own training examples, and its test examples if it has a fixed set."""
        raise InputError(f"{self} has no data of its own", "Give a file as 'train'.", key="train")

    def questions(self, source: Source) -> Items:
        """The items that `fourfold predict` is asked about: by default, each line."""
        return as_items(line for _, line in source.lines())

    def learn_outputs(self, labels: Items) -> None:
        """Set `outputs` from the labels of the training file, as they were read."""

    def encode(self, labels: Items) -> Items:
        """Labels as the critic and the measures hold them."""
        return labels

    def describe(self, item: Any) -> str:
        """An item in words."""
        return str(item)

    def validate(self) -> None:
        if self.validation and self.folds:
            raise InputError("'validation' and 'folds' do one job", "Leave one of them out.", key="folds")
        if self.fold >= (self.folds or 1):
            remedy = f"Give 0 to {self.folds - 1}." if self.folds else "Give 'folds' too."
            raise InputError(f"there is no fold {self.fold}", remedy, key="fold")

    def load(self) -> None:
        stream = self.rng.bit_generator.state
        train, test = self._read_all()
        if self.rng.bit_generator.state == stream or self.test:  # or else each seed generates its own data
            self.test_sampling = "resplit" if test is None or self.validation or self.folds else "fixed"
        train, groups = self._shuffled(train)
        self.learn_outputs(train.labels)  # before the split, so that they stay the same with any `test`
        if test is None:
            train, test, groups = self._hold_out(train, groups, 1 - self.test_fraction, 1, "test_fraction")
        if self.validation:
            train, test, _ = self._hold_out(train, groups, 1 - self.validation, 1, "validation")
        elif self.folds:
            start, stop = self.fold / self.folds, (self.fold + 1) / self.folds
            train, test, _ = self._hold_out(train, groups, start, stop, "folds")
        train = train[: self.limit]
        self.items, self.size = train.items, len(train)
        self.labels = self.encode(train.labels)
        if self.label_noise:
            self.labels = self.add_noise(self.labels)
        self.test_items, self.test_labels = test.items, self.encode(test.labels)
        self._rows, self._test_rows = {}, {}

    def add_noise(self, labels: Items) -> Items:
        """The encoded labels, with a fraction of them shuffled."""
        chosen = self.rng.permutation(len(labels))[: round(self.label_noise * len(labels))]
        noisy = labels.copy()
        noisy[chosen] = labels[self.rng.permutation(chosen)]
        return noisy

    def chosen(self, problems: Problems) -> Ints:
        """The numbers of the items that problems ask for. Where they name none, their seeds choose."""
        return problems.seeds % len(self.items) if problems.starts is None else problems.starts

    def rows(self, features: Features) -> Rows:
        """A row for each training item, computed once."""
        if features not in self._rows:
            self._rows[features] = features.rows(self.items)
        return self._rows[features]

    def test_rows(self, features: Features) -> Rows:
        """For measures: a row for each test item, computed once."""
        if features not in self._test_rows:
            self._test_rows[features] = features.rows(self.test_items)
        return self._test_rows[features]

    def draw(self, item: Any) -> Picture:
        return Picture(self.describe(self.items[int(item)]))

    def uses(self, path: Path) -> Path:
        """Note a file whose hash the run should record."""
        self.files = [*self.files, path]
        return path

    def _read_all(self) -> tuple[Examples, Examples | None]:
        self.files = []
        train, test = (self._read(self.train), None) if self.train else self.shipped()
        return train, self._read(self.test) if self.test else test

    def _read(self, path: Path) -> Examples:
        if examples := self.read(self.uses(path)):
            return examples
        raise InputError("there are no examples in it", "Is it the right file?", file=path)

    def _shuffled(self, examples: Examples) -> tuple[Examples, Ints]:
        """The examples in the seed's order, and each one's group of copies. Labels play no part."""
        groups = np.arange(len(examples))
        if key := type(self).copy_key:
            groups = numbered(map(key, examples.items))[1].astype(np.int64)
        order = self.rng.permutation(len(examples))
        return examples[order], self.rng.permutation(len(examples))[groups[order]]

    @staticmethod
    def _hold_out(
        examples: Examples, groups: Ints, start: float, stop: float, option: str
    ) -> tuple[Examples, Examples, Ints]:
        """The rest, the groups from fraction `start` to `stop`, and the rest's groups."""
        distinct, rank = np.unique(groups, return_inverse=True)
        held = (round(start * len(distinct)) <= rank) & (rank < round(stop * len(distinct)))
        if held.all() or not held.any():
            cause = f"{len(distinct)} different examples are too few to divide like this"
            raise InputError(cause, "Give more examples, or change this option.", key=option)
        return examples[~held], examples[held], groups[~held]
