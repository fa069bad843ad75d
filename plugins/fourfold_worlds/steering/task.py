"""T and P: keep a car on the road, seeing only a small camera image."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from fourfold import (
    Bools,
    Exhibit,
    Features,
    Floats,
    Hypothesis,
    Ints,
    Items,
    Measure,
    PerformanceElement,
    Picture,
    Plot,
    Probability,
    Problems,
    Replay,
    Rows,
    Score,
    Series,
    Task,
    Trace,
    derived,
)
from fourfold_learners import MLP
from fourfold_worlds.steering import pictures, road

FRAMES = 30  # the most that a replay shows
AT_ONCE = 50  # how many drives a measure asks for together, since their images are all kept
SHOWN_OFFSETS = (-0.8, 0.0, 0.8)  # where the report's drives start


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

    def draw(self, item: Floats) -> Picture:
        return pictures.view(self.photograph(np.array([item]))[0], item)

    def replay(self, trace: Drives, episode: int) -> Sequence[Picture]:
        steps = np.flatnonzero(trace.drive == episode)
        shown = steps[np.linspace(0, len(steps) - 1, min(len(steps), FRAMES)).astype(int)]
        return [pictures.view(trace.images[step], trace.poses[step], trace.steering[step]) for step in shown]


class Retina(Features):
    """A camera image's 960 pixels, less their mean, so that the light of the day matters little."""

    def setup(self, task: Steering) -> None:
        self.names = [f"pixel {row},{column}" for row, column in np.ndindex(road.IMAGE)]

    def rows(self, items: Items) -> Rows:
        pixels = np.reshape(items, (-1, self.width)) / 255
        pixels -= pixels.mean(axis=1, keepdims=True)
        columns = np.tile(np.arange(self.width, dtype=np.int32), len(pixels))
        return Rows(np.arange(len(pixels) + 1) * self.width, columns, pixels.reshape(-1), self.width)


class Driver(PerformanceElement):
    """Looks at the camera's image, and steers where the hypothesis's outputs are highest."""

    def setup(self, task: Steering) -> None:
        self.task = task

    def perform(self, problems: Problems, hypothesis: Hypothesis) -> Drives:
        poses = road.centred(problems.seeds) if problems.starts is None else np.array(problems.starts)
        driving, steps = np.arange(len(problems)), list[tuple[Items, ...]]()
        while len(driving) and len(steps) < (problems.steps or self.task.length):
            images = self.task.photograph(poses)
            steering = road.steering_of(hypothesis.predict(hypothesis.features.rows(images)))
            steps.append((driving, poses, images, steering))
            poses = road.move(poses, steering, self.task.bends(poses))
            driving, poses = driving[road.on_road(poses)], poses[road.on_road(poses)]
        drive, poses, images, steering = map(np.concatenate, zip(*steps, strict=True))
        stayed = np.isin(np.arange(len(problems)), driving)
        return Drives(
            episodes=len(problems), steps=len(drive), drive=drive, poses=poses, images=images,
            steering=steering, stayed=stayed,
        )  # fmt: skip

    def exhibits(self, performer: "Driver", hypothesis: Hypothesis) -> Iterable[Exhibit]:
        seeds = np.repeat(performer.seeds(1), len(SHOWN_OFFSETS))
        starts = road.centred(seeds)
        starts[:, road.OFFSET] = SHOWN_OFFSETS
        trace = performer.perform(Problems(seeds=seeds, starts=starts), hypothesis)
        paths = {
            f"from {offset:+g} m": Series(
                *trace.poses[trace.drive == drive].T[[road.DISTANCE, road.OFFSET]].tolist()
            )
            for drive, offset in enumerate(SHOWN_OFFSETS)
        }
        edge = road.HALF_ROAD - road.HALF_CAR
        levels = {"wheels off, right": edge, "wheels off, left": -edge}
        yield Plot(
            "Three drives on a new road", "metres driven", "metres right of centre", paths, levels=levels
        )
        yield Replay("What the camera sees", self.task.replay(trace, 0))
        if isinstance(hypothesis, MLP) and isinstance(hypothesis.features, Retina):
            yield pictures.hidden_units(hypothesis.into_hidden[:-1], hypothesis.into_outputs[:-1])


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
        return Score.of_fraction(
            stayed / self.drives, self.drives, mean_metres=steps * road.STEP / self.drives
        )
