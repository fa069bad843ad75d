"""The bag of words."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any, Literal

import numpy as np

from fourfold import Classification, Count, Features, Floats, Indices, InputError, Items, Rows, State
from fourfold_data.numbering import Numbering
from fourfold_data.text.counting import (
    Block,
    count_terms,
    keep_columns,
    rarity,
    term_blocks,
    tf_idf,
    word_blocks,
)
from fourfold_data.text.selection import WITH_LABELS, Method, rank_terms
from fourfold_data.text.tasks import Documents
from fourfold_data.text.words import words, words_and_pairs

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
            kept = rank_terms(self.select, counts, self._labels(task), self.rng)[: self.keep]
            terms, counts = [terms[term] for term in kept], keep_columns(counts, kept)
        self.restore({"names": [*terms, BIAS] if self.bias else terms, "idf": rarity(counts)})
        self._fitted = (task.items, counts) if self.keep is None else None  # selection reorders a row

    def _labels(self, task: Documents) -> Items | None:
        """The training labels, if the way of selecting terms uses them."""
        if self.select not in WITH_LABELS:
            return None
        if not isinstance(task, Classification):
            raise InputError("this task has no classes", "Use document-frequency or tf-idf.", key="select")
        return task.labels

    def restore(self, state: State) -> None:
        self.names, self.idf = state["names"], state["idf"]
        if len(self.names) != len(self.idf) + self.bias:
            raise InputError("the saved vocabulary is damaged", "Run the scenario again.")
        self._columns = dict(zip(self.names, range(len(self.idf)), strict=False))

    def count(self, documents: Items) -> tuple[list[str], Rows]:
        """Every term of these documents, and how often each is in each."""
        columns = Numbering[str]()
        counts = count_terms(self._blocks(documents), columns)
        return columns.distinct(), counts

    def count_known(self, documents: Items, known: dict[str, int]) -> Rows:
        """How often each of the `known` terms is in each document. Other terms are skipped."""

        def columns(terms: list[str]) -> Indices:
            return np.fromiter(map(known.get, terms, repeat(-1)), np.int32)

        counts = count_terms(self._blocks(documents), columns)
        return Rows(counts.starts, counts.indices, counts.values, len(known))

    def rows(self, items: Any) -> Rows:
        if self._fitted and items is self._fitted[0]:
            counts, self._fitted = self._fitted[1], None
        else:
            counts = self.count_known(items, self._columns)
        return self.weigh(counts, self.idf)

    def weigh(self, counts: Rows, idf: Floats) -> Rows:
        """Rows from counts of terms that have these rarities."""
        starts, indices, values = counts.starts, counts.indices, counts.values
        if self.weighting == "tf-idf":
            values = tf_idf(counts, idf)
        elif self.weighting == "boolean":
            values = np.ones(len(values))
        if self.bias:
            indices, values = np.insert(indices, starts[1:], len(idf)), np.insert(values, starts[1:], 1.0)
            starts = starts + np.arange(len(starts))
        return Rows(starts, indices, values, len(idf) + self.bias)

    def terms_of(self, documents: Iterable[str]) -> Iterator[list[str]]:
        """Each document's terms. A subclass may find them another way."""
        return map(words_and_pairs if self.pairs else words, documents)

    def _blocks(self, documents: Any) -> Iterator[Block]:
        if self.pairs or type(self).terms_of is not BagOfWords.terms_of:
            return term_blocks(self.terms_of(documents))
        return word_blocks(documents)
