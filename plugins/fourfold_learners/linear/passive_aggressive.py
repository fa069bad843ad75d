"""The passive-aggressive rule (PA-I of Crammer and others, 2006), for any number of classes."""

from collections.abc import Iterator

from fourfold import Floats, Positive, helper
from fourfold_learners.arithmetic import Row, squared_length
from fourfold_learners.driver import Rule
from fourfold_learners.explaining import number, term
from fourfold_learners.linear.class_weights import ClassWeights, add, best_rival
from fourfold_learners.linear.classifier import LinearClassifier


# --8<-- [start:rule]
@helper
def passive_aggressive(w: ClassWeights, t: Row, scores: Floats, right: int, weight: float, c: float) -> float:
    """Take the shortest step that lets the right class lead by 1, but no step longer than c."""
    rival, lead = best_rival(scores, right)
    loss = max(0.0, 1 - lead)
    length = squared_length(t.values) if loss else 0.0
    if length:
        step = min(c * weight, loss / (2 * length))
        add(w, right, +step, t)  # w_right += step × t
        add(w, rival, -step, t)  # w_rival -= step × t
    return loss
    # --8<-- [end:rule]


class PassiveAggressive(LinearClassifier):
    """Make the smallest change that lets the right class beat its best rival by 1 (multiclass PA-I).

    An example's error is its hinge loss: how far the lead fell short of 1.
    """

    c: Positive = 1.0
    """The longest step for one example. Lower it if many labels are wrong."""

    error_meaning = "the hinge loss: how far the right class's lead over its best rival fell short of 1"

    def rule(self) -> tuple[Rule, float]:
        return passive_aggressive, self.c

    def _reasons(self, t: Floats, scores: Floats, right: int, weight: float) -> Iterator[tuple[str, str]]:
        (rule, c), (lead, line) = self.rule(), self._lead(scores, right)
        if rule is passive_aggressive:
            loss, length = max(0.0, 1 - lead), squared_length(t)
            yield line
            yield "loss = max(0, 1 - lead)", f"max(0, 1 - {term(lead)}) = {number(loss)}"
            if loss and length:
                step = f"min({number(c * weight)}, {number(loss)} / (2 × {number(length)}))"
                yield "step = min(c, loss / 2|t|²)", f"{step} = {number(self._steps[right])}"
                yield "where", "c is the longest step allowed, and |t|² is the sum of the squared features"
