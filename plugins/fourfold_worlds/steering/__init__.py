"""Learning to steer from a camera image, after Pomerleau's ALVINN."""

from fourfold_worlds.steering.driver import Driver, Retina
from fourfold_worlds.steering.lessons import DisplacedStarts, DrivingTeacher
from fourfold_worlds.steering.measure import StaysOnRoad
from fourfold_worlds.steering.task import Drives, Steering

__all__ = ["DisplacedStarts", "Driver", "Drives", "DrivingTeacher", "Retina", "StaysOnRoad", "Steering"]
