"""What the tagger and the parser did with a batch of sentences."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from fourfold import Bools, Ints, Rows, Trace
from fourfold_language.layout import MOVES, SHIFT
from fourfold_language.sentences import NO_TAG, Bracket, Sentence, Words


class Tagged(Trace):
    """A decision for each word."""

    items: Ints  # the sentences' numbers
    starts: Ints  # where each one's words begin
    rows: Rows  # what was seen at each word
    tags: Ints  # and the output that was chosen

    def analyses(self, sentences: Sequence[Words], outputs: Sequence[str]) -> list[Sentence]:
        """The answers for the batch, whose words these are."""
        tags = [outputs[tag] for tag in self.tags.tolist()]
        spans = pairwise(self.starts.tolist())
        return [
            Sentence(words, tags[start:end]) for words, (start, end) in zip(sentences, spans, strict=True)
        ]

    def steps_of(self, episode: int, words: Words, outputs: Sequence[str]) -> Iterator[tuple[str, Sentence]]:
        """Each of one sentence's decisions, with the analysis after it."""
        tags = [outputs[tag] for tag in self.tags[self.starts[episode] : self.starts[episode + 1]]]
        for done, (word, tag) in enumerate(zip(words, tags, strict=True), 1):
            yield f"tag '{word}' as {tag}", Sentence(words, tags[:done] + [NO_TAG] * (len(words) - done))


class Parsed(Tagged):
    """After the tags, a decision for each of the parser's actions."""

    tag_count: int  # an action's output is this much above its number
    action_starts: Ints
    action_rows: Rows
    actions: Ints
    legal: Bools  # for each action, which outputs could have been chosen
    bracket_starts: Ints
    brackets: Ints  # a row for each that was built: its label's output, its start and its end

    def tree(self, episode: int, outputs: Sequence[str]) -> list[Bracket]:
        """One sentence's brackets."""
        rows = self.brackets[self.bracket_starts[episode] : self.bracket_starts[episode + 1]].tolist()
        return [Bracket(outputs[output].removeprefix("label "), start, end) for output, start, end in rows]

    def analyses(self, sentences: Sequence[Words], outputs: Sequence[str]) -> list[Sentence]:
        tagged = enumerate(super().analyses(sentences, outputs))
        return [Sentence(words, tags, self.tree(episode, outputs)) for episode, (words, tags, _) in tagged]

    def steps_of(self, episode: int, words: Words, outputs: Sequence[str]) -> Iterator[tuple[str, Sentence]]:
        tagging = list(super().steps_of(episode, words, outputs))
        yield from tagging
        tags, tree, read, built = tagging[-1][1].tags, self.tree(episode, outputs), 1, 0
        for action in self.actions[self.action_starts[episode] : self.action_starts[episode + 1]].tolist():
            read, built = read + (action == SHIFT), built + (action >= MOVES)
            title = outputs[self.tag_count + action] + (f" '{words[read - 1]}'" if action == SHIFT else "")
            yield title, Sentence(words, tags, tree[:built])
