"""Term selection: how much each term is worth keeping, with labels or without."""

from typing import Literal

import numpy as np

from fourfold import Floats, Ints, Items, Rows
from fourfold_data.text.counting import rarity, row_of_each, tf_idf

Method = Literal["information-gain", "chi-squared", "document-frequency", "tf-idf", "random"]
WITH_LABELS = ("information-gain", "chi-squared")


def rank_terms(method: Method, counts: Rows, labels: Ints | None, rng: np.random.Generator) -> Ints:
    """The terms, best first. Documents whose label is negative have none."""
    if method == "random":
        return rng.permutation(counts.width)
    worth: Items
    if method == "document-frequency":
        worth = np.bincount(counts.indices, minlength=counts.width)
    elif method == "tf-idf":
        worth = np.bincount(counts.indices, tf_idf(counts, rarity(counts)), counts.width)
    else:
        assert labels is not None
        score = information_gain if method == "information-gain" else chi_squared
        worth = score(*_documents_by_class(counts, labels))
    return np.argsort(-worth, kind="stable")


def information_gain(having: Floats, sizes: Floats) -> Floats:
    """The bits that a term's presence tells about the class: H(class) − H(class | term)."""
    gain: Floats = (_bits(sizes) - _bits(having) - _bits(sizes - having)) / sizes.sum()
    return gain


def chi_squared(having: Floats, sizes: Floats) -> Floats:
    """Pearson's χ² for the table of a term's presence against the class."""
    share = having.sum(axis=1) / sizes.sum()
    departure = ((having - np.outer(share, sizes)) ** 2 / sizes).sum(axis=1)
    statistic: Floats = departure / np.maximum(share * (1 - share), np.finfo(float).eps)
    return statistic


def _documents_by_class(counts: Rows, labels: Ints) -> tuple[Floats, Floats]:
    """How many documents of each class have each term, and how many there are in each class."""
    sizes, label = np.bincount(labels[labels >= 0]), labels[row_of_each(counts)]
    cell = (counts.indices.astype(np.int64) * len(sizes) + label)[label >= 0]
    having = np.bincount(cell, minlength=counts.width * len(sizes)).reshape(-1, len(sizes))
    return having[:, sizes > 0].astype(np.float64), sizes[sizes > 0].astype(np.float64)


def _bits(counts: Floats) -> Floats:
    """The entropy of each row of counts, times their total."""
    total = counts.sum(axis=-1, keepdims=True)
    bits: Floats = (counts * np.log2(np.maximum(total, 1) / np.maximum(counts, 1))).sum(axis=-1)
    return bits
