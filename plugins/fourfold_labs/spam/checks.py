"""Checks of a problem generator that chooses which messages to have labelled."""

import numpy as np

from fourfold import Floats, Ints, Lesson, Run
from fourfold.labs import Mistake, Work, check
from fourfold_labs.targets import reach, require

COUNT, TRIALS = 10, 3
EDGE = 0.05  # the share of the messages that counts as the lowest


def randomise_filter(work: Work, run: Run) -> Floats:
    """Give the filter random weights, and return each message's spam score minus its ham score."""
    weights, features = run.hypothesis.parameters(), run.hypothesis.features
    weights[::2] = work.rng.normal(size=features.width)
    weights[1::2] = -weights[::2]  # as the learner keeps them: what counts for ham counts against spam
    ham, spam = run.hypothesis.predict(run.context.task.rows(features)).T
    middle = np.sort(spam - ham)[[COUNT // 2, -COUNT // 2 - 1]].mean()
    weights[-2:] += middle / 2, -middle / 2  # the bias, so that half of its surest answers are spam
    return np.asarray(spam - ham - middle)


def ask(run: Run) -> Ints:
    problems = run.agent.problem_generator.propose(COUNT, run.hypothesis.read_only(), Lesson())
    chosen = np.asarray(problems.starts)
    assert chosen.shape == (COUNT,), f"Asked for {COUNT} messages, it gave an array of shape {chosen.shape}."
    assert chosen.dtype.kind in "iu", "Return the messages' numbers, not their scores: see np.argsort."
    assert 0 <= chosen.min() <= chosen.max() < len(run.context.task.items), "A number is out of range."
    return chosen


def are_lowest(values: Floats, chosen: Ints) -> bool:
    return bool(np.mean(values[chosen] <= np.quantile(values, EDGE)) >= 0.8)


@check(4)
def least_certain(work: Work) -> None:
    """It asks about the messages that the filter is least sure of."""
    run = work.run()
    margin, chosen = randomise_filter(work, run), ask(run)
    if not are_lowest(np.abs(margin), chosen):
        assert not are_lowest(margin, chosen), (
            "These are the surest ham. Rank by the size of the gap: use np.abs."
        )
        assert not are_lowest(-margin, chosen), (
            "These are the surest spam. Rank by the size of the gap: use np.abs."
        )
        assert not are_lowest(-np.abs(margin), chosen), (
            "These are the most certain messages. Take the smallest gaps."
        )
        raise Mistake("These are not the least certain messages. Rank by the gap between the two scores.")
    margin = randomise_filter(work, run)
    if not are_lowest(np.abs(margin), ask(run)):
        raise Mistake(
            "The ranking is stale. The filter changes with each label, so rank afresh each time.", 0.5
        )


@check(2)
def never_twice(work: Work) -> None:
    """It never asks about a message twice."""
    run = work.run()
    randomise_filter(work, run)
    batches = [ask(run).tolist() for _ in range(40)]
    assert len({number for batch in batches for number in batch}) == COUNT * len(batches), (
        "It asks about the same message again, which wastes a label. Remember what you have asked."
    )


@check(4, seconds=8)
def learns_quickly(work: Work) -> str:
    """With 80 labels, the filter is far better than one that asks blindly."""
    require(work, least_certain)
    accuracy = work.mean_score("accuracy", TRIALS)
    advice = "Asking blindly gives about 0.9."
    return reach(accuracy, floor=0.93, goal=0.97, what=f"Over {TRIALS} runs, its accuracy is", advice=advice)
