"""A tiny task on a data file, with parts that misbehave on request. It needs no compiled code."""

import os
import time
from pathlib import Path
from typing import Literal

import numpy as np

import fourfold as ff


class Numbers(ff.Task):
    """Estimate the mean of the numbers in a file."""

    file: Path

    def load(self):
        self.numbers = np.array(ff.read_text(self.file).split(), float)
        self.size, self.files = len(self.numbers), [self.file]


class Level(ff.Hypothesis):
    """One number."""

    start: float = 0.0
    saves = ("weights",)

    def setup(self, task):
        self.weights = np.full(1, self.start)

    def parameters(self):
        return self.weights


class Idle(ff.PerformanceElement):
    """Takes its time."""

    seconds: float = 0.0

    def perform(self, problems, hypothesis):
        if self.seconds:
            time.sleep(self.seconds)
        return ff.Trace(episodes=len(problems), steps=2 * len(problems))


class BatchMean(ff.Critic):
    """The mean of some random numbers, so that a short batch is not the start of a whole one."""

    def setup(self, task: Numbers):
        self.numbers = task.numbers

    def assess(self, trace, hypothesis):
        return ff.Feedback(rows=ff.Rows.empty(1), target=self.rng.choice(self.numbers, trace.episodes).mean())


class Nudge(ff.LearningElement):
    """Moves the level towards the target."""

    rate: float = 0.01
    fault: Literal["none", "raise", "diverge", "crash", "crash-once"] = "none"
    """What goes wrong in the third cycle of seed 1."""
    marker: str = ""
    """A file that crash-once makes, and whose absence makes `raise` raise."""

    def learn(self, feedback, hypothesis: Level):
        error = feedback.target[0] - hypothesis.weights[0]
        hypothesis.weights += self.rate * error
        if (self.context.seed, self.clock.cycles) == (1, 2) and not Path(self.marker).is_file():
            if self.fault == "crash-once":
                Path(self.marker).touch()
            if self.fault.startswith("crash"):
                os._exit(9)
            if self.fault == "raise":
                raise ZeroDivisionError("a bug")
            error = np.inf if self.fault == "diverge" else error
        return ff.Lesson(item=[0], error=error)


class Gap(ff.Measure):
    """How far the level is from the mean."""

    lower_is_better = True

    def setup(self, task: Numbers):
        self.numbers = task.numbers

    def measure(self, performer, hypothesis):
        gap = abs(hypothesis.weights[0] - self.numbers.mean())
        return ff.Score(gap, gap - 0.1, gap + 0.1, 1)
