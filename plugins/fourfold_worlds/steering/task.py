"""T: keep a car on the road, seeing only a small camera image."""

from collections.abc import Callable, Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from fourfold import (
    Bools,
    Critique,
    Feedback,
    Floats,
    Ints,
    Items,
    Picture,
    Probability,
    Task,
    Trace,
    derived,
)
from fourfold_worlds.steering import pictures, road

FRAMES = 30  # the most that a replay shows


class Drives(Trace):
    """What the cars saw and did."""

    drive: Ints  # for each step, which drive it belongs to
    poses: Floats
    images: Items
    steering: Floats
    stayed: Bools  # for each drive, whether it was cut off on the road, rather than ended by leaving it


class Steering(Task):
    """Steer along a winding road from a 30×32 camera image, after Pomerleau's ALVINN."""

    length: Annotated[int, Field(ge=1, le=10_000)] = 500
    """The length of a drive, in metres. The car steers once a metre."""
    radius: Annotated[float, Field(ge=10)] = 20.0
    """The radius of the sharpest bend that a road can have, in metres."""
    noise: Probability = 0.1
    """The most that a pixel's brightness can be off, where white is 1."""

    teacher: Callable[[Floats, Floats], Floats] = derived(seen_by="critic")

    def setup(self, task: Task) -> None:
        from fourfold_worlds.steering import kernels

        self._kernels, self.teacher = kernels, road.teacher
        self.outputs = [pictures.in_words(direction) for direction in road.DIRECTIONS]

    def bends(self, poses: Floats) -> Floats:
        """The road's curvature under each car."""
        return self._kernels.bends(poses, 1 / self.radius)

    def photograph(self, poses: Floats) -> Items:
        """What each car's camera sees."""
        return self._kernels.photograph(poses, 1 / self.radius, self.noise)

    def check_starts(self, starts: Items) -> None:
        if starts.ndim != 2 or starts.shape[1] != 4 or not np.isfinite(starts).all():
            raise ValueError("each start must be four finite numbers: road, distance, offset and heading")

    def typical_examples(self, feedback: Critique) -> Bools:
        """The outputs that are nearest to the teacher's steering."""
        return feedback.target > 0.9 if isinstance(feedback, Feedback) else super().typical_examples(feedback)

    def draw(self, item: Floats) -> Picture:
        return pictures.view(self.photograph(np.array([item]))[0], item)

    def replay(self, trace: Drives, episode: int) -> Sequence[Picture]:
        steps = np.flatnonzero(trace.drive == episode)
        shown = steps[np.linspace(0, len(steps) - 1, min(len(steps), FRAMES)).astype(int)]
        return [pictures.view(trace.images[step], trace.poses[step], trace.steering[step]) for step in shown]
