"""What fitting a scikit-learn estimator did for one example."""

from typing import Any

import numpy as np

from fourfold import Feedback, Floats, Table
from fourfold_learners.explaining import distinct, largest
from fourfold_learners.scikit.model import Sklearn

MOST_OUTPUTS = 5
COUNTING = ("MultinomialNB", "BernoulliNB")


def answers(model: Sklearn, one: Feedback, before: Floats, note: str) -> Table:
    """The estimator's values for an example, before the cycle's learning and after it."""
    after, names = model.predict(one.rows.take(one.row))[0], model.outputs
    if model.sort == "regressor":
        row = (float(one.target[0]), float(before[0]), float(after[0]))
        return Table("Its estimate for this example", ("target", "before", "after"), [row], note)
    if model.sort == "clusterer":
        clusters = [names[int(values.argmax())] if values.any() else "none yet" for values in (before, after)]
        return Table("This example's cluster", ("before", "after"), [clusters], note)
    right = int(one.output[0])
    shown = dict.fromkeys([*np.argsort(-after, kind="stable")[:MOST_OUTPUTS].tolist(), right])
    title = "Its score for each class"
    if model.fitted is None or hasattr(model.fitted, "predict_proba"):
        title, before, after = "Its probability for each class", *map(as_probabilities, (before, after))
    rows = [(names[k] + " (right)" * (k == right), float(before[k]), float(after[k])) for k in shown]
    return Table(title, ("class", "before", "after"), rows, note)


def as_probabilities(values: Floats) -> Floats:
    """A fitted estimator gives log probabilities. Until then, the values are each class's share, or all 0."""
    if values.min() < 0:
        return np.exp(values).round(12)
    return values if values.any() else np.full(len(values), 1 / len(values))


def counts(model: Sklearn, one: Feedback, earlier: Any) -> Table:
    """Naive Bayes learns by counting each feature in each class. `earlier` is a copy of it from before."""
    (features, t), right, fitted = distinct(one), int(one.output[0]), model.fitted
    name, now = model.outputs[right], list(fitted.classes_).index(right)
    before = np.zeros(len(t))
    if earlier is not None and right in earlier.classes_:
        before = earlier.feature_count_[list(earlier.classes_).index(right), features]
    after, chance = fitted.feature_count_[now, features], np.exp(fitted.feature_log_prob_[now, features])
    rows = [
        (model.features.name_of(features[i]), *map(float, (t[i], before[i], after[i], chance[i])))
        for i in largest(t)
    ]
    note = (
        "The counts after include the whole batch, and each item is counted only once. "
        f"To make the probabilities, {fitted.alpha} is added to every count, so that none is 0."
    )
    columns = ("feature", "in this example", "count before", "count after", f"P(feature | {name})")
    return Table(f"Naive Bayes counts each feature in the class {name}", columns, rows, note)
