"""A picture of one of scikit-learn's decision trees."""

from collections.abc import Sequence
from typing import Any

from fourfold import Features, Picture, counted
from fourfold_learners.symbolic.drawing import Account, class_account, draw_tree


def draw_fitted_tree(
    estimator: Any, features: Features, outputs: Sequence[str], shift: float, scale: float
) -> Picture:
    """Each node compares a feature with a threshold. A regressor answers shift + scale × a leaf's value."""
    tree = estimator.tree_

    def account_of(node: int) -> Account:
        examples = int(tree.n_node_samples[node])
        if tree.children_left[node] >= 0:
            name, cut = features.name_of(int(tree.feature[node])), tree.threshold[node]
            labels = ("no", "yes") if " = " in name and cut == 0.5 else (f"≤ {cut:.6g}", f"> {cut:.6g}")
            branches = list(zip(labels, (tree.children_left[node], tree.children_right[node]), strict=True))
            return Account(f"{name}?", counted(examples, "example"), examples, branches)
        if hasattr(estimator, "classes_"):
            return class_account(tree.value[node, 0] * examples, [outputs[k] for k in estimator.classes_])
        return Account(
            f"{shift + scale * tree.value[node, 0, 0]:.4g}", counted(examples, "example"), examples
        )

    return draw_tree(0, account_of, "The decision tree")
