"""Clusters as centres, and k-means to move them."""

from typing import Literal

import numpy as np

from fourfold import (
    Count,
    Feedback,
    Floats,
    Hypothesis,
    Indices,
    Ints,
    LearningElement,
    Lesson,
    Rows,
    Task,
    derived,
)
from fourfold_learners.bounds import check_width

SETTLING = 30  # the most rounds that a trial start is given


class Centres(Hypothesis):
    """A centre for each output. Its value is minus its squared distance, so the nearest is highest."""

    distance: Literal["euclidean", "cosine"] = "euclidean"
    """With `cosine`, rows and centres are compared as if their length were 1, which suits text."""

    # A centre is a sum of rows over their count. So a sparse row joins it without touching other features.
    sums: Floats = derived()  # a row for each feature, a column for each centre
    counts: Floats = derived()
    squares: Floats = derived()  # each sum's squared length
    saves = ("sums", "counts", "squares")

    def setup(self, task: Task) -> None:
        from fourfold_learners import centre_kernels

        self.kernels, self.outputs = centre_kernels, task.outputs
        self.sums = np.zeros((self.features.width, len(task.outputs)))
        self.counts, self.squares = np.zeros((2, len(task.outputs)))

    @property
    def centres(self) -> Floats:
        """A row for each feature, a column for each centre."""
        return self.sums / np.where(self.counts > 0, self.counts, 1)

    def predict(self, rows: Rows) -> Floats:
        return -self.kernels.distances(*self.arguments(rows))

    def arguments(self, rows: Rows) -> tuple[Floats, Floats, Floats, bool, Ints, Indices, Floats]:
        """The centres and some rows, as kernels take them."""
        check_width(rows, len(self.sums))
        return (
            self.sums,
            self.counts,
            self.squares,
            self.distance == "cosine",
            rows.starts,
            rows.indices,
            rows.values,
        )

    def place(self, rows: Rows, centre: Ints, weight: Floats) -> None:
        """Make each centre the mean of its rows. One that has no rows is left empty."""
        self.sums[:] = self.counts[:] = 0
        self.kernels.gather(*self.arguments(rows), centre, weight)

    def parameters(self) -> Floats:
        return self.centres.reshape(-1)

    def parameter_name(self, index: int) -> str:
        feature, output = divmod(index, len(self.outputs))
        return f"{self.features.name_of(feature)}: {self.outputs[output]}"


class KMeans(LearningElement):
    """Moves each centre to the mean of the rows that are nearest to it.

    It starts from rows that lie far apart (k-means++). An error is the distance to the nearest centre.
    """

    update: Literal["auto", "batch", "online"] = "auto"
    """`batch` makes each centre the mean of the cycle's rows that the critic gives it (Lloyd).
    `online` adds each row in turn to the centre that is nearest then (MacQueen).
    `auto` is `batch` when a cycle is the whole training set."""
    starts: Count = 10
    """How many starts to try out on the first cycle's rows, keeping the one with the least squared error.
    With 1 there is no trial, and the loop shows every step."""

    def setup(self, task: Task) -> None:
        self.size = task.size

    def learn(self, feedback: Feedback, hypothesis: Centres) -> Lesson:
        if not len(feedback):
            return Lesson()
        rows, weight = feedback.rows.take(feedback.row), feedback.weight
        whole = self.size is not None and len(rows) >= self.size
        if hypothesis.counts.any() and (self.update == "online" or (self.update == "auto" and not whole)):
            errors = np.empty(len(rows))
            change = hypothesis.kernels.join_nearest(*hypothesis.arguments(rows), weight, errors)
            return Lesson(item=feedback.item, error=errors, change=change)
        before, squares = hypothesis.centres, -hypothesis.predict(rows).max(axis=1)
        if hypothesis.counts.any():
            hypothesis.place(rows, feedback.output, weight)
            self._fill_empty(hypothesis, rows)
        else:
            self._start(hypothesis, rows, weight)
        change = np.linalg.norm(hypothesis.centres - before)
        return Lesson(item=feedback.item, error=np.sqrt(squares), change=float(change))

    def _start(self, model: Centres, rows: Rows, weight: Floats) -> None:
        trials = [self._try_start(model, rows, weight) for _ in range(self.starts)]
        model.place(rows, min(trials, key=lambda trial: trial[0])[1], weight)

    def _try_start(self, model: Centres, rows: Rows, weight: Floats) -> tuple[float, Ints]:
        """The squared error that a random start settles at, and each row's centre then."""
        model.sums[:] = model.counts[:] = 0
        self._fill_empty(model, rows)
        nearest = np.full(len(rows), -1)
        for _ in range(SETTLING if self.starts > 1 else 1):
            values, before = model.predict(rows), nearest
            if ((nearest := values.argmax(axis=1)) == before).all():
                break
            model.place(rows, nearest, weight)
        return float(-(values.max(axis=1) * weight).sum()), nearest

    def _fill_empty(self, model: Centres, rows: Rows) -> None:
        """Put each empty centre on a row, drawn by its squared distance from the other centres."""
        for centre in np.flatnonzero(model.counts == 0):
            odds = -model.predict(rows).max(axis=1) if model.counts.any() else np.ones(len(rows))
            if odds.any():
                row = rows.take([self.rng.choice(len(rows), p=odds / odds.sum())])
                model.kernels.gather(*model.arguments(row), np.array([centre]), np.ones(1))
