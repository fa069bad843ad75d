"""Mitchell's two worked examples (Machine Learning, 1997, tables 2.1 and 3.2), or any table like them."""

import math
from collections.abc import Iterable
from itertools import product
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from fourfold import Exhibit, Hypothesis, InputError, Ints, Items, Score, derived, suggest
from fourfold_data.dataset import Examples
from fourfold_data.measures import Accuracy
from fourfold_data.performers import Answerer
from fourfold_data.spelling import loose, places
from fourfold_data.splits.trained_on import Overlap
from fourfold_data.tables.table import Table
from fourfold_data.tables.tasks import ClassifyTable
from fourfold_learners import NaiveBayes

PLAY_TENNIS = """\
Outlook   Temperature  Humidity  Wind    PlayTennis
Sunny     Hot          High      Weak    No
Sunny     Hot          High      Strong  No
Overcast  Hot          High      Weak    Yes
Rain      Mild         High      Weak    Yes
Rain      Cool         Normal    Weak    Yes
Rain      Cool         Normal    Strong  No
Overcast  Cool         Normal    Strong  Yes
Sunny     Mild         High      Weak    No
Sunny     Cool         Normal    Weak    Yes
Rain      Mild         Normal    Weak    Yes
Sunny     Mild         Normal    Strong  Yes
Overcast  Mild         High      Strong  Yes
Overcast  Hot          Normal    Weak    Yes
Rain      Mild         High      Strong  No"""  # first in Quinlan's "Induction of Decision Trees", 1986
NEW_DAY = ("Sunny", "Cool", "High", "Strong")  # section 6.9.1

ENJOY_SPORT = """\
Sky    AirTemp  Humidity  Wind    Water  Forecast  EnjoySport
Sunny  Warm     Normal    Strong  Warm   Same      Yes
Sunny  Warm     High      Strong  Warm   Same      Yes
Rainy  Cold     High      Strong  Warm   Change    No
Sunny  Warm     High      Strong  Cool   Change    Yes"""
SPORT_VALUES = ("Sunny Cloudy Rainy", "Warm Cold", "Normal High", "Strong Weak", "Warm Cool", "Same Change")
POSITIVE_NAMES = ("yes", "y", "true", "t", "positive", "pos", "p", "+", "1")


class WorkedTable(ClassifyTable, base=True):
    """A table that may be small enough to work through by hand. Such a one is learned whole and in order."""

    whole: Annotated[int, Field(ge=0)] = 30
    """Up to this many rows, none is held out for testing, unless `validation` or `folds` is given."""

    has_test: bool = derived(True)  # if not, the training rows stand in for the test set

    def _read_all(self) -> tuple[Examples, Examples | None]:
        train, test = super()._read_all()
        is_small = len(train) <= self.whole
        self._is_whole = is_small and not (self.validation or self.folds)
        self.has_test = test is not None or not self._is_whole
        return train, train if is_small and test is None else test

    def _split(self, groups: Ints, has_test: bool) -> tuple[Ints, Ints]:
        rows = np.arange(len(groups))
        return (rows[: self.limit], rows[:0]) if self._is_whole else super()._split(groups, has_test)

    def _unseen(self, test: Examples, overlap: Overlap) -> Examples:
        if self.has_test:
            return super()._unseen(test, overlap)
        self._note(
            f"The table has only {len(test)} rows, so none is held out. No score shows how the agent "
            "does on new ones. For a test, set task.test to another file, or task.whole=0."
        )
        return test

    def _typed(self, rows: Iterable[Iterable[str]]) -> Examples:
        columns = zip(*rows, strict=True)
        return self.examples(Table.of_cells({name: cells for name, *cells in columns}))


class PlayTennis(WorkedTable):
    """Say whether a day suits tennis, from Mitchell's 14 days. With `train`, classify any table."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        return self._typed(map(str.split, PLAY_TENNIS.splitlines())), None

    def exhibits(self, performer: Any, hypothesis: Any) -> Iterable[Exhibit]:
        if isinstance(hypothesis, NaiveBayes) and not self.train:
            day = np.array([NEW_DAY], [(name, object) for name in PLAY_TENNIS.split()[: len(NEW_DAY)]])
            if set(self.schema.inputs) <= set(day.dtype.names or ()):
                yield hypothesis.working(hypothesis.features.rows(day), f"A new day: {self.describe(day[0])}")
        yield from super().exhibits(performer, hypothesis)


class EnjoySport(WorkedTable):
    """Learn on which days Aldo enjoys his sport, from Mitchell's 4 days. With `train`, learn any class."""

    positive: str | None = None
    """The class to describe. By default, one with a name such as yes, true or +, or else the last."""
    days: Literal["book", "all"] = "book"
    """The book's 4 days, or all 96 possible days, on which the concept is ⟨Sunny, Warm, ?, ?, ?, ?⟩."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        header, *rows = map(str.split, ENJOY_SPORT.splitlines())
        if self.days == "all":
            days = product(*map(str.split, SPORT_VALUES))
            rows = [[*day, "Yes" if day[:2] == ("Sunny", "Warm") else "No"] for day in days]
        return self._typed([header, *rows]), None

    def learn_outputs(self, labels: Items) -> None:
        """The positive class comes second. All the others are one class."""
        super().learn_outputs(labels)
        classes = list(self.outputs)
        place = next((n for n, name in enumerate(classes) if loose(name) in POSITIVE_NAMES), len(classes) - 1)
        if (named := self.positive) and (place := places([named], classes)[named]) < 0:
            raise InputError(f"there is no class '{named}'", suggest(named, classes), key="positive")
        positive = classes.pop(place)
        self.outputs = [classes[0] if len(classes) == 1 else f"not {positive}", positive]

    def encode(self, labels: Items) -> Items:
        negative, positive = self.outputs
        if negative != f"not {positive}":
            return super().encode(labels)
        place = places(set(map(str, labels)), [positive])
        return np.array([place[str(label)] == 0 for label in labels], np.int64)


class TableAccuracy(Accuracy):
    """Accuracy on the training rows, or on the test rows. A table that is learned whole has no test score."""

    rows: Literal["training", "test"] = "training"
    """Which rows count."""

    needs = (WorkedTable,)

    def measure(self, performer: Answerer, hypothesis: Hypothesis) -> Score:
        task: Any = self.task
        if self.rows == "test" and task.has_test:
            return super().measure(performer, hypothesis)
        if self.rows == "test" or not task.has_label.any():
            return Score(math.nan, math.nan, math.nan, 0)
        right = (performer.answers(task.rows(hypothesis.features), hypothesis) == task.labels)[task.has_label]
        return Score(float(right.mean()), math.nan, math.nan, len(right))  # it estimates nothing

    def exhibits(self, performer: Answerer, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        task: Any = self.task
        return super().exhibits(performer, hypothesis) if self.rows == "test" and task.has_test else ()
