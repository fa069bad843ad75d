"""Russell and Norvig's diagrams of an agent, with the parts that a scenario wired in."""

from typing import Any, NamedTuple

from fourfold.components.component import Component
from fourfold.components.options import options_of
from fourfold.display.pages import render_page
from fourfold.display.plots import shortened
from fourfold.scenario.build import describe
from fourfold.scenario.scenario import Scenario

LINE_LENGTH = 34


class Box(NamedTuple):
    """One part of the diagram."""

    key: str
    title: str
    name: str
    lines: list[str]  # the options that differ from their defaults
    is_absent: bool


def agent_diagram(scenario: Scenario) -> str:
    """The diagram as SVG. Each part's group has the class `part-KEY`, and each arrow's `message-NAME`.

    If nothing learns and the performance element has a `diagram`, the picture shows the inside of that
    element. A `diagram` lists the stages of its reasoning: each is a title, and then that stage's inputs.
    """
    parts = {**scenario.agent.options(), "hypothesis": scenario.hypothesis, "task": scenario.task}
    boxes = {key: _box(key, part) for key, part in parts.items()}
    learns = not boxes["learning_element"].is_absent
    stages = () if learns else scenario.agent.performance_element.diagram
    return render_page("diagram.svg.jinja", boxes=boxes, stages=stages)


def changed_options(part: Component) -> list[str]:
    """The options that differ from their defaults, as short texts."""
    options = options_of(type(part))
    changed = {
        name: value for name, value in part.options().items() if repr(value) != repr(options[name].default)
    }
    return [f"{name}: {_brief(value)}" for name, value in changed.items()]


def _box(key: str, part: Component) -> Box:
    lines = [shortened(line, LINE_LENGTH) for line in changed_options(part)]
    return Box(key, part.kind.capitalize(), part.name, lines[:2], part.name == "none")


def _brief(value: Any) -> str:
    if isinstance(value, Component):
        inner = ", ".join(changed_options(value))
        return f"{value.name} ({inner})" if inner else value.name
    match describe(value):
        case {"start": float(start), "end": float(end)}:
            return f"{start:g} to {end:g}"
        case dict(entries):
            return ", ".join(f"{key} {_brief(entry)}" for key, entry in entries.items())
        case list(entries):
            return "; ".join(map(_brief, entries))
        case float(number):
            return f"{number:g}"
        case str(text) if "\n" in text.strip():
            return f"{len(text.strip().splitlines())} lines"
        case bool(flag):
            return str(flag).lower()
        case other:
            return getattr(value, "name", None) or " ".join(str(other).split())
