"""k-means: every row belongs to its nearest centre, and every centre is the mean of its rows."""

import math
from collections.abc import Iterator
from typing import Literal

import numpy as np

from fourfold import (
    Count,
    Exhibit,
    Feedback,
    Floats,
    Ints,
    LearningElement,
    Lesson,
    Rows,
    Table,
    Task,
    helper,
)
from fourfold_learners.arithmetic import Row
from fourfold_learners.clustering.model import Centres
from fourfold_learners.clustering.sums import Sums, join, lowest, measure
from fourfold_learners.driver import Example, Model, Rule, drive
from fourfold_learners.explaining import catch_up, largest

MOST_ROUNDS = 30  # that a trial start is given
MOST_CENTRES = 8  # whose distances are shown


# --8<-- [start:batch]
def k_means(centres: Centres, rows: Rows, weight: Floats, rounds: int) -> tuple[float, Ints]:
    """Lloyd's algorithm. Returns the sum of the squared distances, and each row's centre."""
    nearest = np.full(len(rows), -1)
    for _ in range(rounds):
        squared_distance, before = -centres.predict(rows), nearest
        nearest = squared_distance.argmin(axis=1)  # each row joins its nearest centre
        if (nearest == before).all():
            break
        centres.place(rows, nearest, weight)  # each centre moves to the mean of its rows
    return float((squared_distance.min(axis=1) * weight).sum()), nearest
    # --8<-- [end:batch]


# --8<-- [start:online]
@helper
def online_k_means(centres: Sums, t: Row, squared_distance: Floats, weight: float) -> int:
    """MacQueen's rule: one row joins the running mean of its nearest centre, which is returned."""
    centre, smallest = lowest(squared_distance), lowest(centres.counts)
    if centres.counts[smallest] == 0 and squared_distance[centre] > 0:
        centre = smallest  # a centre with no rows starts at this one
    if weight > 0:
        join(centres, centre, t, weight)
    return centre
    # --8<-- [end:online]


@helper
def step(rule: Rule, model: Model, t: Row, example: Example) -> tuple[float, float, float]:
    """Measure a row's distance to each centre, and apply the rule."""
    sums, counts, squares, cosine, squared_distance = model
    centres = Sums(sums, counts, squares, cosine)
    measure(centres, t, squared_distance)
    centre = rule(centres, t, squared_distance, example.weight)
    error = math.sqrt(squared_distance[lowest(squared_distance)])
    return error, (error * example.weight / counts[centre]) ** 2 if example.weight > 0 else 0.0, 0.0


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

    error_meaning = "the distance to the nearest centre, or 0 while there are no centres"
    change_meaning = "how far the centres moved (the root of the sum of the squared moves)"

    def setup(self, task: Task) -> None:
        self.size = task.size

    def learn(self, feedback: Feedback, hypothesis: Centres) -> Lesson:
        if not len(feedback):
            return Lesson()
        if self._is_online(feedback, hypothesis):
            model = (*hypothesis.arguments(feedback.rows)[:4], np.empty(len(hypothesis.outputs)))
            outcome = drive(step, online_k_means, model, hypothesis.sums.shape, feedback)
            return Lesson(item=feedback.item, error=outcome.errors, change=outcome.change)
        rows, weight = feedback.rows.take(feedback.row), feedback.weight
        before, squares = hypothesis.centres, -hypothesis.predict(rows).max(axis=1)
        if (
            hypothesis.counts.any()
        ):  # the loop is one round of `k_means`: the critic names the nearest centres
            hypothesis.place(rows, feedback.output, weight)
            self._fill_empty(hypothesis, rows)
        else:
            trials = [self._try_start(hypothesis, rows, weight) for _ in range(self.starts)]
            hypothesis.place(rows, min(trials, key=lambda trial: trial[0])[1], weight)
        change = np.linalg.norm(hypothesis.centres - before)
        return Lesson(item=feedback.item, error=np.sqrt(squares), change=float(change))

    def _is_online(self, feedback: Feedback, model: Centres) -> bool:
        whole = self.size is not None and len(feedback) >= self.size
        return bool(model.counts.any()) and (self.update == "online" or (self.update == "auto" and not whole))

    def _try_start(self, model: Centres, rows: Rows, weight: Floats) -> tuple[float, Ints]:
        model.sums[:] = model.counts[:] = 0
        self._fill_empty(model, rows)
        return k_means(model, rows, weight, MOST_ROUNDS if self.starts > 1 else 1)

    def _fill_empty(self, model: Centres, rows: Rows) -> None:
        """Put each empty centre on a row, drawn by its squared distance from the other centres."""
        for centre in np.flatnonzero(model.counts == 0):
            odds = -model.predict(rows).max(axis=1) if model.counts.any() else np.ones(len(rows))
            if odds.any():
                row = rows.take([self.rng.choice(len(rows), p=odds / odds.sum())])
                model.kernels.gather(*model.arguments(row), np.array([centre]), np.ones(1))

    def explain(self, feedback: Feedback, example: int, hypothesis: Centres) -> Iterator[Exhibit]:
        """Which centre one row joins, and how that centre moves."""
        if type(self).learn is not KMeans.learn:  # a subclass's own `learn` may do anything
            return
        model, one = hypothesis, feedback.take(slice(example, example + 1))
        online, started, row = self._is_online(feedback, model), model.counts.any(), one.rows.take(one.row)
        note = catch_up(self, feedback, example, model, "centres") if online else ""
        before, counts, squares = model.centres, model.counts.copy(), -model.predict(row)[0]
        self.learn(one if online else feedback, model)
        centre = int((model.counts - counts).argmax() if online else one.output[0])
        if not started:
            counts, squares = model.counts, -model.predict(row)[0]
            centre = int(squares.argmin())
            note = "There were no centres, so they were first placed on rows that lie far apart (k-means++)."
        shown = [k for k in np.argsort(squares, kind="stable")[:MOST_CENTRES] if counts[k]]
        rows = [(model.outputs[k], math.sqrt(squares[k])) for k in shown]
        yield Table("This row's distance to each centre", ("centre", "distance"), rows, note.strip())

        t, after = row.to_dense()[0], model.centres[:, centre]
        note = f"It becomes the mean of its {model.counts[centre]:,.6g} rows"
        note += (
            ": after = before + (row - before) × this row's share of them." if online else " in this batch."
        )
        if model.distance == "cosine":
            t, note = t / (np.linalg.norm(t) or 1), f"{note} Each row is first scaled to length 1."
        moves = [
            (model.features.name_of(i), float(before[i, centre]), float(t[i]), float(after[i]))
            for i in largest(after - before[:, centre])
        ]
        title = f"The row joins {model.outputs[centre]}, whose centre moves"
        yield Table(title, ("feature", "before", "this row", "after"), moves, note)
