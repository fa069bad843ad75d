"""Partial credit for how well an agent does."""

from typing import Any

from fourfold.labs import Mistake, Work


def require(work: Work, *checks: Any) -> None:
    """Give no credit for a score unless these checks pass, since wrong code can score well by luck."""
    for earlier in checks:
        try:
            earlier.function(work)
        except (Mistake, AssertionError) as mistake:
            raise Mistake(f"This counts only once an earlier check passes. {mistake}") from None


def reach(value: float, *, floor: float, goal: float, what: str, advice: str) -> str:
    """Full marks at `goal`, none at `floor` or below, and a straight line between them."""
    if not value >= goal:
        credit = (value - floor) / (goal - floor) if value > floor else 0.0
        raise Mistake(f"{what} {value:.3g}, and full marks need {goal:g}. {advice}", min(credit, 0.9))
    return f"{what} {value:.3g}; the goal was {goal:g}."
