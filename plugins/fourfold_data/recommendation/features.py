"""The features of a rating: who gave it, and to what."""

from collections import Counter
from typing import Any

import numpy as np

from fourfold import Features, Indices, Ints, Rows
from fourfold_data.numbering import numbered
from fourfold_data.recommendation.ratings import Ratings
from fourfold_data.spelling import in_order, places, usual_spellings

NEW = 0  # the number of any user, or any item, that training did not have


class UserAndItem(Features):
    """A 0-or-1 feature for each user, and then one for each item. In every row, two are 1."""

    saves = ("users", "items")

    def setup(self, task: Ratings) -> None:
        self.task = task

    def fit(self, task: Ratings) -> None:
        users, items = (usual_spellings(Counter(names)) for names in task.users_and_items(task.items))
        self.users, self.items = (["(new)", *in_order(set(names.values()))] for names in (users, items))

    @property
    def width(self) -> int:
        return len(self.users) + len(self.items)

    def name_of(self, feature: int) -> str:
        item = feature - len(self.users)
        return f"user {self.users[feature]}" if item < 0 else self.task.title(self.items[item])

    def rows(self, items: Any) -> Rows:
        users, rated = self.task.users_and_items(items)
        pairs = np.column_stack(
            [numbers_of(users, self.users), len(self.users) + numbers_of(rated, self.items)]
        )
        return Rows(np.arange(0, pairs.size + 1, 2), pairs.ravel(), np.ones(pairs.size), self.width)

    def numbers_in(self, rows: Rows) -> tuple[Indices, Indices]:
        """The number of each row's user, and of its item."""
        return rows.indices[::2].copy(), rows.indices[1::2] - len(self.users)


def numbers_of(names: Any, known: list[str]) -> Ints:
    """Each name's place among the known ones, or `NEW`."""
    distinct, numbers = numbered(names)
    place = places(distinct, known)
    return np.array([max(place[name], NEW) for name in distinct], np.int64)[numbers]
