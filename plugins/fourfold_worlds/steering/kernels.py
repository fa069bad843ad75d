"""Each road's bends, and the camera's view of them. Both follow from the pose alone."""

import math

import numpy as np
from numba import types

from fourfold import Floats, Ints, Items
from fourfold.kernels import OUT_FLOATS, helper, kernel, reseed, uniform
from fourfold_worlds.steering.road import DISTANCE, HALF_ROAD, HEADING, IMAGE, OFFSET, ROAD

POSES = types.Array(types.float64, 2, "C", readonly=True)
WAVES = 3  # a road's curvature is the mean of this many sine waves,
SHORTEST, LONGEST = 40.0, 160.0  # whose lengths lie between these
NEAREST, FARTHEST = 3.0, 20.0  # how far ahead the image's bottom and top rows look
VIEW = 1.0  # the tangent of half the camera's angle
ASPHALT, VERGE = (50, 90), (140, 190)  # the range of each one's brightness, from road to road


@helper
def between(stream: Ints, low: float, high: float) -> float:
    return low + (high - low) * uniform(stream)


@helper
def bend_at(road: float, distance: float, sharpest: float, stream: Ints) -> float:
    """A road's curvature at some distance along it."""
    reseed(stream, int(road))
    total = 0.0
    for _ in range(WAVES):
        total += math.sin(2 * math.pi * (distance / between(stream, SHORTEST, LONGEST) + uniform(stream)))
    return sharpest * total / WAVES


@kernel(OUT_FLOATS(POSES, types.float64))
def bends(poses: Floats, sharpest: float) -> Floats:
    """The road's curvature under each car."""
    stream = np.zeros(1, np.int64)
    return np.array([bend_at(pose[ROAD], pose[DISTANCE], sharpest, stream) for pose in poses])


@kernel(types.uint8[:, :, ::1](POSES, types.float64, types.float64))
def photograph(poses: Floats, sharpest: float, noise: float) -> Items:
    """What each car's camera sees: a dark road between light verges, in perspective."""
    (height, width), stream = IMAGE, np.zeros(1, np.int64)
    images, grain = np.empty((len(poses), height, width), np.uint8), np.zeros(1, np.int64)
    for car, pose in enumerate(poses):
        reseed(stream, ~int(pose[ROAD]))
        reseed(grain, int(pose[ROAD]) + int(pose[DISTANCE] * 2**20))
        asphalt, verge = between(stream, *ASPHALT), between(stream, *VERGE)
        ahead, centre, slope = 0.0, -pose[OFFSET], -pose[HEADING]  # the centre line, as the car sees it
        for row in range(height - 1, -1, -1):
            stretch = 1 / (1 / FARTHEST + (1 / NEAREST - 1 / FARTHEST) * row / (height - 1)) - ahead
            turn = stretch * bend_at(pose[ROAD], pose[DISTANCE] + ahead + stretch / 2, sharpest, stream)
            ahead, centre, slope = ahead + stretch, centre + (slope + turn / 2) * stretch, slope + turn
            pixel = 2 * VIEW * ahead / width  # in metres
            for column in range(width):
                beyond_edge = abs((column + 0.5 - width / 2) * pixel - centre) - HALF_ROAD
                light = asphalt + (verge - asphalt) * min(max(0.5 + beyond_edge / pixel, 0.0), 1.0)
                images[car, row, column] = min(max(light + 255 * between(grain, -noise, noise), 0.0), 255.0)
    return images
