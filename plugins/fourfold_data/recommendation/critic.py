"""The critic for ratings, and its kind of feedback."""

from collections.abc import Iterator

import numpy as np

from fourfold import Bools, Critic, Critique, Exhibit, Floats, Indices, Table, remark
from fourfold_data.recommendation.factors import Factors
from fourfold_data.recommendation.features import NEW
from fourfold_data.recommendation.ratings import Ratings
from fourfold_data.supervised import Answers


class Opinions(Critique):
    """What users thought of items."""

    user: Indices
    rated: Indices  # the item's number
    rating: Floats
    liked: Bools

    def show(self, example: int, hypothesis: Factors) -> Iterator[Exhibit]:  # type: ignore[override]
        user, item = (
            hypothesis.features.users[self.user[example]],
            hypothesis.features.items[self.rated[example]],
        )
        row = user, hypothesis.context.task.title(item), float(self.rating[example])
        liked = "yes" if self.liked[example] else "no"
        yield Table("The training example", ("user", "item", "rating", "liked"), [(*row, liked)])


class UsersOpinions(Critic):
    """Gives the rating that the user really gave, and says whether it is high enough to count as liking."""

    score_meaning = "minus the root mean squared error"

    def setup(self, task: Ratings) -> None:
        self.task = task

    def assess(self, trace: Answers, hypothesis: Factors) -> Opinions:
        ratings, (users, items) = self.task.labels[trace.items], hypothesis.features.numbers_in(trace.rows)
        opinions = Opinions(
            item=trace.items,
            user=users,
            rated=items,
            rating=ratings,
            liked=ratings >= self.task.lowest_liked,
            score=-np.sqrt(np.mean((trace.answers - ratings) ** 2)),
        )
        if (known := (users != NEW) & (items != NEW)).all():
            return opinions
        remark("Ratings with a user or an item that the first run did not have are left out. Train afresh.")
        return opinions.take(known)

    def explain(
        self, trace: Answers, feedback: Opinions, example: int, hypothesis: Factors
    ) -> Iterator[Exhibit]:
        rows = [
            ("the agent's estimate", float(trace.answers[np.argmax(trace.items == feedback.item[example])])),
            ("the user's rating", float(feedback.rating[example])),
            ("the lowest rating that counts as liking", self.task.lowest_liked),
        ]
        yield Table("The critic looks up the user's rating", ("", ""), rows)
