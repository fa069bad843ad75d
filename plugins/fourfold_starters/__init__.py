"""The templates of `fourfold new`."""

from collections.abc import Iterable
from pathlib import Path

from fourfold import hook


@hook
def fourfold_templates() -> Iterable[Path]:
    return sorted(Path(__file__).with_name("templates").glob("*.py"))
