"""Tasks that learn from a fixed set of examples, and how those are divided into training and test data."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import Field

from fourfold import (
    Bools,
    Count,
    Exhibit,
    Features,
    History,
    InputError,
    Ints,
    Items,
    Picture,
    Probability,
    Problems,
    Rows,
    Source,
    Table,
    Task,
    check_range,
    derived,
    remark,
)
from fourfold_data.numbering import numbered
from fourfold_data.splits.fingerprints import Fingerprints, fingerprints
from fourfold_data.splits.holding_out import FEW_REPEATS, groups_of_copies, hold_out, repeat_by_chance
from fourfold_data.splits.trained_on import Overlap, Seen, record_fingerprints

Fraction = Annotated[float, Field(gt=0, lt=1)]
TO_SCORE_ALL = "To score training items too, set task.score_seen=true."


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
    group_copies: bool = True
    """Keep copies of an item on one side of a split. If false, the run's own test set may hold copies."""
    score_seen: bool = False
    """Score test items that the agent has trained on, too. By default they are left out."""

    items: Items = derived()
    labels: Items = derived(seen_by="critic")
    test_items: Items = derived(seen_by="measures")
    test_labels: Items = derived(seen_by="measures")
    different_tests: int | None = derived(None)  # how many test items there are, if copies count once
    _rows: dict[Features, tuple[int, Rows]] = derived()  # shared by every view of the task
    _test_rows: dict[Features, tuple[int, Rows]] = derived(seen_by="measures")
    _seen: Seen = derived(seen_by="measures")
    _notes: Sequence[str] = derived(())  # what the user has been told about the test set

    # Items with the same key are copies of each other. Without a key, equal items are.
    copy_key: ClassVar[Callable[[Any], Hashable] | None] = None
    # The test set is every possible item, so it is meant to hold the training items.
    tests_every_item: ClassVar[bool] = False

    def read(self, path: Path) -> Examples:
        """The examples in a user's file. The training file is read first."""
        raise InputError(f"{self} reads no files", "Leave out 'train' and 'test'.", file=path)

    def shipped(self) -> tuple[Examples, Examples | None]:
        """The task's own training examples, and its test examples if it has a fixed set."""
        raise InputError(f"{self} has no data of its own", "Give a file as 'train'.", key="train")

    def questions(self, source: Source) -> Items:
        """The items that `fourfold predict` is asked about: by default, each line."""
        return as_items(line for _, line in source.lines())

    def questions_by_row(self, source: Source) -> tuple[Items, Bools]:
        """The `questions`, and which of the source's rows hold them. The others get an empty answer."""
        items = self.questions(source)
        return items, np.ones(len(items), bool)

    def unlabelled_items(self) -> Items:
        """More items to train on, which follow those that have labels."""
        return as_items(())

    def fingerprints(self, items: Items) -> Fingerprints:
        """A number for each item, which its copies share."""
        key = type(self).copy_key
        return fingerprints(as_items(map(key, items)) if key else items)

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

    @classmethod
    def earlier_defaults(cls) -> dict[str, Any]:
        return super().earlier_defaults() | {"group_copies": False, "score_seen": False}

    def needs_training_data(self) -> bool:
        """An agent can be measured on a test file though its training file has changed or gone."""
        if self.training_history.will_train or self.validation or self.folds:
            return True
        return not (self.test and self.train in self.training_history.changed_files)

    def load(self) -> None:
        self.files, self._seen = [], Seen(**self.training_history.seen)
        if self.test and not self.needs_training_data():
            test = self._read(self.test)
            test = self._unseen(test, self._seen.overlap(self.fingerprints(test.items), test.labels))
            train, self.items = test[:0], test.items[:0]
        else:
            train, self.items, test = self._divide(*self._read_all())
        self.size, self.labels = len(self.items), self.encode(train.labels)
        if self.label_noise:
            self.labels = self.add_noise(self.labels)
        self.test_items, self.test_labels = test.items, self.encode(test.labels)
        if self.group_copies and not len(self._seen.common):
            self.different_tests = int(groups_of_copies(self.fingerprints(test.items)).max()) + 1
        self._rows, self._test_rows = {}, {}

    def note_trained(self, items: Items) -> None:
        """Note that the agent has learned from these items too, so that it is not scored on them."""
        self._seen = Seen(**self.training_history.seen).adding(prints := self.fingerprints(items))
        self._remember(whole_test="")
        if "test_items" in vars(self) and not (self.score_seen or self.tests_every_item):  # it is loaded
            trained = np.isin(self.fingerprints(self.test_items), prints)
            if trained.all():
                self._note("The agent has now trained on every test item, so its scores mean little.")
            elif trained.any():
                self._note(f"The agent has now trained on {trained.sum():,} test items, which are left out.")
                self.test_items, self.test_labels = self.test_items[~trained], self.test_labels[~trained]
                self._test_rows, self.different_tests = {}, None

    def hold(self, items: Items, labels: Items | None) -> None:
        """Make these the training items, as the next part of a stream. Only the critic's view gets labels."""
        self.items, self.size, self._rows = items, None, {}
        if labels is not None:
            self.labels = labels

    def recall_history(self) -> History:
        if self.training_history.changed_files - {self.test}:
            return History(complete=False)
        self.load()
        if self.test in self.training_history.changed_files:
            self._remember(whole_test="")
        return self.training_history

    def exhibits(self, performer: Any, hypothesis: Any) -> Iterable[Exhibit]:
        if self._notes:
            yield Table("About the test set", ("",), [(note,) for note in self._notes])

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
        return _cached(self._rows, features, self.items)

    def test_rows(self, features: Features) -> Rows:
        """For measures: a row for each test item, computed once."""
        return _cached(self._test_rows, features, self.test_items)

    def check_starts(self, starts: Items) -> None:
        check_range(starts, len(self.items), "the problems start from items")

    def draw(self, item: Any) -> Picture:
        return Picture(self.describe(self.items[int(item)]))

    def uses(self, path: Path) -> Path:
        """Note a file whose hash the run should record."""
        self.files = [*self.files, path]
        return path

    def _read_all(self) -> tuple[Examples, Examples | None]:
        stream = self.rng.bit_generator.state
        train, test = (self._read(self.train), None) if self.train else self.shipped()
        test = self._read(self.test) if self.test else test
        if self.files or self.rng.bit_generator.state == stream:  # otherwise each seed generates its own data
            self.test_sampling = "resplit" if test is None or self.validation or self.folds else "fixed"
        return train, test

    def _read(self, path: Path) -> Examples:
        if examples := self.read(self.uses(path)):
            return examples
        raise InputError("there are no examples in it", "Is it the right file?", file=path)

    def _divide(self, examples: Examples, test: Examples | None) -> tuple[Examples, Items, Examples]:
        """The examples to train on, their items followed by any unlabelled ones, and the test examples."""
        self.learn_outputs(examples.labels)  # before the split, so that they stay the same with any `test`
        prints = self.fingerprints(examples.items)
        by_chance = self._repeat_by_chance(examples.items, prints)
        needs_records = by_chance or len(self._seen.records)
        records = record_fingerprints(prints, examples.labels) if needs_records else np.zeros_like(prints)
        chosen, held = self._split(self._groups(examples, prints, by_chance), has_test=test is not None)
        train, unlabelled = examples[chosen], self.unlabelled_items()
        items, trained = train.items, prints[chosen]
        if len(unlabelled):
            items = np.concatenate([items, unlabelled])
            trained = np.concatenate([trained, self.fingerprints(unlabelled)])
        if self.training_history.will_train:
            self._seen = self._seen.adding(trained, records[chosen] if by_chance else None)
        if test is None or len(held):
            test = examples[held]
            overlap = self._seen.overlap(prints[held], test.labels, records[held])
        else:
            test_prints = self.fingerprints(test.items)
            overlap = self._seen.overlap(test_prints, test.labels)
            if not self.test:  # a shipped pair of sets stays whole, to be compared with published scores
                overlap = replace(overlap, trained=overlap.trained & ~np.isin(test_prints, prints))
        if self.training_history.will_train:
            self._remember(whole_test="" if self.group_copies else overlap.digest)
        return train, items, test if self.tests_every_item else self._unseen(test, overlap)

    def _repeat_by_chance(self, items: Items, prints: Fingerprints) -> bool:
        return not type(self).copy_key and repeat_by_chance(items, prints)

    def _groups(self, examples: Examples, prints: Fingerprints, by_chance: bool) -> Ints:
        """A number for each example, below their count. Those with the same number stay on one side."""
        if self.group_copies and not by_chance and not self.tests_every_item:
            groups = groups_of_copies(prints)
            if self.train and (copies := len(groups) - groups.max() - 1) > FEW_REPEATS * len(groups):
                count = f"{copies:,} of the {len(groups):,} examples repeat another"
                remark(f"{self.train}: {count}. A split keeps them together, unless task.group_copies=false.")
            return groups
        if key := type(self).copy_key:
            return numbered(map(key, examples.items))[1].astype(np.int64)
        return np.arange(len(examples))

    def _split(self, groups: Ints, has_test: bool) -> tuple[Ints, Ints]:
        """The numbers of the examples to train on, in the seed's order, and of those that are held out."""
        train = self.rng.permutation(len(groups))
        groups, held = self.rng.permutation(len(groups))[groups], train[:0]
        if not has_test:
            train, held = hold_out(train, groups, 1 - self.test_fraction, 1, "test_fraction")
        if self.validation:
            train, held = hold_out(train, groups, 1 - self.validation, 1, "validation")
        elif self.folds:
            start, stop = self.fold / self.folds, (self.fold + 1) / self.folds
            train, held = hold_out(train, groups, start, stop, "folds")
        return train[: self.limit], held

    def _unseen(self, test: Examples, overlap: Overlap) -> Examples:
        """The test examples to score. The user is told of any that the agent has trained on."""
        file = None if self.validation or self.folds else self.test
        if overlap.trained.all() and file and self.train and file.resolve() == self.train.resolve():
            self._note("task.test is the training file, so the scores do not show how it does on new items.")
            return test
        keep_all = self.score_seen or self._seen.whole_test == overlap.digest
        if not self.training_history.complete:
            cause = "what the agent trained on is not known, as the data of its run has changed or gone"
            if not keep_all:
                raise InputError(cause, f"Restore that data. {TO_SCORE_ALL}")
            self._note(f"Some test items may be training items: {cause}.")
        left_out = overlap.trained & (not keep_all)
        if left_out.all():
            cause = f"the agent trains or has trained on all {len(test):,} test items"
            raise InputError(cause, f"Give other examples as task.test. {TO_SCORE_ALL}", file=file)
        for note in overlap.notes(left_out, by_chance=len(self._seen.common) > 0 and not keep_all):
            self._note(note)
        return test[~left_out] if left_out.any() else test

    def _note(self, text: str) -> None:
        """Tell the user now, and again in the report."""
        self._notes = (*self._notes, text)
        remark(text)

    def _remember(self, **changes: Any) -> None:
        self._seen = replace(self._seen, **changes)
        self.training_history = replace(self.training_history, seen=vars(self._seen))


def _cached(cache: dict[Features, tuple[int, Rows]], features: Features, items: Items) -> Rows:
    """The items' rows, which are computed again only if a learning element has added features."""
    width, rows = cache.get(features, (None, None))
    if rows is None or width != features.width:
        _, rows = cache[features] = features.width, features.checked_rows(items)
    return rows
