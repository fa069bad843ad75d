"""The learning curve: when to measure, and what was found."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fourfold.display.spreadsheets import to_csv
from fourfold.model.hypothesis import Hypothesis
from fourfold.model.measure import Score
from fourfold.model.messages import Critique, Lesson
from fourfold.scenario.scenario import FORMAT

POINTS = 20  # of training score, error and weights
FEWEST_FOLLOWED = 6  # weights of a large model


def is_due(points: int, cycle: int, before: float, after: float) -> bool:
    """Whether a cycle that moved the progress from `before` to `after` earns one of `points` points.

    They are evenly spaced. Learning is fastest at first, so cycles 1, 4, 16... get one until the first.
    """
    early = after * points < 1 and cycle == 4 ** (cycle.bit_length() // 2)
    return points > 0 and (early or math.floor(after * points) > math.floor(before * points))


@dataclass
class Curve:
    """Points of the curve, and running totals for the next one. Its fields are plain JSON."""

    points: list[dict[str, float]] = field(default_factory=list)  # the rows of curve.csv
    charted: list[int] = field(default_factory=list)  # which of the hypothesis's parameters are followed
    weights: list[tuple[int, list[float]]] = field(default_factory=list)  # episodes, and their values then
    totals: list[float] = field(default_factory=lambda: [0.0] * 4)  # score, cycles, squared error, examples

    def add_cycle(self, feedback: Critique, lesson: Lesson) -> None:
        """Count a cycle towards the next point."""
        totals = self.totals
        if not math.isnan(feedback.score):
            totals[0] += feedback.score
            totals[1] += 1
        totals[2] += float(np.einsum("i,i", lesson.error, lesson.error))
        totals[3] += len(lesson.error)

    @property
    def diverged(self) -> bool:
        """Whether the errors have stopped being finite."""
        return not math.isfinite(self.totals[2])

    def add_point(self, episodes: int, steps: int, scores: dict[str, Score], hypothesis: Hypothesis) -> None:
        """Close a point with these scores. A second one at the same moment adds to the first."""
        if not self.points or (self.points[-1]["episodes"], self.points[-1]["steps"]) != (episodes, steps):
            self.points.append({"episodes": episodes, "steps": steps})
            self._follow_weights(episodes, hypothesis)
        point, (score, cycles, squares, examples) = self.points[-1], self.totals
        if cycles:
            point["training_score"] = score / cycles
        if examples:
            point["training_error"] = math.sqrt(squares / examples)
        for name, found in scores.items():
            point |= {name: found.value, f"{name}_low": found.low, f"{name}_high": found.high}
        self.totals = [0.0] * 4

    def _follow_weights(self, episodes: int, hypothesis: Hypothesis) -> None:
        weights = hypothesis.parameters()
        if not self.charted:  # of many weights, follow those that are largest once learning is under way
            notable = hypothesis.notable_parameters()
            if len(notable) == len(weights) or (len(self.points) > 2 and len(notable) >= FEWEST_FOLLOWED):
                self.charted = notable.tolist()
        if self.charted:
            self.weights.append((episodes, weights[self.charted].tolist()))

    def column(self, name: str, *others: str) -> list[list[Any]]:
        """The named columns, from the points that have the first of them."""
        points = [point for point in self.points if name in point]
        return [[point[column] for point in points] for column in (name, *others)]

    def to_csv(self, measures: list[str]) -> str:
        """The content of curve.csv. A cell is empty where nothing was measured."""
        scores = [f"{name}{end}" for name in measures for end in ("", "_low", "_high")]
        columns = ["episodes", "steps", *scores, "training_score", "training_error"]
        rows = [[*(point.get(column, "") for column in columns), FORMAT] for point in self.points]
        return to_csv([*columns, "format"], rows)
