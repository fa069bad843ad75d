"""Measures of tags and of trees, each with its trivial baseline, its confusions and its worst mistakes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from fourfold import Exhibit, Hypothesis, InputError, Measure, Score, Table
from fourfold_data import confusion
from fourfold_language.drawing import draw_sentence
from fourfold_language.layout import Text
from fourfold_language.performers import GreedyParser, GreedyTagger, templates
from fourfold_language.sentences import Bracket, Sentence, untagged
from fourfold_language.tasks import Parsing, SentenceTask

CLASSES_SHOWN = 17
LABELS_SHOWN = 10
MISTAKES = 3
DRAWN_WORDS = range(5, 13)  # the lengths of sentence that make a good picture
NO_BRACKET = "(none)"


class SentenceMeasure(Measure, base=True):
    """Compares the performance element's analyses of the test sentences with the gold ones."""

    def setup(self, task: SentenceTask) -> None:
        self.gold: list[Sentence] = list(task.test_labels)
        self.questions = [untagged(sentence.words) for sentence in self.gold]
        self._text: Text | None = None

    def answers(self, performer: GreedyTagger, hypothesis: Hypothesis) -> list[Sentence]:
        """An analysis of each test sentence."""
        self._text = self._text or templates(hypothesis).text(sentence.words for sentence in self.gold)
        return list(performer.analyse(self.questions, hypothesis, self._text))

    def worst(self, mistakes: Sequence[int]) -> list[int]:
        """Of the sentences that are short enough to draw, those with the most mistakes."""
        short = [i for i, gold in enumerate(self.gold) if mistakes[i] and len(gold.words) < DRAWN_WORDS.stop]
        unlike = {tuple(self.gold[i].tags): i for i in short}
        return sorted(unlike.values(), key=lambda i: -mistakes[i])[:MISTAKES]


