"""Performance elements for datasets. They answer without seeing any label."""

from abc import abstractmethod
from collections.abc import Iterator

from fourfold import Floats, Hypothesis, Items, Model, PerformanceElement, Problems, Rows, Source
from fourfold_data.supervised import AnsweredDataset, Answers, ClassificationDataset, RegressionDataset

ANSWERS_AT_ONCE = 50_000  # so that a long file's rows are never all in memory


class Answerer(PerformanceElement, base=True):
    """Turns the hypothesis's values for an item into an answer."""

    def setup(self, task: AnsweredDataset) -> None:
        self.task = task

    @abstractmethod
    def decide(self, values: Floats) -> Items:
        """The answer for each row of values."""

    def answers(self, rows: Rows, hypothesis: Hypothesis) -> Items:
        """The answer for each row of features."""
        return self.decide(hypothesis.predict(rows))

    def perform(self, problems: Problems, hypothesis: Hypothesis) -> Answers:
        items = self.task.chosen(problems)
        rows = self.task.rows(hypothesis.features).take(items)
        values, count = hypothesis.predict(rows), len(items)
        return Answers(
            episodes=count, steps=count, items=items, rows=rows, values=values, answers=self.decide(values)
        )

    def answer(self, source: Source, hypothesis: Hypothesis) -> Iterator[str]:
        items, has_question = self.task.questions_by_row(source)
        answers = self._spelt_answers(items, hypothesis)
        return (next(answers) if asks else "" for asks in has_question.tolist())

    def _spelt_answers(self, items: Items, hypothesis: Hypothesis) -> Iterator[str]:
        for start in range(0, len(items), ANSWERS_AT_ONCE):
            rows = hypothesis.features.checked_rows(items[start : start + ANSWERS_AT_ONCE])
            yield from map(self.task.spell, self.answers(rows, hypothesis))


class Classify(Answerer):
    """Answers with the class that has the highest value."""

    needs = (ClassificationDataset, Model)

    def decide(self, values: Floats) -> Items:
        best: Items = values.argmax(axis=1)
        return best


class Estimate(Answerer):
    """Answers with the hypothesis's value."""

    needs = (RegressionDataset, Model)

    def decide(self, values: Floats) -> Items:
        return values[:, 0]
