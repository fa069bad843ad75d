"""The bag of words."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Annotated, Any, Literal, Self
from zlib import crc32

import numpy as np
from pydantic import Field

from fourfold import Classification, Count, Features, Floats, InputError, Items, Rows, State
from fourfold_data.numbering import Numbering
from fourfold_data.text.counting import (
    Block,
    count_known,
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

BIAS, NEW_WORDS = "(bias)", "(new words)"
HASHED_FEATURES = 2**16
WEIGHTINGS = {
    "boolean": "1 if the document has it",
    "counts": "how often the document has it",
    "tf-idf": "its tf-idf, which is high if the word is common in the document and rare in others",
}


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
    hashing: bool | Annotated[int, Field(ge=1, le=2**24)] = False
    """Whether words outside the vocabulary share more features, chosen by a hash, so that `agent.learn` can
    learn them. `true` makes 65,536; or give a number."""

    @classmethod
    def earlier_defaults(cls) -> dict[str, Any]:
        return super().earlier_defaults() | {"hashing": False}

    @property
    def note(self) -> str:
        return f"A word's feature is {WEIGHTINGS[self.weighting]}."

    def setup(self, task: Documents) -> None:
        self._fitted: tuple[Any, Rows] | None = None  # the training documents, already counted
        self._last: tuple[str, Rows] | None = None
        self._hashed = HASHED_FEATURES if self.hashing is True else int(self.hashing)

    def fit(self, task: Documents) -> None:
        terms, counts = self.count(task.items)
        if not terms:
            raise InputError(
                "the training documents have no words", "Is 'text' the right column?", file=task.train
            )
        if self.keep is not None:
            kept = rank_terms(self.select, counts, self._labels(task), self.rng)[: self.keep]
            terms, counts = [terms[term] for term in kept], keep_columns(counts, kept)
        idf = rarity(Rows(counts.starts, counts.indices, counts.values, len(terms) + self._hashed))
        self.restore({"names": terms + [BIAS] * self.bias, "idf": idf})
        self._fitted = (task.items, counts) if self.keep is None else None  # selection reorders a row

    def by_direction(self) -> Self:
        return self.replace(bias=False)  # a bias would turn every row the same way

    def _labels(self, task: Documents) -> Items | None:
        """The training labels, if the way of selecting terms uses them."""
        if self.select not in WITH_LABELS:
            return None
        if not isinstance(task, Classification):
            raise InputError("this task has no classes", "Use document-frequency or tf-idf.", key="select")
        return task.labels

    def state(self) -> State:
        return super().state() | {
            "names": [name for name in self.names if name is not NEW_WORDS],
            "idf": self.idf,
        }

    def restore(self, state: State) -> None:
        names, self.idf, self._last = state["names"], state["idf"], None
        known = len(names) - self.bias
        self.names = [*names[:known], *[NEW_WORDS] * self._hashed, *names[known:]]
        if len(self.names) != len(self.idf) + self.bias:
            raise InputError("the saved vocabulary is damaged", "Run the scenario again.")
        self._columns = dict(zip(self.names, range(known), strict=False))

    def count(self, documents: Items) -> tuple[list[str], Rows]:
        """Every term of these documents, and how often each is in each."""
        columns = Numbering[str]()
        counts = count_terms(self._blocks(documents), columns)
        return columns.distinct(), counts

    def count_known(self, documents: Items, known: dict[str, int]) -> Rows:
        """How often each of the `known` terms is in each document. Other terms are skipped."""
        return count_known(self._blocks(documents), known)

    def _features_of(self, terms: list[str]) -> list[int]:
        """Each term's feature, or -1 if it has none."""
        known, hashed = self._columns, self._hashed
        if not hashed:
            return list(map(known.get, terms, repeat(-1)))
        return [known[t] if t in known else len(known) + crc32(t.encode()) % hashed for t in terms]

    def rows(self, items: Any) -> Rows:
        if self._fitted and items is self._fitted[0]:
            counts, self._fitted = self._fitted[1], None
        elif len(items) == 1 and type(items[0]) is str and type(self).weigh is BagOfWords.weigh:
            if self._last is None or self._last[0] != items[0]:  # it is often answered and then learned
                self._last = items[0], self._one_row(items[0])
            return self._last[1]
        else:
            counts = count_terms(
                self._blocks(items), lambda terms: np.array(self._features_of(terms), np.int32)
            )
        return self.weigh(counts, self.idf)

    def _one_row(self, document: str) -> Rows:
        """The same row as `weigh` gives. For so few numbers, plain Python is five times as fast as numpy."""
        counts = Counter(sorted(self._features_of(*self.terms_of([document]))))
        counts.pop(-1, None)
        values: list[float] = [1] * len(counts) if self.weighting == "boolean" else list(counts.values())
        if self.weighting == "tf-idf":
            values = [(1 + math.log(count)) * self.idf.item(term) for term, count in counts.items()]
            length = math.hypot(*values)
            values = [value / length for value in values]
        features = [*counts, len(self.idf)] if self.bias else list(counts)
        return Rows((0, len(features)), features, values + [1] * self.bias, self.width)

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
