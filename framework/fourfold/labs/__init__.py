"""Graded labs: `start` and `grade` for students and notebooks; `check`, `Mistake` and `Work` for authors."""

from fourfold.labs.checks import Mistake, Work, check
from fourfold.labs.grades import Grade, Mark
from fourfold.labs.grading import grade
from fourfold.labs.lab import Handout, start

__all__ = ["Grade", "Handout", "Mark", "Mistake", "Work", "check", "grade", "start"]
