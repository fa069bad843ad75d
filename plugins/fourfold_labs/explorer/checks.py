"""Checks of a problem generator for a maze."""

import numpy as np

from fourfold import Ints, Lesson, Problems, Run
from fourfold.labs import Mistake, Work, check
from fourfold_labs.targets import reach, require

COUNT, BATCHES, TRIALS = 8, 100, 3
SMALL_ERROR, LARGE_ERROR = 0.01, 5.0


def proposals(run: Run, lesson: Lesson) -> list[Problems]:
    return [
        run.agent.problem_generator.propose(COUNT, run.hypothesis.read_only(), lesson) for _ in range(BATCHES)
    ]


def starts_in(run: Run, lesson: Lesson) -> Ints:
    """Where the student would begin many episodes, after this lesson."""
    batches = proposals(run, lesson)
    chosen = [np.asarray(problems.starts) for problems in batches if problems.starts is not None]
    assert chosen, "Every episode begins at the usual start. Give `starts`, an array of squares."
    assert all(len(problems) == COUNT for problems in batches), "Give a seed for each of `count` episodes."
    assert all(starts.shape == (COUNT,) for starts in chosen), "Give one start for each of `count` episodes."
    starts = np.concatenate(chosen)
    assert np.isin(starts, run.context.task.starts).all(), (
        "Some starts are walls, prizes or no squares at all. Choose from self.squares, not from its indices."
    )
    return starts.astype(np.int64)


def surprise(run: Run, square: int, error: float) -> Lesson:
    """A lesson with small errors on every square but one, in an order that is not the squares' own."""
    squares = np.array(run.context.task.starts)[::-1]
    return Lesson(item=squares, error=np.where(squares == square, error, SMALL_ERROR))


@check(2)
def everywhere(work: Work) -> None:
    """Any square can be a start, and a seed always gives the same ones."""
    run = work.run()
    squares = set(run.context.task.starts)
    first = starts_in(run, Lesson())
    assert len(set(first)) > 0.9 * len(squares), (
        "Before there is any lesson, spread the starts over all squares."
    )
    if not np.array_equal(first, starts_in(work.run(), Lesson())):
        raise Mistake("The same seed gave other starts. Use self.rng, not random or np.random.", 0.5)
    if len(set(starts_in(run, Lesson(item=[min(squares)], error=[LARGE_ERROR])))) < len(squares) / 2:
        raise Mistake("Once there is a lesson, it only returns to old squares. Keep some starts random.", 0.5)


@check(2)
def explores(work: Work) -> None:
    """Some actions are exploratory, and most are not."""
    rules = [problems.explore for problems in proposals(work.run(), Lesson())]
    assert any(rule.epsilon or rule.temperature or rule.bonus or rule.random_first for rule in rules), (
        "No action is ever exploratory, so one that looks bad at first is never tried again. Raise epsilon."
    )
    if min(rule.epsilon for rule in rules) > 0.5:
        raise Mistake(
            "Most actions are random, so episodes seldom get anywhere. Keep epsilon at most 0.5.", 0.5
        )


@check(3)
def follows_errors(work: Work) -> None:
    """It returns to the squares where the last lesson's errors were largest."""

    def returns(error: float) -> bool:
        run = work.run()
        squares = run.context.task.starts
        square = int(squares[work.rng.integers(2, len(squares) // 3)])
        return bool(np.mean(starts_in(run, surprise(run, square, error)) == square) > 3 / len(squares))

    good_news, bad_news = returns(LARGE_ERROR), returns(-LARGE_ERROR)
    assert good_news or bad_news, (
        "The square with the largest error is chosen no more than others. Rank by lesson.error, "
        "largest first, and look the squares up in lesson.item."
    )
    if not (good_news and bad_news):
        raise Mistake("Errors of one sign are ignored. Rank by their size: use np.abs.", 0.5)


@check(3, seconds=8)
def finds_the_treasure(work: Work) -> str:
    """After 8,000 episodes, the agent walks from the start to the large prize."""
    require(work, follows_errors)
    value = work.mean_score("value", TRIALS)
    advice = "The small prize is worth 1. Practise on the way to the large one, and raise epsilon."
    return reach(value, floor=1, goal=8, what=f"Over {TRIALS} runs, its policy is worth", advice=advice)
