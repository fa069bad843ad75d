"""The driver: what it sees, and how it steers."""

from collections.abc import Iterable

import numpy as np

from fourfold import (
    Exhibit,
    Features,
    Hypothesis,
    Items,
    PerformanceElement,
    Plot,
    Problems,
    Replay,
    Rows,
    Series,
)
from fourfold_learners import MLP
from fourfold_worlds.steering import pictures, road
from fourfold_worlds.steering.task import Drives, Steering

SHOWN_OFFSETS = (-0.8, 0.0, 0.8)  # where the report's drives start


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
        poses = road.centred(problems.seeds) if problems.starts is None else np.array(problems.starts, float)
        driving, steps = np.arange(len(problems)), list[tuple[Items, ...]]()
        while len(driving) and len(steps) < (problems.steps or self.task.length):
            images = self.task.photograph(poses)
            steering = road.steering_of(hypothesis.predict(hypothesis.features.checked_rows(images)))
            steps.append((driving, poses, images, steering))
            poses = road.move(poses, steering, self.task.bends(poses))
            on_road = road.on_road(poses)
            driving, poses = driving[on_road], poses[on_road]
        drive, poses, images, steering = map(np.concatenate, zip(*steps, strict=True))
        stayed = np.zeros(len(problems), np.bool_)
        stayed[driving] = True
        return Drives(
            episodes=len(problems), steps=len(drive), drive=drive, poses=poses, images=images,
            steering=steering, stayed=stayed,
        )  # fmt: skip

    def exhibits(self, performer: "Driver", hypothesis: Hypothesis) -> Iterable[Exhibit]:
        seeds = np.repeat(performer.seeds(1), len(SHOWN_OFFSETS))
        starts = road.centred(seeds)
        starts[:, road.OFFSET] = SHOWN_OFFSETS
        trace = performer.perform(Problems(seeds=seeds, starts=starts), hypothesis)
        yield _paths(trace)
        yield Replay("What the camera sees", self.task.replay(trace, 0))
        if isinstance(hypothesis, MLP) and isinstance(hypothesis.features, Retina):
            yield pictures.hidden_units(hypothesis.into_hidden[:-1], hypothesis.into_outputs[:-1])


def _paths(trace: Drives) -> Plot:
    """Where on the road each of the report's drives went."""
    paths = {}
    for drive, offset in enumerate(SHOWN_OFFSETS):
        poses = trace.poses[trace.drive == drive]
        paths[f"from {offset:+g} m"] = Series(
            poses[:, road.DISTANCE].tolist(), poses[:, road.OFFSET].tolist()
        )
    edges = {"wheels off, right": road.LEEWAY, "wheels off, left": -road.LEEWAY}
    return Plot("Three drives on a new road", "metres driven", "metres right of centre", paths, levels=edges)
