"""Lifelong learning: a table's classes arrive a few at a time, as a series of tasks."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field

from fourfold import (
    Count,
    Hypothesis,
    InputError,
    Ints,
    Lesson,
    Measure,
    ProblemGenerator,
    Problems,
    Score,
    derived,
)
from fourfold_data.dataset import Examples
from fourfold_data.performers import Answerer
from fourfold_data.supervised import UNKNOWN
from fourfold_data.tables.table import Table
from fourfold_data.tables.tasks import ClassifyTable

DARKEST = 16  # pixels are scaled from 0 to 1


class SplitDigits(ClassifyTable):
    """Name scikit-learn's 8 × 8 handwritten digits, as five tasks: 0 and 1, then 2 and 3, and so on."""

    tasks: Count = 5
    """How many tasks the classes are divided into."""

    members: list[Ints] = derived()  # for each task, its training items

    def shipped(self) -> tuple[Examples, Examples | None]:
        from sklearn.datasets import load_digits

        digits = load_digits()
        columns = dict(zip(digits.feature_names, digits.data.T / DARKEST, strict=True)) | {
            "digit": digits.target
        }
        return self.examples(
            Table.of_cells({name: list(map(str, cells)) for name, cells in columns.items()})
        ), None

    def load(self) -> None:
        super().load()
        self.members = [np.flatnonzero(self.task_of(self.labels) == task) for task in range(self.tasks)]
        if len(self.items) and not all(map(len, self.members)):
            raise InputError("some of the tasks would have no training items", "Lower it.", key="tasks")

    def task_of(self, labels: Ints) -> Ints:
        """The task that each class belongs to, from 0."""
        return np.where(labels == UNKNOWN, UNKNOWN, labels * self.tasks // len(self.outputs))


class TasksInTurn(ProblemGenerator):
    """Practises each task in turn, and stays on the last. It may rehearse some items from earlier ones."""

    episodes: Count = 3000
    """How long each task lasts."""
    memory: Annotated[int, Field(ge=0)] = 0
    """How many items it keeps, shared equally among the earlier tasks. Half its problems are then these."""

    def setup(self, task: SplitDigits) -> None:
        self.members = task.members

    # --8<-- [start:rule]
    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        now = min(self.clock.episodes // self.episodes, len(self.members) - 1)
        items, why = self.rng.choice(self.members[now], count), f"items of task {now + 1}"
        kept = [item for earlier in self.members[:now] for item in earlier[: self.memory // now]]
        if kept:
            items = np.where(self.rng.random(count) < 0.5, self.rng.choice(kept, count), items)
            why += f", mixed with {len(kept)} that it kept from earlier tasks"
        return Problems(seeds=self.seeds(count), starts=items, why=why)
        # --8<-- [end:rule]


class FirstTask(Measure):
    """Accuracy on the test items of the first task, which the agent has had longest to forget."""

    def setup(self, task: SplitDigits) -> None:
        self.task, self.chosen = task, task.task_of(task.test_labels) == 0

    def measure(self, performer: Answerer, hypothesis: Hypothesis) -> Score:
        answers = performer.answers(self.task.test_rows(hypothesis.features), hypothesis)
        right = (answers == self.task.test_labels)[self.chosen]
        return (
            Score.of_fraction(right.mean(), len(right))
            if len(right)
            else Score(math.nan, math.nan, math.nan, 0)
        )
