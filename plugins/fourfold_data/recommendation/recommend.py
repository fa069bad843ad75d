"""The performance element that lists items for a user, and the measure of its lists."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fourfold import Count, Exhibit, Floats, InputError, Ints, Measure, Score, Source, derived, remark
from fourfold_data.measures import against_baseline
from fourfold_data.numbering import numbered
from fourfold_data.performers import Answerer
from fourfold_data.recommendation.factors import Factors
from fourfold_data.recommendation.features import NEW, numbers_of
from fourfold_data.recommendation.ratings import Ratings

SCORES_AT_ONCE = 10**6
TIE_BREAK = 1e-9  # what each rating of an item adds to its appeal


class Recommend(Answerer):
    """Estimates ratings, and lists the items that a user has not rated and is likeliest to like."""

    count: Count = 10
    """How many items `fourfold predict` lists for each user."""

    needs = (Ratings, Factors)
    task: Ratings = derived()

    def decide(self, values: Floats) -> Floats:
        return values[:, 0]

    def lists(self, users: Ints, count: int, hypothesis: Factors, personal: bool = True) -> Iterator[Ints]:
        """The best items for each user, in order. A user who has liked nothing gets the most popular."""
        memory, popularity = hypothesis.memory, TIE_BREAK * hypothesis.popularity()
        count, at_once = min(count, len(popularity)), 1 + SCORES_AT_ONCE // len(popularity)
        for start in range(0, len(users), at_once):
            some = users[start : start + at_once]
            scores = popularity + (hypothesis.appeal(some) if personal else np.zeros((len(some), 1)))
            scores[memory[some].nonzero()] = scores[:, NEW] = -np.inf
            for row in scores:
                (best,) = np.nonzero((row >= np.partition(row, -count)[-count]) & (row > -np.inf))
                yield best[np.argsort(-row[best], kind="stable")[:count]]

    def answer(self, source: Source, hypothesis: Any) -> Iterator[str]:
        if (names := self.task.users_in(source)) is None:
            return super().answer(source, hypothesis)
        return self._titles(names, hypothesis)

    def _titles(self, names: list[str], hypothesis: Factors) -> Iterator[str]:
        users, items = numbers_of(names, hypothesis.features.users), hypothesis.features.items
        if new := [name for name, user in zip(names, users, strict=True) if name and user == NEW]:
            remark(f"Users with no ratings, such as '{new[0][:40]}', get the most popular items.")
        return (
            " | ".join(self.task.title(items[item]) for item in best) if name else ""
            for name, best in zip(names, self.lists(users, self.count, hypothesis), strict=True)
        )

    def answer_table(self, source: Source, hypothesis: Any, probabilities: bool) -> Any:
        if (names := self.task.users_in(source)) is None:
            return super().answer_table(source, hypothesis, probabilities)
        return {"user": names}, list(self._titles(names, hypothesis)), []

    def answer_items(self, items: Any, hypothesis: Any) -> list[str] | None:
        """A plain list names users, and is read as lines. Pairs of user and item get ratings."""
        is_plain = (
            getattr(items, "ndim", 1) == 1 and not isinstance(items, dict) and all(map(np.isscalar, items))
        )
        return None if is_plain else super().answer_items(items, hypothesis)


class Precision(Measure):
    """The fraction of the items listed for a user that the user likes in the test set, on average."""

    at: Count = 10
    """How many items are listed for each user."""
    users: Count = 1000
    """The most users to test, drawn from those who like some test item."""

    def setup(self, task: Ratings) -> None:
        self.task = task
        if task.test_labels.max() < task.lowest_liked:
            raise InputError(f"no test rating is {task.lowest_liked:g} or more", "Lower task.liked.")

    def measure(self, performer: Recommend, hypothesis: Factors) -> Score:
        features, liked = hypothesis.features, self.task.test_labels >= self.task.lowest_liked
        users, items = (each[liked] for each in features.numbers_in(self.task.test_rows(features)))
        _, person = numbered(self.task.users_and_items(self.task.test_items)[0][liked])
        likes = np.split(np.argsort(person, kind="stable"), np.cumsum(np.bincount(person))[:-1])
        likes = [likes[one] for one in self.rng.permutation(len(likes))[: self.users]]
        tested = users[[rows[0] for rows in likes]].astype(np.int64)

        def precisions(personal: bool) -> list[float]:
            lists = performer.lists(tested, self.at, hypothesis, personal)
            return [len({*best} & {*items[rows]}) / self.at for best, rows in zip(lists, likes, strict=True)]

        return Score.of_mean(precisions(True), baseline=float(np.mean(precisions(False))))

    def exhibits(self, performer: Recommend, hypothesis: Factors) -> Iterable[Exhibit]:
        score = self.measure(performer, hypothesis)
        yield against_baseline(f"precision at {self.at}", score, "always the most popular items")
