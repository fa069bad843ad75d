"""Sentences, with as much of their analysis as is known."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np

from fourfold import InputError, Ints

Words = Sequence[str]
NO_TAG = "_"  # as CoNLL-U writes it
LONGEST_SENTENCE = 10_000  # words


class Bracket(NamedTuple):
    """A constituent: the words from `start` up to `end` make a `label`."""

    label: str
    start: int
    end: int


class Sentence(NamedTuple):
    """Words, a tag for each, and a tree: its brackets in the order in which they close."""

    words: Words
    tags: Sequence[str]
    brackets: Sequence[Bracket] = ()

    def tagged(self) -> str:
        """Such as `IBM/NNP bought/VBD Lotus/NNP`."""
        pairs = zip(self.words, self.tags, strict=True)
        return " ".join(word if tag == NO_TAG else f"{word}/{tag}" for word, tag in pairs)


class Use(str):
    """One use of an ambiguous word: a text, and the word's `position` in it, counted from 0."""

    position: int

    def __new__(cls, words: Words, position: int) -> Self:
        use = super().__new__(cls, " ".join(words))
        use.position = position
        return use

    def __getnewargs__(self) -> tuple[Words, int]:  # type: ignore[override]
        return self.split(), self.position


def untagged(words: Words) -> Sentence:
    """A sentence of which only the words are known."""
    return Sentence(words, [NO_TAG] * len(words))


def check_length(words: Words, file: object, line: int) -> None:
    """Refuse a huge sentence, because all of a sentence's decisions are held in memory at once."""
    if len(words) > LONGEST_SENTENCE:
        cause = f"this sentence is longer than the limit of {LONGEST_SENTENCE:,} words"
        raise InputError(cause, "Split the text into sentences first.", file=file, line=line)


def starts_of(lengths: Iterable[int]) -> Ints:
    """Where segments of these lengths start in one long array: lengths 2 and 3 give [0, 2, 5]."""
    return np.cumsum([0, *lengths], dtype=np.int64)


def take_segments(starts: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """Pick some segments of a long array. Return their new starts, and the indices that gather them."""
    lengths = starts[chosen + 1] - starts[chosen]
    new = starts_of(lengths.tolist())
    return new, np.repeat(starts[chosen] - new[:-1], lengths) + np.arange(new[-1])


def segment_of(starts: Ints, index: int) -> tuple[int, int]:
    """Which segment of a long array holds an index, and the index's position within that segment."""
    segment = int(np.searchsorted(starts, index, side="right")) - 1
    return segment, index - int(starts[segment])
