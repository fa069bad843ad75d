"""A scenario's `sweep` section: the seeds to run, and the settings that its variations make."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from fourfold.components.options import Options, options_of
from fourfold.scenario.build import Builder, describe
from fourfold.scenario.differences import value_text
from fourfold.scenario.merge import apply_changes, parse_change
from fourfold.scenario.read import Node, parse_yaml, same_key
from fourfold.scenario.scenario import Scenario
from fourfold.support.errors import InputError, raise_all, suggest

MOST_SETTINGS = 10_000
MOST_TRIALS = 1_000_000
MOST_FAULTS = 20  # shown at once


class Sweep(Options):
    """What `fourfold sweep` runs: every combination of the values in `vary`, on each seed."""

    seeds: Annotated[int, Field(ge=1, le=MOST_TRIALS)] = 5
    """How many seeds, counting up from the scenario's."""
    vary: dict[str, Any] = {}  # noqa: RUF012 (each instance gets a copy)
    """Dotted keys, each with a list of values. Or a name of your own, with named sets of changes."""
    choose: bool = True
    """Name the best setting. On data, validation then measures each, and only the best is tested."""
    by: str | None = None
    """The measure to choose by. By default, the first."""
    exhibits: bool = False
    """Add to the report the plots and pictures that each setting's components show for the first seed."""


class Choice(NamedTuple):
    """One value of a varied key."""

    label: str
    changes: dict[str, Node]


class Variant(NamedTuple):
    """One combination of values, and the scenario that it makes."""

    values: dict[str, str]
    scenario: Scenario


def parse_variation(text: str) -> tuple[str, Node]:
    """KEY=A,B,C. A value with commas of its own stands in brackets or quotes."""
    key, equals, values = (part.strip() for part in text.partition("="))
    place = f"--vary {text if len(text) < 100 else key[:100]}"
    if not equals:
        raise InputError("there is no '='", "Write KEY=A,B,C, such as experience.batch=1,8,64", file=place)
    if not any(mark in values for mark in "{[\"'"):
        parts = [part for part in values.split(",") if part.strip()]
        return key, Node([replace(parse_change(f"={part}")[1], file=place) for part in parts], place)
    node = parse_yaml(f"[{values}]", place)
    in_brackets = len(node.value) == 1 and isinstance(node.value[0].value, list)
    return key, node.value[0] if in_brackets else node


def read_sweep(scenario: Scenario) -> tuple[Sweep, list[Variant]]:
    """A loaded scenario's sweep, with every combination built and checked."""
    assert scenario.source is not None
    section = scenario.source.entry("sweep")
    if section is None or section.value is None:
        section = Node({}, scenario.source.file)
    sweep: Sweep = Builder(scenario.registry).build(Sweep, section, ("sweep",))
    vary = section.entry("vary")
    varied = dict(_varied(vary, "")) if vary and sweep.vary else {}
    count = math.prod(map(len, varied.values()))
    if count > MOST_SETTINGS or count * sweep.seeds > MOST_TRIALS:
        limits = f"A sweep has at most {MOST_SETTINGS:,} settings and {MOST_TRIALS:,} trials."
        raise section.error(f"this makes {count:,} settings, on {sweep.seeds:,} seeds each", limits)
    variants = _variants(scenario, scenario.source, varied)
    if sweep.by is not None and any(sweep.by not in variant.scenario.measures for variant in variants):
        remedy = suggest(sweep.by, scenario.measures)
        raise section.error(f"there is no measure '{sweep.by}'", remedy, ("sweep", "by"))
    return sweep, variants


def _varied(node: Node, key: str) -> Iterator[tuple[str, list[Choice]]]:
    """Each varied key with its values. Keys may be nested, as in the rest of a scenario."""
    top = same_key(key.partition(".")[0], options_of(Scenario))
    if top == "seed":
        raise node.error("the seed is not varied like this", "Give --seeds N, or 'seeds' in the sweep.")
    if node.value in ([], {}, None):
        raise node.error(f"'{key}' has no values", "Give a list, such as [1, 8, 64].")
    if not isinstance(node.value, dict):
        values = node.value if isinstance(node.value, list) else [node]
        yield key, [Choice(_label(value), {key: value}) for value in values]
    elif not key or top in options_of(Scenario):
        for name, part in node.value.items():
            yield from _varied(part, f"{key}.{name}".removeprefix("."))
    else:
        for name, part in node.value.items():
            if not isinstance(part.value, dict | None):
                raise part.error(f"'{name}' must be a mapping of changes", "Such as {experience.batch: 8}.")
        yield key, [Choice(name, part.value or {}) for name, part in node.value.items()]


def _label(node: Node) -> str:
    if isinstance(node.value, dict) and "use" in node.value:
        options = ", ".join(f"{name}={_label(part)}" for name, part in node.value.items() if name != "use")
        return _label(node.value["use"]) + (f"({options})" if options else "")
    return value_text(node.text or describe(node.plain()))


def _variants(base: Scenario, source: Node, varied: dict[str, list[Choice]]) -> list[Variant]:
    variants: dict[str, Variant] = {}
    faults: dict[str, InputError] = {}
    for combination in itertools.product(*varied.values()):
        values = {key: choice.label for key, choice in zip(varied, combination, strict=True)}
        changes = [pair for choice in combination for pair in choice.changes.items()]
        changes.sort(key=lambda pair: pair[0].count("."))  # a part, then its options
        node = source
        try:
            for key, value in changes:
                node = apply_changes(node, {key: value})
            scenario = Scenario.from_node(node, base.registry)
            scenario.check_files()
            twin = variants.setdefault(repr(describe(scenario, base.registry)), Variant(values, scenario))
            if twin.scenario is not scenario:
                cause = f"{value_text(twin.values)} and {value_text(values)} are the same setting"
                raise InputError(cause, "Remove one of them.")
        except InputError as error:
            faults |= {str(fault): fault for fault in error.each()}
            if len(faults) >= MOST_FAULTS:
                break
    raise_all(list(faults.values()))
    return list(variants.values())
