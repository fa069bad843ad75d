"""What one example did to each weight, for any learning element.

The understudy learns the examples before it, then that one, then the rest. If it ends at the real weights,
what it did on the way is what the real learner did. A formula is shown only if it gives those very numbers.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fourfold.exhibits import Table
from fourfold.experience import Schedule
from fourfold.hypothesis import LARGEST_WEIGHTS, Hypothesis
from fourfold.messages import Feedback, Lesson
from fourfold.rows import Floats, Ints, largest
from fourfold.teaching.understudy import Moment, Understudy

TOLERANCE = 1e-9  # for sums that are rounded in another order, relative to the largest weight


def some_of(feedback: Feedback, start: int, stop: int) -> Feedback:
    """The examples from `start` up to `stop`."""
    each = {
        name: getattr(feedback, name)[start:stop] for name in ("row", "target", "output", "weight", "item")
    }
    allowed = None if feedback.allowed is None else feedback.allowed[start:stop]
    return Feedback(
        rows=feedback.rows, score=feedback.score, choices=feedback.choices, allowed=allowed, **each
    )


def number(value: float) -> str:
    """A number with enough digits to check a sum by hand."""
    return f"{value + 0.0:.6g}"


@dataclass(frozen=True)
class Update:
    """One example, and the weights on either side of it."""

    example: Feedback
    values: Floats  # the hypothesis's for each output, just before
    before: Floats
    after: Floats
    lesson: Lesson
    rate: float | None
    averaged: bool  # these are a learner's own working weights, from which it makes the hypothesis's


def replay_update(
    understudy: Understudy, start: Moment, feedback: Feedback, example: int, real: Floats
) -> Update | None:
    """One example's update, or None if the examples taken in turn do not lead to the `real` weights.

    A learner may take the examples for one row's several outputs together, so that is tried next.
    """
    breaks = np.flatnonzero(np.diff(feedback.row, prepend=-1, append=-1))
    place = int(np.searchsorted(breaks, example, "right"))
    for first, stop in dict.fromkeys([(example, example + 1), (int(breaks[place - 1]), int(breaks[place]))]):
        understudy.go_to(start)
        if (update := _replay(understudy, feedback, first, stop)) and _same(
            understudy.hypothesis.parameters(), real
        ):
            return update
    return None


def _replay(understudy: Understudy, feedback: Feedback, first: int, stop: int) -> Update | None:
    learner, hypothesis = understudy.learner, understudy.hypothesis

    def learn(start: int, end: int) -> Lesson:
        return learner.learn(some_of(feedback, start, end), hypothesis) if start < end else Lesson()

    try:
        learn(0, first)
        one, before = some_of(feedback, first, stop), learner.working_parameters(hypothesis).copy()
        values = hypothesis.predict(one.rows.take(one.row))[0]
        lesson, after = learn(first, stop), learner.working_parameters(hypothesis).copy()
        averaged = not np.array_equal(after, hypothesis.parameters())
        learn(stop, len(feedback))
    except Exception:  # it learned the whole batch, but cannot learn a part
        return None
    rate = getattr(learner, "rate", None)
    rate = understudy.clock.read(rate) if isinstance(rate, int | float | Schedule) else None
    return Update(one, values, before, after, lesson, rate, averaged)


def update_tables(update: Update, hypothesis: Hypothesis) -> Iterator[Table]:
    """The update, weight by weight, with the most exact formula that holds."""
    outputs, example = hypothesis.context.task.outputs, update.example
    indices, values = example.rows[int(example.row[0])]
    features, places = np.unique(indices, return_inverse=True)
    t = np.asarray(np.bincount(places, values, len(features)), np.float64)
    if len(update.before) == hypothesis.features.width * len(outputs) and t.any():
        weights = features.astype(np.int64)[:, None] * len(outputs) + np.arange(len(outputs))
        if tables := _by_error(update, hypothesis, weights, t) or _by_step(update, hypothesis, weights, t):
            yield from tables
            return
    yield change_table("What this example did", hypothesis, update.before, update.after)


def _by_error(update: Update, hypothesis: Hypothesis, weights: Ints, t: Floats) -> list[Table]:
    """w_i ← w_i + c × t_i × error, where c is the learner's `rate`."""
    if update.rate is None:
        return []
    each, outputs = update.example.spelled_out(), hypothesis.context.task.outputs
    c, errors = update.rate * float(each.weight[0]), np.zeros(len(outputs))
    errors[each.output] = each.target - update.values[each.output]
    if not _explains(update, weights, c * np.outer(t, errors)):
        return []
    sums = [
        (
            outputs[output],
            f"{number(target)} - {_term(update.values[output])} = {number(errors[output])}",
        )
        for output, target in zip(each.output.tolist(), each.target.tolist(), strict=True)
    ]
    factors = [[c, t_i, errors[output]] for t_i in t for output in each.output]
    note = "c is the rate" + (
        "." if each.weight[0] == 1 else f" times the example's weight, {each.weight[0]:g}."
    )
    return [
        Table("error = target - value", ("", ""), sums[:LARGEST_WEIGHTS]),
        _sums("w_i ← w_i + c × t_i × error", update, hypothesis, weights[:, each.output], factors, note),
    ]


