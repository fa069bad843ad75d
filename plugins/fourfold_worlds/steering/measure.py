"""P: how often the car stays on the road."""

from typing import Annotated

import numpy as np
from pydantic import Field

from fourfold import Hypothesis, Measure, Problems, Score
from fourfold_worlds.steering import road
from fourfold_worlds.steering.driver import Driver
from fourfold_worlds.steering.task import Steering

AT_ONCE = 50  # how many drives are asked for together, since their images are all kept


class StaysOnRoad(Measure):
    """The share of drives on new roads in which no wheel leaves the road. Each starts on the centre line."""

    drives: Annotated[int, Field(ge=1, le=100_000)] = 100
    """How many roads to drive."""

    needs = (Steering, Driver)

    def measure(self, performer: Driver, hypothesis: Hypothesis) -> Score:
        stayed = steps = 0
        for seeds in np.split(self.seeds(self.drives), range(AT_ONCE, self.drives, AT_ONCE)):
            trace = performer.perform(Problems(seeds=seeds), hypothesis)
            stayed, steps = stayed + int(trace.stayed.sum()), steps + trace.steps
        mean_metres = steps * road.STEP / self.drives
        return Score.of_fraction(stayed / self.drives, self.drives, mean_metres=mean_metres)