class TagAccuracy(SentenceMeasure):
    """The fraction of the test words that get the right tag. The baseline gives each word its commonest."""

    needs = (GreedyTagger,)

    def setup(self, task: SentenceTask) -> None:
        super().setup(task)
        pairs = Counter(pair for words, tags, _ in task.labels for pair in zip(words, tags, strict=True))
        usual = {word: tag for (word, tag), _ in reversed(pairs.most_common())}
        default = Counter(usual.values()).most_common(1)[0][0]
        words = [word for sentence in self.gold for word in sentence.words]
        self.tags = np.array([tag for sentence in self.gold for tag in sentence.tags], object)
        self.unseen = np.array([word not in usual for word in words])
        self.guesses = np.array([usual.get(word, default) for word in words], object)
        self.lengths = np.array([len(sentence.words) for sentence in self.gold])

    def measure(self, performer: GreedyTagger, hypothesis: Hypothesis) -> Score:
        right = self._flat(self.answers(performer, hypothesis)) == self.tags
        baseline = float(np.mean(self.guesses == self.tags))
        return ratio(self._by_sentence(right), self.lengths, len(right), baseline=baseline)

    def exhibits(self, performer: GreedyTagger, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        answers = self.answers(performer, hypothesis)
        tags = self._flat(answers)
        rows = [
            (name, float(right.mean()), float(right[self.unseen].mean()) if self.unseen.any() else "")
            for name, right in {
                "this agent": tags == self.tags,
                "each word's commonest tag": self.guesses == self.tags,
            }.items()
        ]
        yield Table("Against the trivial baseline", ("", "accuracy", "on unseen words"), rows, headline=True)
        yield confusion("Confusions of tags", zip(self.tags, tags, strict=True), CLASSES_SHOWN)
        for i in self.worst(self._by_sentence(tags != self.tags)):
            gold = self.gold[i]._replace(brackets=())
            yield draw_sentence(
                answers[i]._replace(brackets=()), "Among the worst mistakes: the answer", gold
            )
            yield draw_sentence(gold, "Its gold tags")

    @staticmethod
    def _flat(answers: list[Sentence]) -> Any:
        return np.array([tag for sentence in answers for tag in sentence.tags], object)

    def _by_sentence(self, words: Any) -> Any:
        return np.add.reduceat(words.astype(np.int64), np.cumsum(self.lengths) - self.lengths)


class BracketF1(SentenceMeasure):
    """F1 over labelled brackets. Punctuation counts; the root and the tags do not."""

    name = "bracket-f1"
    needs = (Parsing, GreedyParser)

    gold_tags: bool = True
    """Whether the parser is given the right tags, or has only the words."""
    lengths: tuple[int, int] | None = None
    """Score only the sentences with from this many words to that many, such as [3, 8]."""

    def setup(self, task: SentenceTask) -> None:
        super().setup(task)
        if self.lengths:
            self.gold = [gold for gold in self.gold if self.lengths[0] <= len(gold.words) <= self.lengths[1]]
        if not self.gold:
            raise InputError("no test sentence has such a length", "Widen the range.", key="lengths")
        self.questions = [
            Sentence(*gold[:2]) if self.gold_tags else untagged(gold.words) for gold in self.gold
        ]
        self.baseline = f1(right_branching(task.labels, self.gold), self.gold).value

    def measure(self, performer: GreedyParser, hypothesis: Hypothesis) -> Score:
        return f1(self.answers(performer, hypothesis), self.gold, baseline=self.baseline)

    def exhibits(self, performer: GreedyParser, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        if not self.gold_tags or self.lengths:
            return
        answers = self.answers(performer, hypothesis)
        rows = [("this agent", f1(answers, self.gold).value), ("right-branching trees", self.baseline)]
        yield Table("Against the trivial baseline", ("", "F1"), rows, headline=True)
        pairs = [pair_labels(answer, gold) for answer, gold in zip(answers, self.gold, strict=True)]
        yield confusion("Confusions of brackets", (pair for some in pairs for pair in some), LABELS_SHOWN)
        mistakes = [sum(right != given for right, given in some) for some in pairs]
        exact = [answers[i] for i, wrong in enumerate(mistakes) if not wrong]
        drawable = [answer for answer in exact if len(answer.words) in DRAWN_WORDS]
        for answer in sorted(drawable, key=lambda answer: -len(answer.brackets))[:2]:
            yield draw_sentence(answer, "A test sentence, parsed rightly")
        for i in self.worst(mistakes):
            yield draw_sentence(answers[i], "Among the worst mistakes: the answer", self.gold[i])
            yield draw_sentence(self.gold[i], "Its gold tree, with what was missed", answers[i])


def ratio(parts: Any, wholes: Any, n: int, **details: Any) -> Score:
    """A ratio of sums over sentences. Mistakes come in clusters, so a sentence is one trial."""
    whole = max(wholes.sum(), 1)
    value = parts.sum() / whole
    variance = np.sum((parts - value * wholes) ** 2) / whole**2
    trials = value * (1 - value) / variance if variance > 1e-12 else len(parts)
    return Score.of_fraction(value, n, independent=max(1, round(trials)), **details)


def f1(answers: Sequence[Sentence], gold: Sequence[Sentence], **details: Any) -> Score:
    """The harmonic mean of the labelled brackets' precision and recall."""
    counts = [
        ((Counter(a.brackets) & Counter(b.brackets)).total(), len(a.brackets), len(b.brackets))
        for a, b in zip(answers, gold, strict=True)
    ]
    matched, given, wanted = np.array(counts).reshape(-1, 3).T
    precision, recall = (float(matched.sum() / max(total.sum(), 1)) for total in (given, wanted))
    return ratio(2 * matched, given + wanted, len(gold), precision=precision, recall=recall, **details)


def right_branching(training: Iterable[Sentence], sentences: Sequence[Sentence]) -> list[Sentence]:
    """Trees with a bracket from each word to the end, or to a last mark of punctuation.

    Each has the usual label of a bracket that starts with such a tag, or that holds a whole sentence.
    """
    counts = Counter(
        (tags[start] if (start, end) != (0, len(tags)) else None, label)
        for _, tags, tree in training
        for label, start, end in tree
    )
    usual = {tag: label for (tag, label), _ in reversed(counts.most_common())}

    def tree(words: Sequence[str], tags: Sequence[str]) -> list[Bracket]:
        end = len(words) - (not words[-1].isalnum())
        spans = [*((tags[start], start, end) for start in range(end - 2, 0, -1)), (None, 0, len(words))]
        return [Bracket(usual[tag], start, end) for tag, start, end in spans if tag in usual]

    return [Sentence(words, tags, tree(words, tags)) for words, tags, _ in sentences]


def pair_labels(answer: Sentence, gold: Sentence) -> list[tuple[str, str]]:
    """Each gold bracket's label, with the answer's for the same words. A bracket may have no partner."""
    wanted, given = Counter(gold.brackets), Counter(answer.brackets)
    pairs = [(label, label) for label, _, _ in (wanted & given).elements()]
    spare = defaultdict[tuple[int, int], list[str]](list)
    for label, start, end in (given - wanted).elements():
        spare[start, end].append(label)
    for label, start, end in (wanted - given).elements():
        pairs.append((label, spare[start, end].pop() if spare[start, end] else NO_BRACKET))
    return pairs + [(NO_BRACKET, label) for labels in spare.values() for label in labels]
