"""Comparing analyses with the gold ones."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from fourfold import Ints, Score
from fourfold_language.sentences import Bracket, Sentence


def ratio(parts: Ints, wholes: Ints, n: int, **details: Any) -> Score:
    """The score sum(parts) / sum(wholes), from a part and a whole for each sentence.

    Mistakes in one sentence are not independent, so the interval uses the variance between sentences.
    """
    whole = max(wholes.sum(), 1)
    value = parts.sum() / whole
    variance = np.sum((parts - value * wholes) ** 2) / whole**2
    trials = value * (1 - value) / variance if variance > 1e-12 else len(parts)
    return Score.of_fraction(value, n, independent=max(1, round(trials)), **details)


def f1(answers: Sequence[Sentence], gold: Sequence[Sentence], **details: Any) -> Score:
    """The harmonic mean of the labelled brackets' precision and recall."""
    counts = [
        (_common_count(a.brackets, b.brackets), len(a.brackets), len(b.brackets))
        for a, b in zip(answers, gold, strict=True)
    ]
    matched, given, wanted = np.array(counts).reshape(-1, 3).T
    precision, recall = (float(matched.sum() / max(total.sum(), 1)) for total in (given, wanted))
    return ratio(2 * matched, given + wanted, len(gold), precision=precision, recall=recall, **details)


def _common_count(some: Sequence[Bracket], others: Sequence[Bracket]) -> int:
    """How many brackets two trees have in common. One can occur twice, as in (NP (NP ...))."""
    distinct = set(some)
    if len(distinct) == len(some):
        return len(distinct.intersection(others))
    return (Counter(some) & Counter(others)).total()
