"""What the measures of tags and of trees share."""

from collections.abc import Sequence

from fourfold import Hypothesis, Measure
from fourfold_language.arrays import Text
from fourfold_language.sentences import Sentence, untagged
from fourfold_language.tagging.tagger import GreedyTagger
from fourfold_language.task import SentenceTask
from fourfold_language.templates.features import templates_of

MISTAKES = 3
DRAWN_WORDS = range(5, 13)  # the lengths of sentence that make a good picture


class SentenceMeasure(Measure, base=True):
    """Compares the performance element's analyses of the test sentences with the gold ones."""

    def setup(self, task: SentenceTask) -> None:
        self.gold: list[Sentence] = list(task.test_labels)
        self.questions = [untagged(sentence.words) for sentence in self.gold]
        self._text: Text | None = None
        self.has_baseline = len(task.labels) > 0  # it needs the training file

    def answers(self, performer: GreedyTagger, hypothesis: Hypothesis) -> list[Sentence]:
        """An analysis of each test sentence."""
        self._text = self._text or templates_of(hypothesis).text(sentence.words for sentence in self.gold)
        return list(performer.analyse(self.questions, hypothesis, self._text))

    def worst(self, mistakes: Sequence[int]) -> list[int]:
        """Of the sentences that are short enough to draw, those with the most mistakes."""
        short = [i for i, gold in enumerate(self.gold) if mistakes[i] and len(gold.words) < DRAWN_WORDS.stop]
        one_per_tag_sequence = {tuple(self.gold[i].tags): i for i in short}
        return sorted(one_per_tag_sequence.values(), key=lambda i: -mistakes[i])[:MISTAKES]
