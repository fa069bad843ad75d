"""A model with two weights, so that its whole error surface can be drawn."""

from collections.abc import Iterable
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import (
    Exhibit,
    Features,
    Feedback,
    Floats,
    Hypothesis,
    InputError,
    Items,
    NonNegative,
    PerformanceElement,
    Plot,
    Rows,
    Series,
    Source,
)
from fourfold_data.critics import Labels
from fourfold_data.dataset import Examples
from fourfold_data.supervised import AnsweredDataset, Answers, RegressionDataset

LONGEST_PATH = 2000  # cycles
CONTOURS = np.linspace(1 / 6, 1, 6)  # each one's size, beside that through the first weights


class NoisyLine(RegressionDataset):
    """Estimate y = 2 + 3x from noisy points, with x between -1 and 2."""

    examples: Annotated[int, Field(ge=3, le=1_000_000)] = 100
    """How many points there are for training, and again for testing."""
    noise: NonNegative = 0.3
    """The standard deviation of the noise in y."""

    def shipped(self) -> tuple[Examples, Examples]:
        x = self.rng.uniform(-1, 2, (2, self.examples))
        y = self.rng.normal(2 + 3 * x, self.noise)
        return Examples(x[0], y[0]), Examples(x[1], y[1])

    def describe(self, item: float) -> str:
        return f"x = {item:.4g}"

    def questions(self, source: Source) -> Items:
        numbers = []
        for number, line in source.lines():
            try:
                numbers.append(float(line))
            except ValueError:
                raise InputError("this is not a number", "Such as 1.5", file=source, line=number) from None
        return np.array(numbers)


class BiasAndX(Features):
    """A constant 1, and x."""

    name = "bias-and-x"
    needs = (NoisyLine,)
    names = ("bias", "x")

    def rows(self, items: Items) -> Rows:
        return Rows.from_dense(np.column_stack([np.ones(len(items)), items]))


class ErrorSurface(Labels):
    """Gives each item's label, and draws the path that the two weights take over the error surface."""

    needs = (NoisyLine, BiasAndX)
    saves = ("path",)

    def setup(self, task: AnsweredDataset) -> None:
        super().setup(task)
        self.task, self.path = task, list[list[float]]()

    def assess(self, trace: Answers, hypothesis: Hypothesis) -> Feedback:
        if len(self.path) < LONGEST_PATH:
            self.path.append(hypothesis.parameters()[:2].tolist())
        return super().assess(trace, hypothesis)

    def exhibits(self, performer: PerformanceElement, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        if len(hypothesis.parameters()) == 2:
            path = np.array([*self.path, hypothesis.parameters()])
            rows = self.task.rows(hypothesis.features).to_dense()
            lowest: Any = np.linalg.lstsq(rows, self.labels, rcond=None)[0]
            curves = {"equal error": _contours(rows.T @ rows, lowest, path[0]), "weights": path}
            series = {name: Series(*points.T.tolist()) for name, points in curves.items()}
            series["least error"] = Series([lowest[0]], [lowest[1]])
            yield Plot("Error surface", "weight of the bias", "weight of x", series)


def _contours(curvature: Floats, lowest: Floats, start: Floats) -> Any:
    """The squared error rises by dᵀ·curvature·d at d from its lowest point, so its contours are ellipses."""
    angles = np.append(np.linspace(0, 2 * np.pi, 120), np.nan)  # the gap parts one ellipse from the next
    root = np.linalg.cholesky(curvature)
    ellipse = np.column_stack([np.cos(angles), np.sin(angles)]) @ np.linalg.inv(root)
    radius = np.linalg.norm((start - lowest) @ root)
    return np.concatenate([lowest + size * radius * ellipse for size in CONTOURS])
