"""The tagger and the parser. Each takes the best decision in turn, and never sees a right answer."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np

from fourfold import Hypothesis, Ints, PerformanceElement, Problems, Rows, Source
from fourfold_language.conll import Conllu, separator
from fourfold_language.layout import NONE, TAG, Lookup, Text
from fourfold_language.sentences import Sentence, take, untagged
from fourfold_language.tasks import Parsing, SentenceTask
from fourfold_language.templates import Templates
from fourfold_language.tokens import tokenise
from fourfold_language.traces import Parsed, Tagged
from fourfold_language.trees import holds_trees, read_trees, write_tree

AT_ONCE = 128  # sentences, outside the loop


class GreedyTagger(PerformanceElement):
    """From left to right, gives each word the tag with the highest value."""

    needs: ClassVar[tuple[type, ...]] = (Templates,)

    def setup(self, task: SentenceTask) -> None:
        from fourfold_language import decoding_kernels

        self.task, self._kernels = task, decoding_kernels
        self._training: Text | None = None

    def perform(self, problems: Problems, hypothesis: Hypothesis) -> Tagged:
        self._training = self._training or templates(hypothesis).text(self.task.items)
        return self.decode(self._training, self.task.chosen(problems), problems, hypothesis)

    def decode(
        self, text: Text, items: Ints, problems: Problems, hypothesis: Hypothesis, given: Ints | None = None
    ) -> Tagged:
        """Decide on some of a text's sentences. Tags may be `given` as part of the question."""
        starts, words = take(text.starts, items)
        batch, lookup = Text(starts, text.symbols[words]), templates(hypothesis).for_tags
        given = np.full(len(words), NONE) if given is None else given[words]
        rows, _ = self._run(self._kernels.tag, lookup, batch, problems, hypothesis, given)
        tags = batch.symbols[:, TAG].astype(np.int64)
        tagged = Tagged(
            episodes=len(items), steps=len(words), items=items, starts=starts, rows=rows, tags=tags
        )
        return self.finish(tagged, batch, problems, hypothesis)

    def finish(self, tagged: Tagged, batch: Text, problems: Problems, hypothesis: Hypothesis) -> Tagged:
        """Whatever is left to decide once the words have their tags."""
        return tagged

    def _run(
        self, decoder: Any, lookup: Lookup, batch: Text, problems: Problems, hypothesis: Hypothesis, last: Any
    ) -> tuple[Rows, list[Any]]:
        from fourfold.kernels import runner

        model, explore = hypothesis.kernel(), problems.explore
        chance = problems.seeds, explore.epsilon, explore.temperature
        starts, indices, *rest = runner(decoder, model.function)(
            *model, lookup, self.task.tag_count, *batch, *chance, last
        )
        return Rows(starts, indices, np.ones(len(indices)), hypothesis.features.width), rest

    def analyse(
        self, questions: Sequence[Sentence], hypothesis: Hypothesis, text: Text | None = None
    ) -> Iterator[Sentence]:
        """Complete each sentence's analysis. Any known tags that it has are kept."""
        words = [sentence.words for sentence in questions]
        text, given = text or templates(hypothesis).text(words), self.task.tag_numbers(questions)
        for first in range(0, len(words), AT_ONCE):
            batch = words[first : first + AT_ONCE]
            problems = Problems(seeds=np.zeros(len(batch), np.int64))
            trace = self.decode(text, first + np.arange(len(batch)), problems, hypothesis, given)
            yield from trace.analyses(batch, self.task.outputs)

    def answer(self, source: Source, hypothesis: Hypothesis) -> Iterator[str]:
        """CoNLL-U comes back with its tags filled in, and anything else as word/TAG, a sentence a line."""
        questions, file = read_questions(source, hypothesis)
        answers = self.analyse([untagged(sentence.words) for sentence in questions], hypothesis)
        if file:
            return file.retagged(list(answers), getattr(self.task, "tags", "penn"))
        return map(Sentence.tagged, answers)


class GreedyParser(GreedyTagger):
    """Tags the words, and then shifts, combines and labels spans, always taking the best legal action."""

    needs = (Parsing, Templates)

    keep_tags: bool = True
    """Whether `fourfold predict` keeps the tags in trees, and in CoNLL-U's XPOS column, or tags afresh."""

    def perform(self, problems: Problems, hypothesis: Hypothesis) -> Parsed:
        trace = super().perform(problems, hypothesis)
        assert isinstance(trace, Parsed)
        return trace

    def finish(self, tagged: Tagged, batch: Text, problems: Problems, hypothesis: Hypothesis) -> Parsed:
        tags, lookup = self.task.tag_count, templates(hypothesis).for_actions
        choices = len(self.task.outputs) - tags
        rows, (starts, actions, legal) = self._run(
            self._kernels.parse, lookup, batch, problems, hypothesis, choices
        )
        bracket_starts, brackets = self._kernels.brackets_of(tags, actions)
        return Parsed(
            **vars(tagged), tag_count=tags, action_starts=starts, action_rows=rows, actions=actions,
            legal=legal, bracket_starts=bracket_starts, brackets=brackets,
        )  # fmt: skip

    def answer(self, source: Source, hypothesis: Hypothesis) -> Iterator[str]:
        """A tree a line."""
        questions, _ = read_questions(source, hypothesis)
        if not self.keep_tags:
            questions = [untagged(sentence.words) for sentence in questions]
        return map(write_tree, self.analyse(questions, hypothesis))


def templates(hypothesis: Hypothesis) -> Templates:
    """The hypothesis's features, which wiring has checked."""
    assert isinstance(hypothesis.features, Templates)
    return hypothesis.features


def read_questions(source: Source, hypothesis: Hypothesis) -> tuple[list[Sentence], Conllu | None]:
    """The sentences of CoNLL-U, with its file; of trees; or else of raw text, a sentence a line."""
    text = source.text()
    if separator(text):
        file = Conllu(text, source)
        return file.read("penn"), file
    if holds_trees(text):
        return read_trees(text, source), None
    counts = templates(hypothesis).word_counts
    return [untagged(words) for line in text.split("\n") if (words := tokenise(line, counts))], None
