"""What a scenario's parts and features mean, in their authors' own words."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from fourfold.components.component import Component
from fourfold.components.options import summary
from fourfold.components.wiring import walk
from fourfold.display.diagram import changed_options
from fourfold.display.plots import shortened
from fourfold.model.features import Features, NoFeatures
from fourfold.plugins.registry import Registry

MOST_FEATURES = 40  # more than this many are not listed
LONGEST_OPTIONS = 200  # characters


class Definition(NamedTuple):
    """One component. `option` names the option that holds it, if it is inside another, such as "opponent"."""

    option: str
    name: str
    options: str  # those that differ from their defaults
    summary: str
    note: str
    meanings: dict[str, str]  # of its features, by name


def definitions(component: Component) -> Iterator[Definition]:
    """A component that has been set up, and then each one inside it."""
    for key, part in walk(component):
        if isinstance(part, NoFeatures):
            continue
        note, meanings = "", {}
        if isinstance(part, Features) and "context" in vars(part):
            listed = range(part.width if part.width <= MOST_FEATURES else 0)
            note, meanings = part.note, {part.name_of(i): part.meaning_of(i) for i in listed}
        options = shortened(", ".join(changed_options(part)), LONGEST_OPTIONS)
        meanings = {name: meaning for name, meaning in meanings.items() if meaning}
        yield Definition(" ".join(key), part.name, options, summary(type(part)), note, meanings)


def glossary(scenarios: Iterable[Mapping[str, Any]], registry: Registry) -> Iterator[tuple[str, str, str]]:
    """The key, name and summary of each component in some scenarios, which are given by dotted key."""
    installed = {(offer.thing.kind, offer.name): offer.thing for offer in registry.components}
    for key, name in dict.fromkeys((key, str(value)) for one in scenarios for key, value in one.items()):
        owner, _, option = key.rpartition(".")
        kind = "measure" if owner == "measures" else option.replace("_", " ")
        if name != "none" and (cls := installed.get((kind, name))):
            yield key.removeprefix("agent.").removeprefix("measures."), name, summary(cls)
