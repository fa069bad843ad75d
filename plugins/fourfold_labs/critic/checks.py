"""Checks of the successor critic, on real games played with random weights."""

from typing import NamedTuple

import numpy as np

from fourfold import Bools, Exploration, Feedback, Floats, Ints, Problems
from fourfold.labs import Mistake, Work, check
from fourfold_games import GameTrace, board_values
from fourfold_labs.targets import reach, require

GAMES = 40


class Boards(NamedTuple):
    """One entry for each board of some games."""

    values: Floats
    targets: Floats  # the student's; NaN where they gave none
    left: Ints  # plies until the game ends
    explored: Bools

    def later(self, plies: int) -> Floats:
        return np.roll(self.values, -plies)

    def have_targets(self, boards: Bools, values: Floats) -> bool:
        """Whether the student gave these boards these values."""
        return bool(boards.any() and np.allclose(self.targets[boards], values[boards]))


def play_and_assess(work: Work, epsilon: float = 0.0) -> Boards:
    run = work.run()
    run.hypothesis.parameters()[:] = np.array([1, 3, -3, 2, -2, 2, -1]) * work.rng.uniform(0.5, 1.5, 7)
    view = run.hypothesis.read_only()
    problems = Problems(seeds=work.rng.integers(2**60, size=GAMES), explore=Exploration(epsilon=epsilon))
    trace = run.agent.performance_element.perform(problems, view)
    assert isinstance(trace, GameTrace)
    feedback, targets = run.agent.critic.assess(trace, view), np.full(len(trace.moves), np.nan)
    assert isinstance(feedback, Feedback) and len(feedback), "No board has a training value."
    targets[feedback.row] = feedback.target
    left = np.repeat(trace.first[1:] - 1, np.diff(trace.first)) - np.arange(len(targets))
    return Boards(board_values(trace, view), targets, left, trace.explored)


@check(3)
def middle_of_the_game(work: Work) -> None:
    """A board's training value is its successor's value."""
    games = play_and_assess(work)
    boards = games.left > 2
    given = boards & ~np.isnan(games.targets)
    mistakes = [
        (games.values, "Each board gets its own value, so no error ever arises. Use values[i + 2]."),
        (games.later(1), "This is the next board, where the opponent is to move. Use values[i + 2]."),
        (-games.later(1), "This looks one move ahead. The successor is the board after the reply as well."),
        (-games.later(2), "The sign is flipped: two moves later, the same player is to move again."),
        (games.later(-2), "This looks two moves back. The successor lies ahead."),
    ]
    for values, hint in mistakes:
        assert not games.have_targets(given & (games.left < np.roll(games.left, 2)), values), hint
    assert games.have_targets(given, games.later(2)), "Board i should get the value of board i + 2."
    if (given != boards).any():
        raise Mistake("Some boards have no training value. Learn from both players' boards.", 0.5)


@check(2)
def end_of_the_game(work: Work) -> None:
    """The last two moves learn from the true result."""
    games = play_and_assess(work)
    last, before = games.left == 1, games.left == 2
    assert games.have_targets(before, games.later(2)), (
        "Two moves before the end, the successor is the final board."
    )
    assert not np.isnan(games.targets[last]).all(), (
        "The board before the last move has no training value, so the winner never learns of the win."
    )
    assert not games.have_targets(last, games.later(1)), (
        "The sign of the result is flipped: the final board's value is the other player's, so negate it."
    )
    assert games.have_targets(last, -games.later(1)), (
        "The last move has no reply: use minus the final board's value."
    )
    if not np.isnan(games.targets[games.left == 0]).all():
        raise Mistake("The final board needs no training value: the rules already say what it is worth.", 0.5)


@check(2)
def exploration(work: Work) -> None:
    """A board is skipped if the move or the reply was made at random."""
    games = play_and_assess(work, epsilon=0.3)
    given, reply = ~np.isnan(games.targets), np.roll(games.explored, -1) & (games.left > 1)
    assert not (given & games.explored).any(), (
        "A board whose move was exploratory has a training value. A random move says nothing about it."
    )
    if (given & reply).any():
        raise Mistake("An exploratory reply spoils the successor too: look at explored[i + 1].", 0.5)
    if not given[(games.left > 1) & ~games.explored & ~reply].all():
        raise Mistake("Too many boards are skipped: only the move and the reply matter.", 0.5)


@check(3, seconds=8)
def learns_checkers(work: Work) -> str:
    """After 400 games it beats a random player."""
    require(work, middle_of_the_game, end_of_the_game, exploration)
    score = work.run({"measures.vs_random.points": 0}).train().scores["vs_random"].value
    return reach(
        score,
        floor=0.7,
        goal=0.9,
        what="It scores",
        advice="Did you change `assess`?",
    )
