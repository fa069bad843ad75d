"""Learning to steer from a camera image, after Pomerleau's ALVINN."""

from fourfold_worlds.steering.driver import Driver, Retina
from fourfold_worlds.steering.measure import StaysOnRoad
from fourfold_worlds.steering.task import Drives, Steering
from fourfold_worlds.steering.teaching import DisplacedStarts, DrivingTeacher

__all__ = ["DisplacedStarts", "Driver", "Drives", "DrivingTeacher", "Retina", "StaysOnRoad", "Steering"]
