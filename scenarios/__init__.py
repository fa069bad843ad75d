"""The scenarios that ship with Fourfold, in a folder for each family. Each runs by its bare name."""

from pathlib import Path

from fourfold import hook

FAMILIES = ("games", "worlds", "data", "language", "deep", "studies")  # in the order in which they are listed
FIRST = "checkers-lms"  # `fourfold serve` opens on the first


@hook
def fourfold_scenarios() -> list[Path]:
    files = [file for family in FAMILIES for file in sorted(Path(__file__).with_name(family).glob("*.yaml"))]
    return sorted(files, key=lambda file: file.stem != FIRST)
