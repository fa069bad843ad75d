"""The labs that ship with Fourfold. Each is a folder: handout.md, starter.py, scenario.yaml and checks.py."""

from pathlib import Path

from fourfold import hook
from fourfold_labs.spam.messages import PracticeSpam

__all__ = ["PracticeSpam"]

LABS = ("vacuum", "lms", "critic", "features", "explorer", "spam")  # in the order of the course


@hook
def fourfold_labs() -> list[Path]:
    return [Path(__file__).parent / name for name in LABS]
