"""How the car is taught: where it is put, and what the teacher would have done there."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from fourfold import Count, Critic, Exhibit, Feedback, Hypothesis, Lesson, ProblemGenerator, Problems, Table
from fourfold_worlds.steering import pictures, road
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

    # --8<-- [start:rule]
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
        # --8<-- [end:rule]


class DrivingTeacher(Critic):
    """Says how the teacher would have steered at each step, as a hill of outputs around that direction."""

    score_meaning = "1 less the car's mean distance from the teacher's steering, as a share of full lock"

    def setup(self, task: Steering) -> None:
        self.task = task

    def assess(self, trace: Drives, hypothesis: Hypothesis) -> Feedback:
        wanted = self.task.teacher(trace.poses, self.task.bends(trace.poses))
        targets = road.hills(wanted)
        step, output = np.indices(targets.shape).reshape(2, -1)
        return Feedback(
            rows=hypothesis.features.checked_rows(trace.images),
            row=step,
            output=output,
            target=targets.reshape(-1),
            item=trace.poses[step],
            score=1 - np.abs(trace.steering - wanted).mean() / road.FULL_LOCK,
        )

    def explain(
        self, trace: Drives, feedback: Feedback, example: int, hypothesis: Hypothesis
    ) -> Iterator[Exhibit]:
        """The camera's image, with the teacher's steering beside the car's."""
        step, output = feedback.row[example], self.task.outputs[feedback.output[example]]
        wanted = self.task.teacher(trace.poses, self.task.bends(trace.poses))[step]
        yield replace(
            pictures.view(trace.images[step], trace.poses[step], wanted), title="The teacher's steering"
        )
        rows = [
            ("the teacher", pictures.in_words(wanted)),
            ("the car", pictures.in_words(trace.steering[step])),
        ]
        note = (
            "Each output stands for a direction. Its target is 1 at the teacher's steering, and falls "
            f"towards 0 on either side. For the output '{output}', that gives {feedback.target[example]:.3f}."
        )
        yield Table("Steering, as a share of full lock", ("who", "steers"), rows, note)
