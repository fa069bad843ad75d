"""Features for awkward columns: ranks of extreme numbers, label means of many categories, words of text."""

from collections import Counter

import numpy as np

from fourfold import Floats, Indices, Ints, Items, Rows
from fourfold_data.numbering import Numbering
from fourfold_data.supervised import ClassificationDataset, RegressionDataset
from fourfold_data.text.counting import count_known, count_terms, word_blocks
from fourfold_data.text.selection import Method, rank_terms
from fourfold_data.text.words import words

QUANTILES = np.linspace(0, 1, 1001)
FINEST_GAP = 1e-6  # scikit-learn's trees keep about seven digits, and ignore differences below 1e-7
LARGEST = 1e30  # nor can they hold numbers much beyond this
FOLDS = 10
PRIOR_ROWS = 1  # a category's mean counts the whole table's mean as this many more rows
MOST_SHARES = 20  # classes
FEWEST_TEXTS, MANY_TEXTS = 20, 200  # different cells
WORDS_IN_TEXT = 3  # on average
SAMPLE_CELLS = 200


def quantiles_if_extreme(numbers: Floats) -> Floats | None:
    """The quantiles of numbers that are too close together or too large for trees to tell apart."""
    quantiles = np.quantile(numbers, QUANTILES, method="nearest")
    percentiles = np.unique(quantiles[::10])
    too_close = np.diff(percentiles) < FINEST_GAP * np.maximum(1, np.abs(percentiles[1:]))
    return np.unique(quantiles) if too_close.any() or np.abs(quantiles).max() > LARGEST else None


def ranks(numbers: Floats, quantiles: Floats) -> Floats:
    """Where each number lies among the quantiles, from 0 to 1. Their order stays the same."""
    return np.asarray(np.interp(numbers, quantiles, np.linspace(0, 1, len(quantiles))), np.float64)


def label_numbers(task: object) -> dict[str, Floats]:
    """Named numbers that describe each training row's label. They are NaN where it has none."""
    if isinstance(task, RegressionDataset):
        return {"mean label": (task.labels - task.labels.mean()) / (task.labels.std() or 1)}
    if not isinstance(task, ClassificationDataset):
        return {}
    labels, classes = task.labels, list(enumerate(task.outputs))
    if len(classes) <= MOST_SHARES:  # of two classes, one's share says it all
        flags = {
            f"share of {name}": labels == k for k, name in (classes[1:] if len(classes) == 2 else classes)
        }
    else:  # a few binary digits of its number tell any class from the others
        flags = {f"class digit {k}": (labels >> k) & 1 for k in range(len(classes).bit_length())}
    return {name: np.where(task.has_label, flag, np.nan) for name, flag in flags.items()}


def label_means(category: Indices, count: int, label: Floats) -> Floats:
    """The mean label of each of `count` categories, and last the mean for an unknown category, -1."""
    known = ~np.isnan(label)
    overall, used = label[known].mean() if known.any() else 0.0, known & (category >= 0)
    sums, rows = (np.bincount(category[used], each, count + 1) for each in (label[used], None))
    return np.asarray((sums + PRIOR_ROWS * overall) / (rows + PRIOR_ROWS), np.float64)


def held_out_means(category: Indices, count: int, label: Floats) -> Floats:
    """For each training row, its category's mean in the other folds. Its own label would give the answer."""
    means, fold = np.empty(len(label)), np.arange(len(label)) % FOLDS
    for held in (fold == k for k in range(FOLDS)):
        means[held] = label_means(np.where(held, -1, category), count, label)[category[held]]
    return means


def is_free_text(cells: Counter[str]) -> bool:
    """Whether a column's cells are mostly different, and have several words each."""
    texts = [cell for cell in cells if cell]
    seldom_repeat = len(texts) > min(MANY_TEXTS, (cells.total() - cells[""]) / 2)
    sample = texts[:SAMPLE_CELLS]
    wordy = (sum(not word.isdecimal() for word in words(text)) for text in sample)
    return len(texts) >= FEWEST_TEXTS and seldom_repeat and sum(wordy) >= WORDS_IN_TEXT * len(sample)


def best_words(cells: Items, classes: Ints | None, most: int, rng: np.random.Generator) -> list[str]:
    """Of the words in two cells or more, those that tell most about the classes, or else the commonest."""
    numbering = Numbering[str]()
    counts = count_terms(word_blocks(cells.tolist()), numbering)
    method: Method = "document-frequency" if classes is None else "information-gain"
    best, terms = rank_terms(method, counts, classes, rng), numbering.distinct()
    return [terms[term] for term in best[np.bincount(counts.indices)[best] > 1][:most]]


def word_rows(cells: Items, vocabulary: list[str]) -> Rows:
    """A 0-or-1 feature for each of these words."""
    counts = count_known(word_blocks(cells.tolist()), {word: place for place, word in enumerate(vocabulary)})
    return Rows(counts.starts, counts.indices, np.ones(len(counts.indices)), counts.width)
