"""F1 over brackets, with a trivial baseline, confusions and the worst mistakes."""

from collections.abc import Iterable

import numpy as np

from fourfold import Exhibit, Hypothesis, InputError, Score, Table
from fourfold_data import confusion
from fourfold_language.drawing import draw_sentence
from fourfold_language.measure import DRAWN_WORDS, SentenceMeasure
from fourfold_language.parsing.brackets import pair_labels, right_branching
from fourfold_language.parsing.parser import GreedyParser
from fourfold_language.parsing.task import Parsing
from fourfold_language.scoring import f1
from fourfold_language.sentences import Sentence, untagged
from fourfold_language.task import SentenceTask

LABELS_SHOWN = 10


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
            Sentence(gold.words, gold.tags) if self.gold_tags else untagged(gold.words) for gold in self.gold
        ]
        self.baseline = (
            f1(right_branching(task.labels, self.gold), self.gold).value if self.has_baseline else np.nan
        )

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
