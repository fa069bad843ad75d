"""The perceptron rule (Mitchell, Machine Learning, section 4.4.2), for any number of classes.

Each class has its own weights, and its score is their dot product with the example's features, `t`.
With two classes and no margin, the difference between their weights follows the book's rule.
`weight` is how much the example counts. There is no rate: from weights of 0, it would only scale them.
"""

from collections.abc import Iterator

from fourfold import Floats, NonNegative, helper
from fourfold_learners.arithmetic import Row
from fourfold_learners.driver import Rule
from fourfold_learners.linear.class_weights import ClassWeights, add, best_rival
from fourfold_learners.linear.classifier import LinearClassifier


# --8<-- [start:rule]
@helper
def perceptron(w: ClassWeights, t: Row, scores: Floats, right: int, weight: float, margin: float) -> float:
    """Unless the right class wins by more than the margin, move it towards t, and its best rival away."""
    rival, lead = best_rival(scores, right)
    if lead <= margin:
        add(w, right, +weight, t)  # w_right += t, as an example's weight is usually 1
        add(w, rival, -weight, t)  # w_rival -= t
    return 1.0 if lead <= 0 else 0.0
    # --8<-- [end:rule]


class Perceptron(LinearClassifier):
    """Unless the right class wins by a margin, add the row to its weights and take it from its best rival's.

    An example's error is 1 if the right class did not win, or else 0.
    """

    margin: NonNegative = 1.0
    """The lead that the right class must exceed. With 0, only mistakes teach."""

    error_meaning = "1 if the right class did not have the highest score, or else 0"

    def rule(self) -> tuple[Rule, float]:
        return perceptron, self.margin

    def _reasons(self, t: Floats, scores: Floats, right: int, weight: float) -> Iterator[tuple[str, str]]:
        (rule, margin), (lead, line) = self.rule(), self._lead(scores, right)
        if rule is perceptron:
            yield line
            verdict = f"no: the right class steps by +{weight:g}, and its rival by -{weight:g}"
            yield f"is the lead above the margin, {margin:g}?", "yes: no step" if lead > margin else verdict
