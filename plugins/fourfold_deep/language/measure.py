"""A language-model agent's accuracy, beside what its examples would achieve without the model."""

from collections.abc import Iterator

import numpy as np

from fourfold import Exhibit, Ints, Measure, Score, Table
from fourfold_data import ClassificationDataset, confusion
from fourfold_deep.language.performer import AskModel
from fourfold_deep.language.prompt import NO_CLASS, FewShotPrompt, class_named

CLASSES_SHOWN = 15


class PromptedAccuracy(Measure):
    """The fraction of the test items that a language model puts in the right class.

    `copying` is the score with no model: each answer is that of the most similar correction.
    """

    def setup(self, task: ClassificationDataset) -> None:
        self.task, labels = task, task.labels[task.has_label]
        self.commonest = int(np.bincount(labels).argmax() if len(labels) else task.usual_label())

    def measure(self, performer: AskModel, hypothesis: FewShotPrompt) -> Score:
        self._answers = np.fromiter(performer.classes(self.task.test_items, hypothesis), np.int64)
        return Score.of_fraction(
            self._accuracy(self._answers),
            len(self._answers),
            independent=self.task.different_tests,
            copying=self._accuracy(self._copied(hypothesis)),
            baseline=self._accuracy(self.commonest),
        )

    def exhibits(self, performer: AskModel, hypothesis: FewShotPrompt) -> Iterator[Exhibit]:
        score, spell = self.measure(performer, hypothesis), self.task.spell
        rows = [
            ("this agent", score.value),
            ("copying the nearest example", score.details["copying"]),
            (f"always '{spell(self.commonest)}'", score.details["baseline"]),
        ]
        yield Table("With and without the language model", ("", "accuracy"), rows, headline=True)
        pairs = zip(map(spell, self.task.test_labels), map(spell, self._answers), strict=True)
        yield confusion("Confusion matrix", pairs, CLASSES_SHOWN)

    def _copied(self, prompt: FewShotPrompt) -> Ints | int:
        if not prompt.corrections:
            return self.commonest
        classes = np.array([class_named(words, prompt.classes) for words in prompt.corrections.values()])
        return classes[prompt.ranked(list(self.task.test_items))[:, -1]]

    def _accuracy(self, answers: Ints | int) -> float:
        return float(np.mean((answers == self.task.test_labels) & (answers != NO_CLASS)))
