"""The pieces from which learning elements explain one step."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fourfold import Feedback, Floats, Hypothesis, Ints, LearningElement, Table

MOST_LINES = 12


class Change(NamedTuple):
    """What one example did to one weight: it added the product of the `factors`."""

    name: str
    before: float
    factors: Sequence[float]
    after: float


def number(value: float) -> str:
    """A number with enough digits to check a sum by hand."""
    return f"{value + 0.0:.6g}"


def term(value: float) -> str:
    """The same, in brackets if it is negative."""
    return f"({number(value)})" if value < 0 else number(value)


def largest(sizes: Floats, most: int = MOST_LINES) -> list[int]:
    """The places of the numbers that are largest in size, in their own order."""
    return sorted(np.argsort(-np.abs(sizes), kind="stable")[:most].tolist())


def distinct(one: Feedback) -> tuple[Ints, Floats]:
    """The features of the first example that are not 0, each once, and their values."""
    t = one.rows.take(one.row[:1]).to_dense()[0]
    return np.flatnonzero(t), t[t != 0]


def catch_up(
    learner: LearningElement, feedback: Feedback, example: int, hypothesis: Hypothesis, moved: str = "weights"
) -> str:
    """Learn the batch's examples before this one, and return a sentence that says so if they mattered."""
    if not example or not learner.learn(feedback.take(slice(0, example)), hypothesis).change:
        return ""
    earlier = "The example" if example == 1 else f"The {example:,} examples"
    return (
        f"{earlier} before this one in the batch had already moved the {moved}, "
        "so these numbers differ from those at the start of the cycle. "
    )


def rate_note(weight: float) -> str:
    """What an example's weight does to the rate."""
    return "" if weight == 1 else f"The rate is multiplied by the example's weight, {weight:g}. "


def sums(formula: str, changes: Sequence[Change], note: str = "") -> Table:
    """A line of arithmetic for each weight, with the terms in columns."""
    shown = [changes[i] for i in largest(np.array([math.prod(one.factors) for one in changes]))]
    terms = [[number(one.before), *map(term, one.factors), number(one.after)] for one in shown]
    widths = [max(map(len, column)) for column in zip(*terms, strict=True)]
    rows = []
    for change, line in zip(shown, terms, strict=True):
        before, *product, after = map(str.rjust, line, widths)
        rows.append((change.name, f"{before} + {' × '.join(product)} = {after}"))
    if len(shown) < len(changes):
        note += f"These are the largest of {len(changes):,} changes."
    return Table(formula, ("", ""), rows, note.strip() if rows else "No weight changes.")
