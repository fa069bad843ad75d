"""Graded labs: `start` and `grade` for students and notebooks; `check`, `Mistake` and `Work` for authors."""

from fourfold.labs.checks import Mistake, Work, check
from fourfold.labs.grader import grade
from fourfold.labs.lab import Handout, start
from fourfold.labs.results import Grade, Mark

__all__ = ["Grade", "Handout", "Mark", "Mistake", "Work", "check", "grade", "start"]
