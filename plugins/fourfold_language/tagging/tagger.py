"""The tagger. It takes the best tag for each word in turn, and never sees a gold tag."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np

from fourfold import Hypothesis, Indices, Ints, Model, PerformanceElement, Problems, Rows, Source
from fourfold_language.arrays import TAG, Sampling, Text
from fourfold_language.formats.columns import TagColumns, looks_like_columns
from fourfold_language.formats.conllu import Conllu, looks_like_conllu
from fourfold_language.formats.trees import is_mostly_trees, read_trees
from fourfold_language.formats.word_tag import looks_like_word_tag, read_word_tag
from fourfold_language.sentences import Sentence, check_length, untagged
from fourfold_language.tagging.trace import Tagged
from fourfold_language.task import SentenceTask
from fourfold_language.templates.features import Templates, templates_of
from fourfold_language.tokens import tokenise

WORDS_AT_ONCE = 2000  # when measuring or predicting


class GreedyTagger(PerformanceElement):
    """From left to right, gives each word the tag with the highest value."""

    needs: ClassVar[tuple[type, ...]] = (Templates, Model)
    applies = ("epsilon", "temperature")

    def setup(self, task: SentenceTask) -> None:
        from fourfold.kernels import runner
        from fourfold_language.tagging.kernels import tag

        self.task, self._tag, self._runner = task, tag, runner
        self._training: Text | None = None

    def perform(self, problems: Problems, hypothesis: Hypothesis) -> Tagged:
        items = self.task.chosen(problems)
        return self.decode(items, self.training(hypothesis).take(items), Sampling.of(problems), hypothesis)

    def training(self, hypothesis: Hypothesis) -> Text:
        """The training sentences as numbers, worked out once."""
        self._training = self._training or templates_of(hypothesis).text(self.task.items)
        return self._training

    def decode(self, items: Ints, batch: Text, sampling: Sampling, hypothesis: Hypothesis) -> Tagged:
        """Tag each word of a batch that has no tag yet."""
        model, lookup = hypothesis.kernel(), templates_of(hypothesis).for_tags
        tag = self._runner(self._tag, model.function)
        starts, indices = tag(*model, lookup, batch, sampling, self.task.tag_count)
        return Tagged(
            episodes=len(items),
            steps=len(batch.symbols),
            items=items,
            starts=batch.starts,
            rows=rows_of_ones(starts, indices, hypothesis),
            tags=batch.symbols[:, TAG].astype(np.int64),
        )

    def analyse(
        self, questions: Sequence[Sentence], hypothesis: Hypothesis, text: Text | None = None
    ) -> Iterator[Sentence]:
        """Complete each sentence's analysis, keeping its known tags. Give `text` to reuse its symbols."""
        words = [sentence.words for sentence in questions]
        text = text or templates_of(hypothesis).text(words)
        text.symbols[:, TAG] = self.task.tag_numbers(questions)
        for items in text.batches(WORDS_AT_ONCE):
            sampling = Sampling.of(Problems(seeds=np.zeros_like(items)))
            trace = self.decode(items, text.take(items), sampling, hypothesis)
            for episode, item in enumerate(items.tolist()):
                yield trace.analysis(episode, words[item], self.task.outputs)

    def answer(self, source: Source, hypothesis: Hypothesis) -> Iterator[str]:
        """CoNLL-U and columns come back with their tags, and anything else as word/TAG, a sentence a line."""
        questions, file = self.questions(source, hypothesis)
        answers = self.analyse([untagged(sentence.words) for sentence in questions], hypothesis)
        return file.retagged(list(answers)) if file else map(Sentence.tagged, answers)

    def questions(
        self, source: Source, hypothesis: Hypothesis
    ) -> tuple[list[Sentence], Conllu | TagColumns | None]:
        """The sentences to answer, in any format. For CoNLL-U and columns, also the file to write back."""
        text, tags = self.task.encoded(source).text(), self.task.outputs[: self.task.tag_count]
        if looks_like_conllu(text):
            conllu = Conllu(text, source, self.task.tag_set)
            return conllu.sentences, conllu
        if is_mostly_trees(text):
            return read_trees(text, source), None
        if looks_like_word_tag(text, tags):
            return read_word_tag(text, source), None
        if looks_like_columns(text, tags):
            columns = TagColumns(text, source)
            return [untagged(sentence.words) for sentence in columns.sentences], columns
        counts, sentences = templates_of(hypothesis).word_counts, []
        for number, line in Source(content=text).lines():
            check_length(line.split(), source, number)  # before the work of splitting it further
            sentences.append(untagged(tokenise(line, counts)))
            check_length(sentences[-1].words, source, number)
        return sentences, None


def rows_of_ones(starts: Ints, indices: Indices, hypothesis: Hypothesis) -> Rows:
    """Rows in which each of these features has the value 1."""
    return Rows(starts, indices, np.ones(len(indices)), hypothesis.features.width)
