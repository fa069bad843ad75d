"""Looking inside scikit-learn's fitted trees."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fourfold import Floats

NO_CHILD = -1


def trees_in(estimator: Any) -> Iterator[Any]:
    """Every tree that an estimator holds, however deeply: a `Tree`, or boosting's `TreePredictor`."""
    waiting, visited = [estimator], set[int]()
    while waiting:
        if id(part := waiting.pop()) in visited:
            continue
        visited.add(id(part))
        if type(part).__name__ in ("Tree", "TreePredictor"):
            yield part
        elif isinstance(part, list | tuple):
            waiting += part
        elif isinstance(part, np.ndarray) and part.dtype == object:
            waiting += list(part.flat)
        elif isinstance(part, dict):
            waiting += part.values()
        elif type(part).__module__.startswith("sklearn."):
            waiting += getattr(part, "__dict__", {}).values()


def is_sound(tree: Any, width: int) -> bool:
    """Whether each split tests one of `width` features and leads to later nodes. Predicting never checks."""
    if type(tree).__name__ == "Tree":
        if not 0 < (count := tree.node_count) <= tree.capacity:
            return False
        splits, width = tree.children_left != NO_CHILD, min(width, tree.n_features)
        left, right, feature = tree.children_left, tree.children_right, tree.feature
    else:
        nodes, count = tree.nodes, len(tree.nodes)
        splits, left, right, feature = (
            nodes["is_leaf"] == 0,
            nodes["left"],
            nodes["right"],
            nodes["feature_idx"],
        )
        category_sets = nodes["bitset_idx"][splits & (nodes["is_categorical"] != 0)]
        if not count or (category_sets >= len(tree.raw_left_cat_bitsets)).any():
            return False
    lead_on = (np.minimum(left, right) > np.arange(count)) & (np.maximum(left, right) < count)
    return bool((lead_on & (feature >= 0) & (feature < width))[splits].all())


def importances(estimator: Any) -> Floats | None:
    """Each feature's share of all that the splits gained, if the estimator is made of trees."""
    if not type(estimator).__name__.startswith("HistGradientBoosting"):
        return getattr(estimator, "feature_importances_", None)
    if estimator.is_categorical_ is not None:  # it has put the features in another order
        return None
    splits = np.concatenate([tree.nodes[tree.nodes["is_leaf"] == 0] for tree in trees_in(estimator)])
    gains = np.bincount(splits["feature_idx"], splits["gain"], estimator.n_features_in_)
    return np.asarray(gains / (gains.sum() or 1), np.float64)
