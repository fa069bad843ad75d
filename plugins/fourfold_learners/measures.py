"""Measures of the learning itself, for any task. They are the way to compare two problem generators."""

import math
from typing import ClassVar

from fourfold import (
    Critique,
    Hypothesis,
    Lesson,
    Measure,
    PerformanceElement,
    Score,
    Task,
    Trace,
    TrainingMeasure,
)


class TrainingScore(TrainingMeasure):
    """The critic's score, averaged over all the training episodes so far.

    With the critic `labels` this is online accuracy: each item is answered before it is learned.
    """

    saves = ("total", "episodes")

    def setup(self, task: Task) -> None:
        self.total, self.episodes = 0.0, 0

    def observe(self, trace: Trace, feedback: Critique, lesson: Lesson) -> None:
        if not math.isnan(feedback.score):
            self.total += feedback.score * trace.episodes
            self.episodes += int(trace.episodes)

    def measure(self, performer: PerformanceElement, hypothesis: Hypothesis) -> Score:
        mean = self.total / self.episodes if self.episodes else math.nan
        return Score(mean, mean, mean, self.episodes)


class StepsToReach(TrainingMeasure):
    """How many training steps it took until another measure first reached a threshold.

    The other measure is tried `points` times. If it never gets there, the score is all the steps so far,
    and the detail `reached` is false.
    """

    of: Measure
    """The measure to watch."""
    threshold: float
    """The score to reach: at least this or, for an error, at most this."""

    lower_is_better = True
    saves: ClassVar[tuple[str, ...]] = ("steps", "reached")

    def setup(self, task: Task) -> None:
        self.steps, self.reached = 0, False

    def so_far(self) -> int:
        """What is counted."""
        return self.clock.steps

    def measure(self, performer: PerformanceElement, hypothesis: Hypothesis) -> Score:
        if not self.reached:
            score, self.steps = self.of.measure(performer, hypothesis).value, self.so_far()
            self.reached = bool(
                score <= self.threshold if self.of.lower_is_better else score >= self.threshold
            )
        return Score(self.steps, self.steps, self.steps, 1, {"reached": self.reached})


class UpdatesToReach(StepsToReach):
    """How many training examples it took until another measure first reached a threshold."""

    saves = ("steps", "reached", "updates")

    def setup(self, task: Task) -> None:
        super().setup(task)
        self.updates = 0

    def so_far(self) -> int:
        return self.updates

    def observe(self, trace: Trace, feedback: Critique, lesson: Lesson) -> None:
        self.updates += len(feedback)