def _by_step(update: Update, hypothesis: Hypothesis, weights: Ints, t: Floats) -> list[Table]:
    """w_i ← w_i + step × t_i, where the learner chooses a step for each output."""
    clearest = int(np.abs(t).argmax())
    steps = (update.after[weights[clearest]] - update.before[weights[clearest]]) / t[clearest]
    moved = np.flatnonzero(steps)
    if not len(moved) or not _explains(update, weights, np.outer(t, steps)):
        return []
    factors = [[steps[output], t_i] for t_i in t for output in moved]
    error = f" from an error of {number(update.lesson.error[0])}" if len(update.lesson.error) == 1 else ""
    note = f"The learning element chose the step{error}."
    return [_sums("w_i ← w_i + step × t_i", update, hypothesis, weights[:, moved], factors, note)]


def _explains(update: Update, weights: Ints, changes: Floats) -> bool:
    before, after = update.before[weights], update.after[weights]
    no_others = np.count_nonzero(update.before != update.after) == np.count_nonzero(before != after)
    return bool(no_others) and _same(before + changes, after)


def _sums(
    title: str, update: Update, hypothesis: Hypothesis, weights: Ints, factors: list[list[float]], note: str
) -> Table:
    """A line of arithmetic for each weight, with the terms in columns."""
    shown = np.sort(largest(np.prod(factors, axis=1), LARGEST_WEIGHTS))
    indices = weights.ravel()[shown].tolist()
    terms = [
        [number(update.before[index]), *map(_term, factors[line]), number(update.after[index])]
        for line, index in zip(shown, indices, strict=True)
    ]
    widths = [max(map(len, column)) for column in zip(*terms, strict=True)]
    rows = []
    for index, line in zip(indices, terms, strict=True):
        before, *product, after = (text.rjust(width) for text, width in zip(line, widths, strict=True))
        rows.append((hypothesis.parameter_name(index), f"{before} + {' × '.join(product)} = {after}"))
    if len(shown) < weights.size:
        note += f" These are the largest of {weights.size:,} changes."
    if update.averaged:
        note += " These are its working weights, from which it makes the hypothesis's."
    return Table(title, ("", ""), rows, note)


def change_table(title: str, hypothesis: Hypothesis, before: Floats, after: Floats) -> Table:
    """The weights that changed most, with no claim about why."""
    changed = np.flatnonzero(before != after)
    shown = changed[largest(after[changed] - before[changed], LARGEST_WEIGHTS)].tolist()
    rows = [
        (hypothesis.parameter_name(i), float(before[i]), float(after[i] - before[i]), float(after[i]))
        for i in shown
    ]
    note = f"These are the largest of {len(changed):,} changes." if len(shown) < len(changed) else ""
    return Table(title, ("weight", "before", "change", "after"), rows, note if rows else "No weight changed.")


def _term(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _same(ours: Floats, theirs: Floats) -> bool:
    if ours.shape != theirs.shape:
        return False
    unlike = ours != theirs
    gaps = np.abs(ours[unlike] - theirs[unlike])
    return not len(gaps) or bool(gaps.max() <= TOLERANCE * np.abs(theirs).max())
