"""Performance elements for datasets. They answer without seeing any label."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from fourfold import Bools, Floats, Hypothesis, Items, Model, PerformanceElement, Problems, Rows, Source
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
        return self._spelt_answers(*self.task.questions_by_row(source), hypothesis)

    def answer_items(self, items: Any, hypothesis: Hypothesis) -> list[str] | None:
        found = self.task.items_of(items)
        return found and list(self._spelt_answers(*found, hypothesis))

    def answer_table(
        self, source: Source, hypothesis: Hypothesis, probabilities: bool
    ) -> tuple[dict[str, Sequence[Any]], list[Any], list[float]]:
        columns, items, has_question = self.task.questions_with_columns(source)
        answers, chances = list[str](), list[float]()
        for rows in _rows_in_parts(items, hypothesis):
            chosen = self.decide(values := hypothesis.predict(rows))
            answers += map(self.task.spell, chosen)
            if probabilities:
                odds = np.exp(values - values.max(axis=1, keepdims=True))
                chances += (odds[np.arange(len(odds)), chosen] / odds.sum(axis=1)).round(6).tolist()
        return (
            columns,
            list(_spread(answers, has_question)),
            list(_spread(chances, has_question)) if probabilities else [],
        )

    def _spelt_answers(self, items: Items, has_question: Bools, hypothesis: Hypothesis) -> Iterator[str]:
        parts = (self.answers(rows, hypothesis) for rows in _rows_in_parts(items, hypothesis))
        return _spread(map(self.task.spell, chain.from_iterable(parts)), has_question)


def _rows_in_parts(items: Items, hypothesis: Hypothesis) -> Iterator[Rows]:
    for start in range(0, len(items), ANSWERS_AT_ONCE):
        yield hypothesis.features.checked_rows(items[start : start + ANSWERS_AT_ONCE])


def _spread(answers: Iterable[Any], has_question: Bools) -> Iterator[Any]:
    """The answers in their rows, with an empty one for each row that holds no question."""
    remaining = iter(answers)
    return (next(remaining) if asks else "" for asks in has_question.tolist())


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
