"""A dataset and its features. For users' own files, define `read(path)` too."""

import numpy as np

from fourfold import Count, Features, Floats
from fourfold_data import ClassificationDataset, Examples


class Starter(ClassificationDataset):
    """Points in a square, each inside or outside a circle."""

    name = "starter"

    points: Count = 1000
    """How many there are."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        """The training and test examples. With None for the second, some are held out."""
        items = self.rng.uniform(-1, 1, (self.points, 2))
        return Examples(items, np.where(np.hypot(*items.T) < 0.8, "inside", "outside")), None


class StarterFeatures(Features):
    """A point's coordinates and their squares."""

    name = "starter-features"
    needs = (Starter,)
    names = ("bias", "x", "y", "x²", "y²")

    def extract(self, item: Floats) -> list[float]:
        x, y = item
        return [1, x, y, x * x, y * y]
