"""The hypothesis: a few numbers for each user and each item, and a memory of who has rated what."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from fourfold import Count, Exhibit, Floats, Hypothesis, Ints, Rows, Table
from fourfold_data.recommendation.features import NEW, UserAndItem
from fourfold_data.recommendation.ratings import Ratings

RATED, LIKED = 1, 2  # in the memory, where 0 is "not rated"
STARS = 4.5  # the width of the scale that the model works in, whatever the file's is
FIRST_SIZE = 0.05  # of the factors, which start at random
PER_TASTE = 20  # users, and items. With nearly a taste for each, it would only recite its memory
SHOWN = 10


class Factors(Hypothesis):
    """Estimates ratings from users' and items' factors, and ranks items by what is liked together."""

    features: UserAndItem = UserAndItem()
    factors: Count = 32
    """How many numbers describe a user, or an item, for estimating ratings."""
    tastes: Count = 16
    """How many describe an item for ranking. There is at most one for every twenty users or items."""

    grows = True
    saves = ("p", "q", "mean", "count", "scale", "taste", "starts", "rated", "opinions")

    def fit(self, task: Ratings) -> None:
        users, items = len(self.features.users), len(self.features.items)
        shapes = ((count, 1 + self.factors) for count in (users, items))
        tables: list[Any] = [FIRST_SIZE * self.rng.standard_normal(shape, np.float32) for shape in shapes]
        self.p, self.q = tables
        self.p[:, 0] = self.q[:, 0] = self.p[NEW] = self.q[NEW] = 0  # a row is a bias, and then the factors
        self.scale, self.mean, self.count = task.scale, sum(task.scale) / 2, 0
        self.taste = np.zeros((items, max(1, min(self.tastes, min(users, items) // PER_TASTE))))
        self.starts, self.rated = np.zeros(users + 1, np.int32), np.zeros(0, np.int32)
        self.opinions = np.zeros(0, np.int8)

    @property
    def unit(self) -> float:
        """One of the model's stars, on the file's scale."""
        return (self.scale[1] - self.scale[0]) / STARS or 1.0

    @property
    def memory(self) -> Any:
        """A sparse matrix with a row for each user and a column for each item: `RATED`, `LIKED` or 0."""
        from scipy.sparse import csr_array

        return csr_array((self.opinions, self.rated, self.starts), (len(self.p), len(self.q)))

    def predict(self, rows: Rows) -> Floats:
        from fourfold_data.recommendation.kernels import estimate_each

        stars = estimate_each(self.p, self.q, *self.features.numbers_in(rows))
        ratings: Floats = np.clip(self.mean + self.unit * stars, *self.scale)
        return ratings[:, None]

    def popularity(self) -> Ints:
        """How many users have rated each item."""
        return np.bincount(self.rated, minlength=len(self.q))

    # --8<-- [start:appeal]
    def appeal(self, users: Ints) -> Floats:
        """For each user and each item: how well the item fits the tastes of those that the user liked."""
        liked = self.memory[users] == LIKED
        fit: Floats = (liked @ self.taste) @ self.taste.T
        return fit
        # --8<-- [end:appeal]

    def exhibits(self, performer: Any, hypothesis: Any) -> Iterable[Exhibit]:
        title, counts = self.context.task.title, self.popularity()
        rows = [
            (title(self.features.items[item]), float(self.unit * self.q[item, 0]), int(counts[item]))
            for item in np.argsort(-self.q[:, 0], kind="stable")[:SHOWN]
            if counts[item]
        ]
        note = "An item's bias is how far above the mean it is rated, whoever rates it."
        if rows:
            yield Table("The items with the highest biases", ("item", "bias", "ratings"), rows, note)
