"""P: how often the car stays on the road."""

from typing import Annotated

import numpy as np
from pydantic import Field

from fourfold import Hypothesis, Measure, Problems, Score
from fourfold_worlds.steering import road
from fourfold_worlds.steering.driver import Driver
from fourfold_worlds.steering.task import Steering

DRIVES_AT_ONCE, IMAGES_AT_ONCE = 50, 100_000  # at most, since a trace keeps every image


class StaysOnRoad(Measure):
    """The share of drives on new roads in which no wheel leaves the road. Each starts on the centre line."""

    drives: Annotated[int, Field(ge=1, le=100_000)] = 100
    """How many roads to drive."""

    def setup(self, task: Steering) -> None:
        self.at_once = min(DRIVES_AT_ONCE, IMAGES_AT_ONCE // task.length)

    def measure(self, performer: Driver, hypothesis: Hypothesis) -> Score:
        stayed = steps = 0
        for seeds in np.split(self.seeds(self.drives), range(self.at_once, self.drives, self.at_once)):
            trace = performer.perform(Problems(seeds=seeds), hypothesis)
            stayed, steps = stayed + int(trace.stayed.sum()), steps + trace.steps
        mean_metres = steps * road.STEP / self.drives
        return Score.of_fraction(stayed / self.drives, self.drives, mean_metres=mean_metres)
