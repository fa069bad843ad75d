"""Scenarios to try a component in: those that name it, then those that it fits with few changes."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from fourfold.components.compatibility import provides, unmet_need
from fourfold.components.component import Component
from fourfold.components.options import REQUIRED, options_of
from fourfold.model.hypothesis import Hypothesis, Model
from fourfold.model.task import Task
from fourfold.plugins.registry import FRAMEWORK, Offer, Registry
from fourfold.scenario.build import describe
from fourfold.scenario.scenario import Scenario
from fourfold.support.errors import InputError, Key

MOST_REPAIRS = 5  # other parts that may be replaced, so that a component fits
MOST_PLANS = 12  # adapted scenarios that are built
CHOICES = 2  # replacements that are tried for each
Parts = dict[Key, type[Component]]


class Host(NamedTuple):
    """A scenario with a component at `key`. It is `adapted` unless its author put the component there."""

    scenario: Scenario
    key: Key
    adapted: bool
    asked_for: bool = False  # by the user
    typed: str = ""  # what the user answers, if a part asks


class Hosts:
    """The scenarios that plugins ship, and any more that the user names."""

    def __init__(self, registry: Registry, folder: Path, more: Iterable[str | Path] = ()) -> None:
        self.registry, self.folder = registry, folder
        self.named = [Scenario.load(name, plugins=registry) for name in more]
        self.shipped: list[tuple[str, Scenario]] = []
        self.invalid: list[tuple[str, InputError]] = []
        for offer in registry.scenarios:
            try:
                self.shipped.append((offer.plugin, Scenario.load(offer.thing, plugins=registry)))
            except InputError as error:
                self.invalid.append((offer.plugin, error))
        self.shipped.sort(key=lambda pair: (type(pair[1].task).load is not Task.load, pair[1].name))

    def of(self, offer: Offer[type[Component]]) -> Iterator[Host]:
        """The likeliest first: its own plugin's scenarios, and those that need no data."""
        ranked = sorted(self.shipped, key=lambda pair: pair[0] != offer.plugin)
        scenarios = [*self.named, *(scenario for _, scenario in ranked)]
        given = self.registry.manager.hook.fourfold_check_settings(component=offer.thing, folder=self.folder)
        for scenario in self.named if given else scenarios:
            for key in [key for key, part in scenario.components() if type(part) is offer.thing][:1]:
                yield Host(scenario.replace(measures=_only(scenario.measures, key)), key, adapted=False)
        yield from self._adapted(offer, scenarios, dict(given[0]) if given else {})

    def _adapted(
        self, offer: Offer[type[Component]], scenarios: list[Scenario], settings: dict[str, Any]
    ) -> Iterator[Host]:
        typed, changes = settings.pop("typed", ""), settings.pop("set", ())
        if chosen := settings.pop("extends", None):
            scenarios = [Scenario.load(chosen, set=changes, plugins=self.registry)]
        plans = [(scenario, *plan) for scenario in scenarios for plan in self._plans(scenario, offer)]
        plans.sort(key=lambda plan: (plan[0] not in self.named, _cost(plan[2], offer)))
        for scenario, key, swaps in plans[:MOST_PLANS]:
            with suppress(InputError):
                adapted = _swapped(scenario, key, swaps, settings)
                yield Host(adapted, key, adapted=True, asked_for=scenario in self.named, typed=typed)

    def _plans(
        self, scenario: Scenario, offer: Offer[type[Component]]
    ) -> Iterator[tuple[Key, dict[Key, Offer[type[Component]]]]]:
        """The ways to put a component in place of one that does real work: its key, and every swap."""
        parts = {key: type(part) for key, part in scenario.components()}
        keys = [key for key, cls in parts.items() if cls.kind == offer.thing.kind and cls.name != "none"]
        for key in keys[:1]:
            kept = {k: cls for k, cls in parts.items() if k[0] != "measures" or k[:2] == key[:2]}
            for swaps in self._repairs(_with(kept, key, offer.thing), {key: offer}, offer.plugin):
                yield key, swaps

    def _repairs(
        self, parts: Parts, swaps: dict[Key, Offer[type[Component]]], plugin: str
    ) -> Iterator[dict[Key, Offer[type[Component]]]]:
        present = list(parts.values())
        unmet = [(key, need) for key, cls in parts.items() if (need := unmet_need(cls, present))]
        if not unmet:
            yield swaps
        elif len(swaps) <= MOST_REPAIRS:
            key, need = next((pair for pair in unmet if pair[0] in swaps), unmet[0])
            for place, offer in self._mends(parts, key, need, swaps, plugin)[:CHOICES]:
                yield from self._repairs(_with(parts, place, offer.thing), swaps | {place: offer}, plugin)

    def _mends(
        self, parts: Parts, key: Key, need: tuple[type, ...], fixed: Mapping[Key, object], plugin: str
    ) -> list[tuple[Key, Offer[type[Component]]]]:
        """A new part gets what it needs, and an old one makes way. Only the same plugin may bring a task."""
        offers = [
            offer
            for offer in sorted(self.registry.components, key=lambda offer: offer.plugin != plugin)
            if offer.plugin == plugin or (offer.plugin != FRAMEWORK and offer.thing.kind != Task.kind)
            if _has_defaults(offer.thing)
        ]
        if key in fixed:
            places = {cls.kind: place for place, cls in parts.items() if place not in fixed}
            meeting = [o for o in offers if any(issubclass(made, need) for made in provides(o.thing))]
            return [(places[offer.thing.kind], offer) for offer in meeting if offer.thing.kind in places]
        rivals = [offer for offer in offers if offer.thing.kind == parts[key].kind]
        return [(key, offer) for offer in rivals if not unmet_need(offer.thing, list(parts.values()))]


