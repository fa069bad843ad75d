"""What the tagger and the parser did with a batch of sentences."""

from collections.abc import Iterator, Sequence

from fourfold import Bools, Ints, Rows, Trace
from fourfold_language.layout import LABELLING, MOVES, SHIFT
from fourfold_language.sentences import NO_TAG, Bracket, Sentence, Words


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


class Parsed(Tagged):
    """After the tags, a decision for each of the parser's actions."""

    tag_count: int  # an action's output is this much above its number
    action_starts: Ints
    action_rows: Rows
    actions: Ints
    legal: Bools  # for each action, which outputs could have been chosen
    bracket_starts: Ints
    brackets: Ints  # a row for each that was built: its label's output, its start and its end

    def analysis(self, episode: int, words: Words, outputs: Sequence[str]) -> Sentence:
        rows = self.brackets[self.bracket_starts[episode] : self.bracket_starts[episode + 1]].tolist()
        tree = [Bracket(outputs[output].removeprefix(LABELLING), start, end) for output, start, end in rows]
        return Sentence(words, super().analysis(episode, words, outputs).tags, tree)

    def steps_of(self, episode: int, words: Words, outputs: Sequence[str]) -> Iterator[tuple[str, Sentence]]:
        yield from super().steps_of(episode, words, outputs)
        _, tags, tree = self.analysis(episode, words, outputs)
        shifted = built = 0
        for action in self.actions[self.action_starts[episode] : self.action_starts[episode + 1]].tolist():
            title = outputs[self.tag_count + action]
            if action == SHIFT:
                shifted += 1  # the first word is on the stack from the start
                title += f" '{words[shifted]}'"
            elif action >= MOVES:
                built += 1
            yield title, Sentence(words, tags, tree[:built])
