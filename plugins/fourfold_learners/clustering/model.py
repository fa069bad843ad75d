"""Clusters as centres."""

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np

from fourfold import Exhibit, Floats, Hypothesis, Indices, Ints, Rows, Table, Task, derived
from fourfold_learners.bounds import check_array, check_width

NEARLY_ALL = 0.9


class Centres(Hypothesis):
    """A centre for each output. Its value is minus its squared distance, so the nearest is highest."""

    distance: Literal["auto", "euclidean", "cosine"] = "auto"
    """With `cosine`, rows and centres are compared as if their length were 1, which suits text.
    `auto` is `cosine`, with no bias feature, for a bag of words, and otherwise `euclidean`."""

    sums: Floats = (
        derived()
    )  # the sum of each centre's rows: a row for each feature, a column for each centre
    counts: Floats = derived()  # how many rows each centre has
    squares: Floats = derived()  # each sum's squared length
    saves = ("sums", "counts", "squares")

    def validate(self) -> None:
        if self.distance == "auto":
            features = self.features.by_direction()
            self.distance, self.features = ("cosine", features) if features else ("euclidean", self.features)

    def setup(self, task: Task) -> None:
        from fourfold_learners.clustering import kernels

        self.kernels, self.outputs = kernels, task.outputs
        self.sums = np.zeros((self.features.width, len(task.outputs)))
        self.counts, self.squares = np.zeros((2, len(task.outputs)))

    @property
    def centres(self) -> Floats:
        """A row for each feature, a column for each centre."""
        return self.sums / np.where(self.counts > 0, self.counts, 1)

    def predict(self, rows: Rows) -> Floats:
        self.kernels.distances(*self.arguments(rows), squares := np.empty((len(rows), len(self.outputs))))
        return -squares

    def arguments(self, rows: Rows) -> tuple[Floats, Floats, Floats, bool, Ints, Indices, Floats]:
        """The centres and some rows, as kernels take them."""
        check_width(rows, len(self.sums))
        sums = check_array(self.sums, (len(self.sums), count := len(self.outputs)), "sums")
        counts = check_array(self.counts, (count,), "counts")
        squares = check_array(self.squares, (count,), "squares")
        return sums, counts, squares, self.distance == "cosine", rows.starts, rows.indices, rows.values

    def place(self, rows: Rows, centre: Ints, weight: Floats) -> None:
        """Make each centre the mean of its rows. One that has no rows is left empty."""
        self.sums[:] = self.counts[:] = 0
        self.kernels.gather(*self.arguments(rows), centre, weight)

    def exhibits(self, performer: Any, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        yield from super().exhibits(performer, hypothesis)
        if len(self.outputs) > 1 and self.counts.max() > NEARLY_ALL * self.counts.sum():
            advice = "Try larger batches or, for text, `distance: auto`."
            yield Table("Nearly all the rows are in one cluster", ("",), [(advice,)], headline=True)

    def parameters(self) -> Floats:
        return self.centres.reshape(-1)

    def parameter_name(self, index: int) -> str:
        feature, output = divmod(index, len(self.outputs))
        return f"{self.features.name_of(feature)}: {self.outputs[output]}"
