"""How the car is taught: where it is put, and what the teacher would have done there."""

from typing import Annotated

import numpy as np
from pydantic import Field

from fourfold import Count, Critic, Feedback, Hypothesis, Lesson, ProblemGenerator, Problems
from fourfold_worlds.steering import road
from fourfold_worlds.steering.task import Drives, Steering


class DisplacedStarts(ProblemGenerator):
    """Takes a moment from one of the teacher's drives, and shifts and turns the car there.

    The teacher never leaves the centre line, so its own drives never show how to get back to it.
    """

    shift: Annotated[float, Field(ge=0, le=road.HALF_ROAD)] = 1.0
    """The most that the car is moved to either side, in metres."""
    turn: Annotated[float, Field(ge=0, le=45)] = 10.0
    """The most that it is turned either way, in degrees."""
    steps: Count = 1
    """How many steps the car drives from there. With more than one, it also meets its own mistakes."""

    def setup(self, task: Steering) -> None:
        self.length = task.length

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        seeds = self.seeds(count)
        starts = road.centred(seeds)
        starts[:, road.DISTANCE] = self.rng.uniform(0, self.length, count)
        starts[:, road.OFFSET] = self.rng.uniform(-self.shift, self.shift, count)
        starts[:, road.HEADING] = np.radians(self.rng.uniform(-self.turn, self.turn, count))
        why = "moments from the teacher's drives"
        if self.shift or self.turn:
            why += f", moved by up to {self.shift:g} m and {self.turn:g}°, to show how to recover"
        return Problems(seeds=seeds, starts=starts, steps=min(self.steps, self.length), why=why)


class DrivingTeacher(Critic):
    """Says how the teacher would have steered at each step, as a hill of outputs around that direction.

    Its score is 1 less the car's mean distance from that steering, as a share of full lock.
    """

    def setup(self, task: Steering) -> None:
        self.task = task

    def assess(self, trace: Drives, hypothesis: Hypothesis) -> Feedback:
        wanted = self.task.teacher(trace.poses, self.task.bends(trace.poses))
        targets = road.hills(wanted)
        step, output = np.indices(targets.shape).reshape(2, -1)
        return Feedback(
            rows=hypothesis.features.rows(trace.images),
            row=step,
            output=output,
            target=targets.reshape(-1),
            item=trace.poses[step],
            score=1 - np.abs(trace.steering - wanted).mean() / road.FULL_LOCK,
        )
