"""Boolean concepts. An input is a number whose bits are the variables, x1 being the lowest."""

import itertools
import math
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from fourfold import (
    Bools,
    Features,
    Hypothesis,
    InputError,
    Ints,
    Items,
    Measure,
    Rows,
    Score,
    Source,
    derived,
)
from fourfold_data.dataset import Examples
from fourfold_data.performers import Answerer
from fourfold_data.supervised import ClassificationDataset

MOST_VARIABLES = 14  # every input is a test item


class BooleanConcept(ClassificationDataset):
    """Learn a Boolean function from random examples. The test set is every possible input."""

    concept: Literal["conjunction", "majority", "parity", "random"] = "conjunction"
    """True when all, most or an odd number of the relevant variables are; or a coin's toss for each input."""
    variables: Annotated[int, Field(ge=1, le=MOST_VARIABLES)] = 10
    """How many variables an input has."""
    relevant: Annotated[int, Field(ge=1)] = 3
    """How many of them, from the first, the concept depends on."""
    examples: Annotated[int, Field(ge=1, le=1_000_000)] = 100
    """How many training examples are drawn, independently and with equal chances."""
    exceptions: Annotated[int, Field(ge=0)] = 0
    """Black swans: this many inputs break the rule, and never turn up in training."""

    swans: Ints = derived(seen_by="measures")
    tests_every_item = True

    def validate(self) -> None:
        super().validate()
        if self.relevant > self.variables:
            raise InputError(f"there are only {self.variables} variables", "Lower it.", key="relevant")
        if self.exceptions >= 2**self.variables:
            raise InputError(f"there are only {2**self.variables} inputs", "Lower it.", key="exceptions")

    def setup(self, task: Any) -> None:
        self.outputs = ("false", "true")

    def bits(self, inputs: Items) -> Bools:
        """A row of variables for each input."""
        return (inputs[:, None] >> np.arange(self.variables) & 1).astype(bool)

    def shipped(self) -> tuple[Examples, Examples]:
        inputs = np.arange(2**self.variables)
        truth = self._rule(self.bits(inputs)[:, : self.relevant].sum(axis=1))
        self.swans, usual = np.split(self.rng.permutation(inputs), [self.exceptions])
        truth[self.swans] ^= True
        drawn = self.rng.choice(usual, self.examples)
        return Examples(drawn, truth[drawn]), Examples(inputs, truth)

    def _rule(self, count: Ints) -> Any:
        """The concept's value, from how many of each input's relevant variables are true."""
        match self.concept:
            case "conjunction":
                return count == self.relevant
            case "majority":
                return 2 * count > self.relevant
            case "parity":
                return count % 2 == 1
        return self.rng.random(len(count)) < 0.5

    def learn_outputs(self, labels: Items) -> None:
        """Both classes exist, even if the examples show only one."""

    def encode(self, labels: Items) -> Items:
        return labels.astype(np.int64)

    def describe(self, item: Any) -> str:
        return f"{item:0{self.variables}b}"[::-1]

    def questions(self, source: Source) -> Items:
        inputs = []
        for number, line in source.lines():
            digits = "".join(line.replace(",", " ").split())
            if len(digits) != self.variables or digits.strip("01"):
                remedy = f"Give {self.variables} digits, each 0 or 1, with x1 first."
                raise InputError("this is not an input", remedy, file=source, line=number)
            inputs.append(int(digits[::-1], 2))
        return np.array(inputs, np.int64)


class Literals(Features):
    """Each variable of a Boolean concept, and its negation."""

    def setup(self, task: BooleanConcept) -> None:
        self.bits = task.bits
        self.names = [f"{sign}x{i + 1}" for sign in ("", "not ") for i in range(task.variables)]

    def rows(self, items: Items) -> Rows:
        bits = self.bits(items)
        return Rows.from_dense(np.hstack([bits, ~bits]))


class Products(Features):
    """A bias, and the products of a Boolean concept's variables, each taken as +1 or -1."""

    degree: Annotated[int, Field(ge=0, le=3)] = 1
    """The most variables in a product. With 1, a linear model draws a plane."""

    def setup(self, task: BooleanConcept) -> None:
        self.bits, variables = task.bits, range(task.variables)
        self.terms = [term for n in range(self.degree + 1) for term in itertools.combinations(variables, n)]
        self.names = ["·".join(f"x{i + 1}" for i in term) or "bias" for term in self.terms]

    def rows(self, items: Items) -> Rows:
        signs = np.where(self.bits(items), 1.0, -1.0)
        return Rows.from_dense(np.column_stack([signs[:, list(term)].prod(axis=1) for term in self.terms]))


class ConceptAccuracy(Measure):
    """The fraction of a Boolean concept's inputs that are classified rightly."""

    inputs: Literal["all", "unseen", "training", "exceptions"] = "all"
    """Which count: all, those outside the training set, the examples as labelled, or the black swans."""

    def setup(self, task: BooleanConcept) -> None:
        self.task = task

    def measure(self, performer: Answerer, hypothesis: Hypothesis) -> Score:
        task, features = self.task, hypothesis.features
        if self.inputs == "training":
            right = performer.answers(task.rows(features), hypothesis) == task.labels
        else:
            right = performer.answers(task.test_rows(features), hypothesis) == task.test_labels
        if self.inputs == "unseen":
            right = right[~np.isin(task.test_items, task.items)]
        elif self.inputs == "exceptions":
            right = right[np.isin(task.test_items, task.swans)]
        if not len(right):
            return Score(math.nan, math.nan, math.nan, 0)
        return Score.of_fraction(right.mean(), len(right))
