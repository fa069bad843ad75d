"""Learning to steer from a camera image, after Pomerleau's ALVINN."""

from fourfold_worlds.steering.lessons import DisplacedStarts, DrivingTeacher
from fourfold_worlds.steering.task import Driver, Drives, Retina, StaysOnRoad, Steering

__all__ = ["DisplacedStarts", "Driver", "Drives", "DrivingTeacher", "Retina", "StaysOnRoad", "Steering"]
