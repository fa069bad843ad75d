"""Problem generators for games: where to start, and how often to try a random move."""

from typing import Annotated

import numpy as np
from pydantic import Field

from fourfold import (
    Exploration,
    Hypothesis,
    InputError,
    Items,
    Lesson,
    Probability,
    ProblemGenerator,
    Problems,
    ScheduledProbability,
)
from fourfold_games.engine.engine import Engine
from fourfold_games.game import Game

Plies = Annotated[int, Field(ge=0, le=1000)]


class StandardStart(ProblemGenerator):
    """Starts every game from the usual position."""

    explore: ScheduledProbability = 0.0
    """The chance that a move is made at random: a number or a schedule."""

    needs = (Game,)

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        return self.problems(count, None, "the standard start")

    def problems(self, count: int, starts: Items | None, why: str) -> Problems:
        """Games from these starts, with this generator's exploration."""
        epsilon = self.clock.read(self.explore)
        why += f", with {epsilon:.0%} of moves made at random" if epsilon else ""
        return Problems(seeds=self.seeds(count), starts=starts, explore=Exploration(epsilon=epsilon), why=why)


class RandomOpenings(StandardStart):
    """Starts each game after a few random moves, so that the agent meets many kinds of position."""

    fewest: Plies = 0
    """The fewest random plies."""
    plies: Plies = 6
    """The most."""

    def validate(self) -> None:
        if self.fewest > self.plies:
            raise InputError(
                f"it is more than plies, {self.plies}", "Lower it, or raise 'plies'.", key="fewest"
            )

    def setup(self, task: Game) -> None:
        self.engine = Engine(task)

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        return self.problems(
            count, self.openings(count), f"openings of {self.fewest} to {self.plies} random plies"
        )

    def openings(self, count: int) -> Items:
        """This many random openings."""
        return self.engine.wander(self.rng.integers(self.fewest, self.plies + 1, count), self.seeds(count))


class LargestErrors(RandomOpenings):
    """Returns to the positions that the last lesson got most wrong. Other games get random openings."""

    share: Probability = 0.5
    """The part of the games that start from those positions."""

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        starts = self.openings(count)
        wanted = self.rng.binomial(count, self.share) if lesson.item.dtype == starts.dtype else 0
        worst = np.argsort(-np.abs(lesson.error), kind="stable")[:wanted]
        if not len(worst):
            return self.problems(count, starts, "random openings")
        starts[: len(worst)] = lesson.item[worst]
        return self.problems(
            count, starts, f"the {len(worst)} positions with the largest errors, then random openings"
        )
