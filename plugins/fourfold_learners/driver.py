"""The one driver: it checks a batch of examples, and takes them in turn through a rule, in compiled code.

A *rule* is the textbook's update. A *step* fits one kind of rule to one kind of model. It is called as
`step(rule, model, t, example)`, and returns three numbers: the error, the squared length of the change to the
weights, and the squared length of the value's gradient.
"""

import math
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from fourfold import Bools, Feedback, Floats, Indices, Ints, RunError
from fourfold_learners.arithmetic import row_of
from fourfold_learners.bounds import check_width, checked_allowed

Rule = Callable[..., Any]
Step = Callable[..., tuple[float, float, float]]
Model = tuple[Any, ...]  # the arrays and numbers that a step needs

NO_ROOM = -1.0  # a step returns this as its change, if the model must grow before it can take the example


class Example(NamedTuple):
    """One example of a `Feedback`, as a step sees it."""

    number: int
    output: int
    target: float
    weight: float
    allowed: Bools
    starts_row: bool  # the example before is about another row
    ends_row: bool  # and so is the next


class Outcome(NamedTuple):
    """What a batch of examples did."""

    errors: Floats
    change: float  # the root of the sum of all the steps' squared lengths
    largest_error: float
    steepest: float  # the largest squared length of a gradient, times its example's weight


def drive(
    step: Step,
    rule: Rule,
    model: Model,
    shape: tuple[int, ...],
    feedback: Feedback,
    make_room: Callable[[int], Model] | None = None,
) -> Outcome:
    """Apply a rule to each example. `shape` is the model's number of features and of outputs.

    `make_room` is given the number of entries in a row that does not fit, and returns the enlarged model.
    """
    rows, (features, outputs) = feedback.rows, shape
    check_width(rows, features)
    allowed = checked_allowed(feedback, outputs if feedback.choices else 0)
    walk, errors, totals = walker(step, rule), np.empty(len(feedback)), (0, 0.0, 0.0, 0.0)
    examples = (feedback.row, feedback.output, feedback.target, feedback.weight, allowed)
    while True:
        try:
            totals = walk(model, outputs, rows.starts, rows.indices, rows.values, *examples, errors, *totals)
        except Exception as error:
            if type(error).__module__.startswith("numba"):
                raise not_compiled(rule, error) from error
            raise
        done, change, largest, steepest = totals
        if done == len(errors) or not make_room:
            return Outcome(errors, math.sqrt(change), largest, steepest)
        model = make_room(len(rows[feedback.row[done]][0]))


@cache
def walker(step: Step, rule: Rule) -> Callable[..., tuple[int, float, float, float]]:
    """The compiled loop over the examples, for one step and one rule."""
    from fourfold.kernels import kernel

    def walk(
        model: Model, outputs: int, starts: Ints, indices: Indices, values: Floats,
        row: Ints, output: Ints, target: Floats, weight: Floats, allowed: Bools,
        errors: Floats, done: int, change: float, largest: float, steepest: float,
    ) -> tuple[int, float, float, float]:  # fmt: skip
        for n in range(max(done, 0), len(row)):  # never negative, so indexing by n needs no test
            if not 0 <= output[n] < outputs:
                raise IndexError("an example names an output that the task does not have")
            starts_row, ends_row = n == 0 or row[n - 1] != row[n], n + 1 == len(row) or row[n + 1] != row[n]
            legal = allowed[n * outputs : (n + 1) * outputs]
            example = Example(n, output[n], target[n], weight[n], legal, starts_row, ends_row)
            error, moved, slope = step(checked, model, row_of(starts, indices, values, row[n]), example)
            if moved == NO_ROOM:
                return n, change, largest, steepest
            errors[n] = error
            change, largest = change + moved, max(largest, abs(error))
            steepest = max(steepest, slope * weight[n])
        return len(row), change, largest, steepest

    checked = with_bounds_checks(rule)
    walk.__qualname__ = f"walk.{rule.__module__}.{rule.__name__}"  # each rule has its own files in the cache
    return kernel(allocates=False)(walk)


def with_bounds_checks(rule: Rule) -> Rule:
    """A copy of a rule to compile, in which a wrong index raises an IndexError and does not crash Python."""
    from numba.extending import register_jitable

    if not isinstance(rule, FunctionType):
        raise RunError(f"a rule must be a plain function, not {rule!r}")
    copy = FunctionType(rule.__code__, rule.__globals__, rule.__name__, rule.__defaults__, rule.__closure__)
    register_jitable(boundscheck=True, error_model="numpy", _nrt=False, forceinline=True)(copy)
    return copy


def not_compiled(rule: Rule, error: Exception) -> RunError:
    """The message for a rule that numba refuses, with the line that numba names in the rule's file."""
    file = rule.__code__.co_filename
    named = re.search(rf'{re.escape(Path(file).name)}", line (\d+)', str(error))
    return RunError(
        f"the rule '{rule.__name__}' cannot be compiled ({file}, line "
        f"{named[1] if named else rule.__code__.co_firstlineno}). A rule must return its error, can make no "
        "arrays, and can call only `math`, `range`, `zip` and the like, and functions marked with @helper."
    )
