"""The task: who gave which item what rating, and when."""

import re
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from fourfold import Floats, InputError, Items, Source, derived, remark
from fourfold_data.corpora.downloads import fetch
from fourfold_data.dataset import Examples, Fraction
from fourfold_data.spelling import loose, plain_name
from fourfold_data.splits.fingerprints import Fingerprints, combined
from fourfold_data.supervised import RegressionDataset
from fourfold_data.tables.dataset import listed
from fourfold_data.tables.header import Hints
from fourfold_data.tables.over_time import identities, progress
from fourfold_data.tables.reading import read_table, text_of
from fourfold_data.tables.row_numbers import counts_rows
from fourfold_data.tables.schema import CATEGORY, NUMBER, Schema
from fourfold_data.tables.table import Table, texts
from fourfold_data.tables.tasks import Tabular

USUAL_NAMES = {  # of each option's column
    "user": r"(user|customer|person|member|reader|viewer|reviewer|student) ?(id|name)?",
    "item": r"(item|movie|film|product|book|song|track|game|course) ?(id|name)?|title|isbn",
    "target": r"(.* )?(rating|score|stars)",
    "time": r"(.* )?(time|timestamp|date|datetime|day|when|at)",
}
LIKED_PART = 0.75  # of the way up the scale: 4 stars out of 5


class Ratings(Tabular, RegressionDataset):
    """Predict users' ratings of items, from a table of user, item, rating and, if it has one, time.

    Without `train`, it uses 100,836 ratings of films from MovieLens, downloaded.
    """

    user: str | None = None
    """The column of users: its name, or its number from 1. By default, it is found by its name or place."""
    item: str | None = None
    """The column of items, likewise."""
    time: str | None = None
    """The column of times, likewise. With one, each user's latest ratings are the ones held out."""
    test_fraction: Fraction = 0.2
    """How much is held out when there is no test set."""
    liked: float | None = None
    """The lowest rating that counts as liking an item. By default, three quarters of the way up the scale."""
    titles: Path | None = None
    """A table whose first two columns are an item and its title."""

    label_kind = NUMBER
    scale: tuple[float, float] = derived()  # the lowest rating and the highest
    title_of: dict[str, str] = derived()
    saves: ClassVar[tuple[str, ...]] = ("scale", "title_of")

    @property
    def lowest_liked(self) -> float:
        low, high = self.scale
        return low + LIKED_PART * (high - low) if self.liked is None else self.liked

    def users_and_items(self, ratings: Items) -> tuple[Items, Items]:
        """The user's name and the item's name in each of these rows."""
        user, item = self.schema.inputs
        return ratings[user], ratings[item]

    def title(self, item: str) -> str:
        """An item's title, or else its name."""
        return self.title_of.get(loose(item), item)

    def validate(self) -> None:
        super().validate()
        if self.group:
            raise InputError("ratings have no groups", "Name the column as 'user'.", key="group")

    def shipped(self) -> tuple[Examples, Examples | None]:
        return self.read(self.uses(fetch("movielens"))), None

    def load(self) -> None:
        super().load()
        if not len(self.labels):  # the training file is gone, so the saved state stands
            return
        self.scale, self.title_of = (float(self.labels.min()), float(self.labels.max())), {}
        if path := self.titles or (None if self.train else fetch("movielens", "movies.csv")):
            source = self.encoded(Source(self.uses(path)))
            table = read_table(source, text_of(source), Hints(categorical=self.schema.inputs))
            if len(table.names) < 2:
                raise InputError("this has one column", "Give an item and its title in each row.", file=path)
            items, titles = (texts(table[name]) for name in table.names[:2])
            self.title_of = {loose(item): title for item, title in zip(items, titles, strict=True) if title}

    def add_noise(self, labels: Items) -> Items:
        """Which items a user chose to rate says much about their taste, so those are shuffled too."""
        item = self.schema.inputs[1]
        self.items[item] = super().add_noise(self.items[item])
        return super().add_noise(labels)

    def fingerprints(self, items: Items) -> Fingerprints:
        return combined(map(identities, self.users_and_items(items)))

    def describe(self, item: Any) -> str:
        user, rated = self.users_and_items(item)
        return f"user {user}, {self.title(str(rated))}"

    def users_in(self, source: Source) -> list[str] | None:
        """The users that `predict` is asked about, or None if a header shows that it is asked for ratings."""
        user, item = self.schema.inputs
        if (text := text_of(self.encoded(source))) is not None:
            lines = [line.strip() for line in text.splitlines()]
            if not any(plain_name(user) in map(_bare, re.split("[,;\t|]", line)) for line in lines[:20]):
                return lines
        table = self.table(
            self.encoded(source), text, Hints(names=[user], categorical=[user], questions=True)
        )
        if table.named([item]):
            return None
        users = np.full(len(table.lines), "", object)
        users[table.rows_held()] = texts(table[table.find(user, "user")])
        return list(users)

    def _learn_schema(self, whole: Table) -> Table:
        found = self._find_columns(whole)
        user, item, rating, time = (found.get(option, "") for option in USUAL_NAMES)
        if self.train:
            remark(f"The users are in '{user}', the items in '{item}', and the ratings in '{rating}'.")
        table = self._labelled(whole, rating)
        self.schema = Schema(table.names, rating, headed=table.headed, separator=table.separator or ",")
        kinds = {user: CATEGORY, item: CATEGORY, time: None, rating: NUMBER}
        self.schema.learn(table, {name: kind for name, kind in kinds.items() if name})
        self.schema.time, self.schema.hidden = time, [time] if time else []
        return table

    def _find_columns(self, table: Table) -> dict[str, str]:
        """Each option's column: the one that it names, or else one with a usual name, or else the next."""
        found = {key: table.find(name, key) for key in USUAL_NAMES if (name := getattr(self, key))}
        ignored = {table.find(name, "ignore") for name in listed(self.ignore)}
        free = [name for name in table.names if name not in {*found.values(), *ignored}]
        for option in (option for option in USUAL_NAMES if option not in found):
            if named := [name for name in free if re.fullmatch(USUAL_NAMES[option], plain_name(name))]:
                found[option] = free.pop(free.index(named[0]))
        free = [name for name in free if not counts_rows(table[name], table)]
        for option in (option for option in USUAL_NAMES if option not in found):
            if free and (option != "time" or not table.headed):
                found[option] = free.pop(0)
        if not {"user", "item", "target"} <= set(found) or len(set(found.values())) < len(found):
            remedy = "Give one rating in each row. task.user, task.item and task.target can name the columns."
            raise InputError("this needs a column each of users, items and ratings", remedy, file=table.file)
        return found

    def _required(self) -> list[str]:
        return self.schema.given

    def _progress(self, items: Items, prints: Fingerprints) -> Floats:
        """How far through its user's ratings each one comes. The fingerprints break ties."""
        order = np.lexsort((prints, items[self.schema.time]))
        return progress(np.argsort(order), within=identities(self.users_and_items(items)[0]))


def _bare(cell: str) -> str:
    return plain_name(cell.strip("\"' "))
