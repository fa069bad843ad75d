"""What the parser did with a batch of sentences."""

from collections.abc import Iterator, Sequence

from fourfold import Bools, Ints, Rows
from fourfold_language.arrays import LABELLING, MOVES, SHIFT
from fourfold_language.sentences import Bracket, Sentence, Words
from fourfold_language.tagging.trace import Tagged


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
