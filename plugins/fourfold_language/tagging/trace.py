"""What the tagger did with a batch of sentences."""

from collections.abc import Iterator, Sequence

from fourfold import Ints, Rows, Trace
from fourfold_language.sentences import NO_TAG, Sentence, Words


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

    def steps_of(self, episode: int, words: Words, outputs: Sequence[str]) -> Iterator[tuple[str, Sentence]]:
        """Each of one sentence's decisions, with the analysis after it."""
        tags = list(self.analysis(episode, words, outputs).tags)
        for done, (word, tag) in enumerate(zip(words, tags, strict=True), 1):
            yield f"tag '{word}' as {tag}", Sentence(words, tags[:done] + [NO_TAG] * (len(words) - done))
