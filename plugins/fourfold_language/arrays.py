"""How a decision's situation lies in arrays, for templates and kernels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold import Ints, Problems
from fourfold_language.sentences import take

Symbols = NDArray[np.int32]  # a row for each word: its tag, then its spelling's attributes, each as a number
TAG = 0  # that column
NONE = -1  # the symbol beyond a sentence's edge or the stack's bottom, and of a tag not yet chosen
UNKNOWN = -2  # the symbol of what training never met

# A span on the parser's stack. Its FIRST and LAST children are named by their labels, or a word by its tag.
# SPLIT is where its last part starts. HEAD is its first child's last word: a head word, with no head rules.
START, SPLIT, HEAD, LABEL, FIRST, LAST, SIZE, CHAIN = range(SPAN := 8)
LONGEST_CHAIN = 4  # of labels over the same words

# A focus is all that a decision can look at: where its sentence begins and ends among the words, the next
# word, and then the top spans of the stack.
BEGIN, END, HERE = range(HEADER := 3)
SPANS_SEEN = 3
FOCUS = HEADER + SPANS_SEEN * SPAN

# A template has up to PARTS parts. Each reads an entry of the focus, or else a column of the word that lies
# at an offset from the place in that entry.
PARTS = 4
ENTRY, COLUMN, OFFSET = range(3)
NO_PART = (NONE, NONE, 0)  # it fills up a shorter template

# The parser's actions follow the tags among the outputs. Those after STOP give labels.
SHIFT, COMBINE, STOP = range(MOVES := 3)
MOVE_NAMES = ("shift", "combine", "stop")
LABELLING = "label "  # and so their names begin


class Lookup(NamedTuple):
    """Templates, and a hash table of the features that they gave in training."""

    parts: Ints  # a row for each different part: its ENTRY, COLUMN and OFFSET
    templates: Ints  # a row for each: the numbers of its parts
    table: Ints


class Text(NamedTuple):
    """Sentences as numbers, end to end."""

    starts: Ints
    symbols: Symbols

    def take(self, items: Ints) -> "Text":
        """A copy of these sentences."""
        starts, words = take(self.starts, items)
        return Text(starts, self.symbols[words])

    def batches(self, words: int) -> list[Ints]:
        """The sentences' numbers, in runs of about this many words."""
        batch = self.starts[:-1] // words
        return np.split(np.arange(len(batch)), np.flatnonzero(np.diff(batch)) + 1) if len(batch) else []


class Chance(NamedTuple):
    """A seed for each sentence, and the rule for exploring."""

    seeds: Ints
    epsilon: float
    temperature: float

    @classmethod
    def of(cls, problems: Problems) -> "Chance":
        """What the problem generator asked for."""
        return cls(problems.seeds, float(problems.explore.epsilon), float(problems.explore.temperature))


class Gold(NamedTuple):
    """The right answers for some sentences, as the task's outputs."""

    starts: Ints
    tags: Ints
    bracket_starts: Ints
    brackets: Ints  # a row for each: its label, start and end
