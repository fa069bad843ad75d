"""The estimator `auto`: a random forest for a small table, and gradient boosting for a large one."""

import inspect
from collections.abc import Collection
from typing import Any

from fourfold import Rows

MOST_CELLS = 10**8  # in a dense table: 800 MB
LARGE = 10_000  # rows. From here on, a forest is slower, larger and seldom better
MANY_CLASSES = 20  # boosting grows trees for every class, so it is slow for more
FOREST_NUMBERS = 10**7  # each node of a forest holds a number for each class
FEWEST_TREES, MOST_TREES = 5, 100
LEAVES_PER_CLASS = 4
ROWS_PER_TREE = 50_000


def forest(classifies: bool) -> type:
    """scikit-learn's random forest for classes or for numbers."""
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    return RandomForestClassifier if classifies else RandomForestRegressor  # type: ignore[no-any-return]


def choose(
    rows: Rows, outputs: int, classifies: bool, params: Collection[str]
) -> tuple[type, dict[str, Any]]:
    """The class for these training rows, and its settings. A parameter that only forests have picks one."""
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

    boosting = HistGradientBoostingClassifier if classifies else HistGradientBoostingRegressor
    can_boost = outputs <= MANY_CLASSES and len(rows) * rows.width <= MOST_CELLS
    if len(rows) >= LARGE and can_boost and set(params) <= set(inspect.signature(boosting).parameters):
        # Early stopping fails on a class that occurs once. Without the penalty, rare classes make it diverge.
        return boosting, {"early_stopping": False, "l2_regularization": 1.0}
    return forest(classifies), {} if "bootstrap" in params else _limits(len(rows), outputs)


def _limits(rows: int, outputs: int) -> dict[str, Any]:
    """The settings that keep a forest within `FOREST_NUMBERS`. A tree has twice as many nodes as leaves."""
    leaves = max(LEAVES_PER_CLASS * outputs, min(LARGE, FOREST_NUMBERS // (2 * MOST_TREES * outputs)))
    trees = FOREST_NUMBERS // (2 * min(leaves, rows) * outputs)
    return {
        "max_leaf_nodes": leaves if leaves < rows else None,
        "n_estimators": min(MOST_TREES, max(FEWEST_TREES, trees)),
        "max_samples": ROWS_PER_TREE if rows > ROWS_PER_TREE else None,
    }
