"""What the tagger did with a batch of sentences."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fourfold import Ints, Rows, Trace
from fourfold_language.sentences import NO_TAG, Sentence, Words


class Step(NamedTuple):
    """One decision, for a replay."""

    title: str
    after: Sentence  # the analysis after it
    about: range  # the positions of the words that it is about


class Tagged(Trace):
    """A decision for each word."""

    items: Ints  # the sentences' numbers
    starts: Ints  # where each one's words begin
    rows: Rows  # what was seen at each word
    tags: Ints  # and the output that was chosen

    def analysis(self, episode: int, words: Words, outputs: Sequence[str]) -> Sentence:
        """The answer for one sentence, whose words these are."""
        tags = self.tags[self.starts[episode] : self.starts[episode + 1]].tolist()
        return Sentence(words, [outputs[tag] for tag in tags])

    def tagged(self, episode: int, words: Words, outputs: Sequence[str], count: int) -> Sentence:
        """One sentence as it was when its first `count` words had been tagged."""
        tags = self.analysis(episode, words, outputs).tags
        return Sentence(words, [*tags[:count], *[NO_TAG] * (len(words) - count)])

    def steps_of(self, episode: int, words: Words, outputs: Sequence[str]) -> Iterator[Step]:
        """Each of one sentence's decisions."""
        for position, word in enumerate(words):
            so_far = self.tagged(episode, words, outputs, position + 1)
            yield Step(f"tag '{word}' as {so_far.tags[position]}", so_far, range(position, position + 1))
