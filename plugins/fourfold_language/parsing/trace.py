"""What the parser did with a batch of sentences."""

from collections.abc import Iterator, Sequence

from fourfold import Bools, Ints, Rows
from fourfold_language.arrays import COMBINE, LABELLING, MOVES, SHIFT, STOP
from fourfold_language.sentences import Bracket, Sentence, Words
from fourfold_language.tagging.trace import Step, Tagged


class Parsed(Tagged):
    """After the tags, a decision for each of the parser's actions."""

    tag_count: int  # action a is the output tag_count + a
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

    def stacks(self, episode: int) -> Iterator[tuple[list[range], int]]:
        """Before each action of one sentence: the words of each span, and the number of brackets built."""
        spans, built = [range(1)], 0  # the first word is on the stack from the start
        for action in self.actions[self.action_starts[episode] : self.action_starts[episode + 1]].tolist():
            yield spans, built
            if action == SHIFT:
                spans = [*spans, range(spans[-1].stop, spans[-1].stop + 1)]
            elif action == COMBINE:
                spans = [*spans[:-2], range(spans[-2].start, spans[-1].stop)]
            elif action >= MOVES:
                built += 1

    def steps_of(self, episode: int, words: Words, outputs: Sequence[str]) -> Iterator[Step]:
        yield from super().steps_of(episode, words, outputs)
        _, tags, tree = self.analysis(episode, words, outputs)
        stacks = list(self.stacks(episode))
        after = [*stacks[1:], stacks[-1]]  # the last action, `stop`, changes nothing
        for step, (spans, built) in enumerate(after, self.action_starts[episode]):
            title, top = outputs[self.tag_count + self.actions[step]], spans[-1]
            if self.actions[step] == STOP:
                yield Step(title, Sentence(words, tags, tree), range(0))
            else:
                yield Step(f"{title}: {span_text(words, top)}", Sentence(words, tags, tree[:built]), top)


def span_text(words: Words, span: range) -> str:
    """A span's words in square brackets, without the middle of a long one."""
    inside = list(words[span.start : span.stop])
    return f"[{' '.join(inside if len(inside) < 6 else [*inside[:2], '…', *inside[-2:]])}]"
