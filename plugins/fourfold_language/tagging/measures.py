"""Accuracy and span F1, with a trivial baseline, confusions and the worst mistakes."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from fourfold import Bools, Exhibit, Hypothesis, InputError, Ints, Items, Score, Table
from fourfold_data import confusion
from fourfold_language.drawing import draw_sentence
from fourfold_language.measure import SentenceMeasure
from fourfold_language.scoring import f1, ratio
from fourfold_language.sentences import Sentence
from fourfold_language.tagging.spans import are_bio, with_spans
from fourfold_language.tagging.tagger import GreedyTagger
from fourfold_language.task import SentenceTask

CLASSES_SHOWN = 17


class TagAccuracy(SentenceMeasure):
    """The fraction of the test words that get the right tag. The baseline gives each word its commonest."""

    needs = (GreedyTagger,)

    def setup(self, task: SentenceTask) -> None:
        super().setup(task)
        pairs = Counter(pair for words, tags, _ in task.labels for pair in zip(words, tags, strict=True))
        usual = {word: tag for (word, tag), _ in reversed(pairs.most_common())}
        default = Counter(usual.values()).most_common(1)[0][0] if usual else None
        words = [word for sentence in self.gold for word in sentence.words]
        self.tags = np.array([tag for sentence in self.gold for tag in sentence.tags], object)
        self.unseen = np.array([word not in usual for word in words])
        self.guesses = np.array([usual.get(word, default) for word in words], object)
        self.has_spans = are_bio(task.outputs[: task.tag_count])
        self.lengths = np.array([len(sentence.words) for sentence in self.gold])

    def measure(self, performer: GreedyTagger, hypothesis: Hypothesis) -> Score:
        answers = self.answers(performer, hypothesis)
        right = self._all_tags(answers) == self.tags
        spans = {"span_f1": span_f1(answers, self.gold).value} if self.has_spans else {}
        baseline = float(np.mean(self.guesses == self.tags)) if self.has_baseline else np.nan
        return ratio(self._count_by_sentence(right), self.lengths, len(right), baseline=baseline, **spans)

    def exhibits(self, performer: GreedyTagger, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        answers = self.answers(performer, hypothesis)
        tags = self._all_tags(answers)
        rows = [self._row("this agent", tags), self._row("each word's commonest tag", self.guesses)]
        yield Table("Against the trivial baseline", ("", "accuracy", "on unseen words"), rows, headline=True)
        if self.has_spans:
            score = span_f1(answers, self.gold)
            row = ("this agent", score.value, score.details["precision"], score.details["recall"])
            yield Table("Whole spans", ("", "span F1", "precision", "recall"), [row], headline=True)
        yield confusion("Confusions of tags", zip(self.tags, tags, strict=True), CLASSES_SHOWN)
        for i in self.worst(self._count_by_sentence(tags != self.tags).tolist()):
            gold = self.gold[i]._replace(brackets=())
            yield draw_sentence(
                answers[i]._replace(brackets=()), "Among the worst mistakes: the answer", gold
            )
            yield draw_sentence(gold, "Its gold tags")

    def _row(self, name: str, tags: Items) -> tuple[str, float, float | str]:
        right = tags == self.tags
        return name, float(right.mean()), float(right[self.unseen].mean()) if self.unseen.any() else ""

    @staticmethod
    def _all_tags(answers: list[Sentence]) -> Items:
        return np.array([tag for sentence in answers for tag in sentence.tags], object)

    def _count_by_sentence(self, words: Bools) -> Ints:
        counts: Ints = np.add.reduceat(words.astype(np.int64), np.cumsum(self.lengths) - self.lengths)
        return counts


class SpanF1(SentenceMeasure):
    """F1 over the spans that BIO tags mark, such as names. A span's label and both its ends must be right."""

    name = "span-f1"
    needs = (GreedyTagger,)

    def setup(self, task: SentenceTask) -> None:
        super().setup(task)
        if not are_bio(task.outputs[: task.tag_count]):
            raise InputError(
                "these tags mark no spans", "Learn tags such as B-PER, I-PER and O.", file=task.train
            )

    def measure(self, performer: GreedyTagger, hypothesis: Hypothesis) -> Score:
        return span_f1(self.answers(performer, hypothesis), self.gold)


def span_f1(answers: Sequence[Sentence], gold: Sequence[Sentence]) -> Score:
    """F1 over the spans that the sentences' tags mark."""
    return f1(list(map(with_spans, answers)), list(map(with_spans, gold)))
