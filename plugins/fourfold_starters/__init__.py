"""The templates of `fourfold new`, and the checks of `fourfold check` that are about one kind of task."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import fourfold
from fourfold import Component, hook


@hook
def fourfold_templates() -> Iterable[Path]:
    return sorted(Path(__file__).with_name("templates").glob("*.py"))


@hook
def fourfold_checks() -> Iterable[Callable[[Any], None]]:
    from fourfold_starters import game_checks, world_checks

    return (*game_checks.CHECKS, *world_checks.CHECKS)


@hook
def fourfold_check_settings(component: type[Component], folder: Path) -> dict[str, Any] | None:
    match component.kind, component.name:
        case "opponent", "saved":
            fourfold.run("checkers-lms", set={"experience.episodes": 64}, out=folder / "opponent")
            return {"extends": "checkers-lms", "run": folder / "opponent"}
        case "opponent", "mcts":
            short = ["measures.vs_random.games=2"]
            return {"extends": "connect-four-openspiel", "set": short, "simulations": 10}
        case "critic", "human":
            return {"extends": "classify-text", "typed": "sport"}
    return None
