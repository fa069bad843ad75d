"""The bag of words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, repeat
from typing import Any, Literal

import numpy as np

from fourfold import Classification, Count, Features, InputError, Rows, State
from fourfold_data.selection import WITH_LABELS, Method, rank_terms
from fourfold_data.texts import Documents
from fourfold_data.words import count_terms, keep_columns, rarity, tf_idf, words, words_and_pairs

BIAS = "(bias)"


class BagOfWords(Features):
    """A feature for each word of the training documents, in any script. Word order is lost."""

    weighting: Literal["boolean", "counts", "tf-idf"] = "tf-idf"
    """Whether a word is there, how often, or (1 + log count) × rarity with each row scaled to length 1."""
    pairs: bool = False
    """Whether pairs of neighbouring words are terms too."""
    keep: Count | None = None
    """Keep only this many terms."""
    select: Method = "information-gain"
    """How the terms to keep are chosen. Information gain and chi-squared use the training labels."""
    bias: bool = True
    """Whether to add a feature that is always 1."""

    saves = ("names", "idf")

    def setup(self, task: Documents) -> None:
        self._fitted: tuple[Any, Rows] | None = None  # the training documents, already counted

    def fit(self, task: Documents) -> None:
        terms, counts = self.count(task.items)
        if not terms:
            raise InputError(
                "the training documents have no words", "Is 'text' the right column?", file=task.train
            )
        if self.keep is not None:
            if self.select in WITH_LABELS and not isinstance(task, Classification):
                raise InputError(
                    "this task has no classes", "Use document-frequency or tf-idf.", key="select"
                )
            labels = task.labels if self.select in WITH_LABELS else None
            kept = rank_terms(self.select, counts, labels, self.rng)[: self.keep]
            terms, counts = [terms[term] for term in kept], keep_columns(counts, kept)
        self.restore({"names": terms + [BIAS] * self.bias, "idf": rarity(counts)})
        self._fitted = (task.items, counts) if self.keep is None else None  # selection reorders a row

    def restore(self, state: State) -> None:
        self.names, self.idf = state["names"], state["idf"]
        if len(self.names) != len(self.idf) + self.bias:
            raise InputError("the saved vocabulary is damaged", "Run the scenario again.")
        self._columns = dict(zip(self.names, range(len(self.idf)), strict=False))

    def count(self, documents: Iterable[str]) -> tuple[list[str], Rows]:
        """Every term of these documents, and how often each is in each."""
        columns = defaultdict[str, int](count().__next__)
        counts = count_terms(self.terms_of(documents), lambda terms: map(columns.__getitem__, terms))
        return list(columns), counts

    def count_known(self, documents: Iterable[str], columns: dict[str, int]) -> Rows:
        """How often each of these terms is in each document. Other terms are skipped."""
        return count_terms(self.terms_of(documents), lambda terms: map(columns.get, terms, repeat(-1)))

    def rows(self, items: Any) -> Rows:
        if self._fitted and items is self._fitted[0]:
            counts, self._fitted = self._fitted[1], None
        else:
            counts = self.count_known(items, self._columns)
        return self.weigh(counts, self.idf)

    def weigh(self, counts: Rows, idf: Any) -> Rows:
        """Rows from counts of terms that have these rarities."""
        starts, indices, values = counts.starts, counts.indices, counts.values
        if self.weighting != "counts":
            values = tf_idf(counts, idf) if self.weighting == "tf-idf" else np.ones(len(values))
        if self.bias:
            indices, values = np.insert(indices, starts[1:], len(idf)), np.insert(values, starts[1:], 1.0)
            starts = starts + np.arange(len(starts))
        return Rows(starts, indices, values, len(idf) + self.bias)

    def terms_of(self, documents: Iterable[str]) -> Iterator[list[str]]:
        """Each document's terms. A subclass may find them another way."""
        return map(words_and_pairs if self.pairs else words, documents)