def _cost(swaps: Mapping[Key, Offer[type[Component]]], offer: Offer[type[Component]]) -> tuple[int, int]:
    """Other plugins' parts count first. Then a task would sooner bring its own parts, and the rest few."""
    own = sum(new.plugin == offer.plugin for new in swaps.values())
    brings_its_own = issubclass(offer.thing, Task) and own > 1
    return len(swaps) - own, own - MOST_REPAIRS if brings_its_own else own


def _has_defaults(cls: type[Component]) -> bool:
    return all(option.default is not REQUIRED for option in options_of(cls).values())


def _with(parts: Parts, key: Key, cls: type[Component]) -> Parts:
    """The parts with one replaced. Those inside it go too, but for a hypothesis's features."""
    inside = [] if issubclass(cls, Hypothesis) else [k for k in parts if k[: len(key)] == key and k != key]
    return {k: cls if k == key else old for k, old in parts.items() if k not in inside}


def _only(measures: dict[str, Any], key: Key) -> dict[str, Any]:
    """The measure that holds the component, if one does."""
    return {name: measure for name, measure in measures.items() if key[:2] == ("measures", name)}


def _swapped(
    scenario: Scenario, key: Key, swaps: Mapping[Key, Offer[type[Component]]], settings: Mapping[str, Any]
) -> Scenario:
    changes: dict[str, Any] = {}
    for place, offer in sorted(swaps.items(), key=lambda swap: len(swap[0])):
        change = {"use": f"{offer.plugin}:{offer.name}", **(settings if place == key else {})}
        if issubclass(offer.thing, Model):
            change.setdefault("features", describe(scenario.hypothesis.features, scenario.registry))
        changes[".".join(map(str, place))] = change
    if ("task",) in swaps:  # it may have no items to pass through
        changes["experience"] = {"passes": None, "episodes": 1, "batch": 16}
    changed = Scenario.load(scenario.replace(measures=_only(scenario.measures, key)), set=changes)
    return changed.replace()  # a copy puts the defaults to the test too
