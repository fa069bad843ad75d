"""How sentences, and the state of the tagger or parser, are stored in arrays for compiled code."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold import Ints, Problems
from fourfold_language.sentences import take_segments

# A symbol is a number that stands for a string. Each word has a row of them: its tag, and then its
# lower-case form, shape, suffixes and so on.
Symbols = NDArray[np.int32]
TAG = 0  # the column of the tag
NONE = -1  # the symbol beyond a sentence's edge or the stack's bottom, and of a tag not yet chosen
UNKNOWN = -2  # the symbol of a string that is not in the training data

# A span on the parser's stack. Its FIRST and LAST children are named by their labels, or a word by its tag.
# SPLIT is where its last part starts. HEAD is its first child's last word: a head word, with no head rules.
START, SPLIT, HEAD, LABEL, FIRST, LAST, SIZE, LABEL_COUNT = range(SPAN_FIELDS := 8)
MOST_LABELS = 4  # that one span can be given, as in (S (VP ...)). LABEL_COUNT counts them

# A state is an array with all that a decision can look at: where its sentence begins and ends among the
# batch's words, the position of the next word, and then the fields of the stack's top three spans.
BEGIN, END, NEXT_WORD = range(FIRST_SPAN := 3)
SPANS_SEEN = 3
STATE_FIELDS = FIRST_SPAN + SPANS_SEEN * SPAN_FIELDS

# A template has up to PARTS parts. A part such as label[s0] reads one ENTRY of the state. A part such as
# tag[-1] takes a word's position from that entry, adds an OFFSET, and reads a COLUMN of that word's symbols.
PARTS = 4
ENTRY, COLUMN, OFFSET = range(3)
NO_PART = (NONE, NONE, 0)  # it fills up a shorter template

# The parser's actions follow the tags among the outputs. Those after STOP give labels.
SHIFT, COMBINE, STOP = range(MOVES := 3)
MOVE_NAMES = ("shift", "combine", "stop")
LABELLING = "label "  # the start of those actions' names, as in "label NP"


class Lookup(NamedTuple):
    """Templates, and a hash table of the features that they gave in training."""

    parts: Ints  # a row for each different part: its ENTRY, COLUMN and OFFSET
    templates: Ints  # a row for each: the numbers of its parts
    table: Ints


class Text(NamedTuple):
    """Sentences as symbols, one after another. Sentence i has the rows from starts[i] to starts[i + 1]."""

    starts: Ints
    symbols: Symbols

    def take(self, items: Ints) -> "Text":
        """A copy of these sentences."""
        starts, words = take_segments(self.starts, items)
        return Text(starts, self.symbols[words])

    def batches(self, words: int) -> list[Ints]:
        """The sentences' numbers, in batches of about this many words."""
        batch = self.starts[:-1] // words
        return np.split(np.arange(len(batch)), np.flatnonzero(np.diff(batch)) + 1) if len(batch) else []


class Sampling(NamedTuple):
    """A seed for each sentence, and the rule for exploring."""

    seeds: Ints
    epsilon: float
    temperature: float

    @classmethod
    def of(cls, problems: Problems) -> "Sampling":
        """What the problem generator asked for."""
        return cls(problems.seeds, float(problems.explore.epsilon), float(problems.explore.temperature))


class Gold(NamedTuple):
    """The right answers for some sentences, as the task's outputs."""

    starts: Ints
    tags: Ints
    bracket_starts: Ints
    brackets: Ints  # a row for each: its label, start and end
