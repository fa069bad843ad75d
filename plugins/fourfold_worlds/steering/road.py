"""The car on the road: where it can be, how it moves, and how the teacher steers it.

A pose is a row of four numbers. Lengths are in metres, angles in radians, and right is positive.
Steering is the curvature of the car's path: one over the radius of its turn.
"""

import numpy as np

from fourfold import Bools, Floats, Ints

ROAD, DISTANCE, OFFSET, HEADING = range(4)  # the last two are from the road's centre line
IMAGE = (30, 32)  # the camera's rows and columns
STEP = 1.0  # how far the car goes between two images
HALF_ROAD, HALF_CAR = 2.0, 0.8
LEEWAY = HALF_ROAD - HALF_CAR  # how far from the centre line the wheels stay on the road
FULL_LOCK = 1 / 8  # the hardest steering
DIRECTIONS = np.linspace(-FULL_LOCK, FULL_LOCK, 30)  # what each of the network's outputs stands for
HILL = 2  # the spread of a hill of outputs, in outputs
SETTLING = 5.0  # the teacher corrects most of an error within a few times this distance


def centred(seeds: Ints) -> Floats:
    """A pose at the start of each seed's road, on its centre line."""
    poses = np.zeros((len(seeds), 4))
    poses[:, ROAD] = seeds % 2**52  # which a float holds exactly
    return poses


def move(poses: Floats, steering: Floats, bends: Floats) -> Floats:
    """The poses a step later. `bends` is the road's own curvature under each car."""
    moved = poses.copy()
    moved[:, HEADING] += (steering - bends) * STEP
    moved[:, OFFSET] += np.sin(moved[:, HEADING]) * STEP
    moved[:, DISTANCE] += np.cos(moved[:, HEADING]) * STEP
    return moved


def on_road(poses: Floats) -> Bools:
    """Whether all of each car's wheels are on the road."""
    return np.asarray(np.abs(poses[:, OFFSET]) <= LEEWAY)


def teacher(poses: Floats, bends: Floats) -> Floats:
    """Follow the bend, and return to the centre line without overshooting. From the line, it never strays."""
    correction = poses[:, OFFSET] / SETTLING**2 + 2 * poses[:, HEADING] / SETTLING
    return np.asarray(np.clip(bends - correction, -FULL_LOCK, FULL_LOCK))


# --8<-- [start:hills]
def hills(steering: Floats) -> Floats:
    """The outputs that stand for each steering: a Gaussian hill around its direction."""
    away = (DIRECTIONS - steering[:, None]) / (DIRECTIONS[1] - DIRECTIONS[0])
    return np.asarray(np.exp(-((away / HILL) ** 2) / 2))


def steering_of(outputs: Floats) -> Floats:
    """The steering that each row of outputs stands for: the centre of mass of the hill around the highest."""
    near = np.abs(np.arange(len(DIRECTIONS)) - outputs.argmax(axis=1)[:, None]) <= 2 * HILL
    mass = near * np.maximum(outputs, 0)
    total = mass.sum(axis=1)
    return np.asarray((mass * DIRECTIONS).sum(axis=1) / np.where(total > 0, total, 1))
    # --8<-- [end:hills]
