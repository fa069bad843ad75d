"""A scenario: T, P, E, a hypothesis and an agent, written in YAML or in Python."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from pydantic import Field

from fourfold.components.compatibility import Misfit, misfits
from fourfold.components.component import Component
from fourfold.components.options import Options, derived, options_of
from fourfold.components.wiring import walk
from fourfold.model.agent import Agent
from fourfold.model.defaults import NoHypothesis
from fourfold.model.experience import Experience
from fourfold.model.hypothesis import Hypothesis
from fourfold.model.measure import Measure
from fourfold.model.task import Task
from fourfold.plugins.registry import FRAMEWORK, Plugins, Registry
from fourfold.scenario.build import Builder, describe
from fourfold.scenario.merge import Changes, apply_changes, find_scenario, read_extended
from fourfold.scenario.read import Node, parse_yaml, plain_value, same_key
from fourfold.support.errors import InputError, Key, raise_all
from fourfold.support.files import is_attached

FORMAT = 1  # of scenarios and of everything in a run folder
MEASURE_NAME = re.compile(r"[^\W\d][\w-]{0,63}")
TAKEN_NAMES = re.compile("episodes|steps|training_score|training_error|format|.*_low|.*_high")


class Scenario(Options):
    """Everything that decides what a run learns."""

    name: str = "scenario"
    """What results call it. A file's name is its default."""
    description: str = ""
    """What it shows, in a sentence or two."""
    seed: Annotated[int, Field(ge=0)] = 0
    """Every random stream follows from this."""
    task: Task
    """T: what the agent is to do."""
    measures: dict[str, Measure] = {}  # noqa: RUF012 (each instance gets a copy)
    """P: how well it does, under names of your choice."""
    experience: Experience
    """E: how much it practises."""
    hypothesis: Hypothesis = NoHypothesis()
    """What it learns: a model and its features."""
    agent: Agent
    """Its four parts."""
    start_from: Path | None = None
    """A finished run, whose hypothesis this one starts with. The clock and the four parts start afresh."""

    source: Node | None = derived(None)  # as it was written, for placing errors
    known_plugins: Registry | None = derived(None)

    @classmethod
    def load(
        cls, scenario: "ScenarioLike", *, seed: int | None = None, set: Changes = (), plugins: Plugins = ()
    ) -> "Scenario":
        """A scenario file, a shipped scenario or a `Scenario`, with the changes in `set`, checked."""
        if set or not isinstance(scenario, Scenario):
            node, registry = cls.read(scenario, plugins)
            scenario = cls.from_node(apply_changes(node, set), registry)
        return scenario if seed is None else scenario.replace(seed=seed)

    @staticmethod
    def read(scenario: "ScenarioLike", plugins: Plugins = ()) -> tuple[Node, Registry]:
        """A scenario as it is written, merged with what it extends, and the plugins to build it with."""
        if isinstance(scenario, Scenario):
            node = parse_yaml(scenario.to_yaml(), "the scenario")
            if sweep := scenario.source and scenario.source.entry("sweep"):
                node.value["sweep"] = sweep
            for plugin in () if isinstance(plugins, Registry) else plugins:
                scenario.registry.add(plugin)
            return node, scenario.registry
        registry = Registry.of(plugins)
        path = find_scenario(scenario, registry)
        node = read_extended(path, registry)
        if node.entry("name") is None:
            node = replace(node, value={"name": Node(path.stem, path), **node.value})
        return node, registry

    @classmethod
    def from_yaml(
        cls, text: str, *, set: Changes = (), plugins: Plugins = (), file: Path | None = None
    ) -> Self:
        """The reverse of `to_yaml`. Relative paths start from the folder of `file`."""
        return cls.from_node(
            apply_changes(parse_yaml(text, file or "the scenario"), set), Registry.of(plugins)
        )

    @classmethod
    def from_node(cls, node: Node, registry: Registry) -> Self:
        """Build and check a scenario that has been read and merged."""
        if not isinstance(node.value, dict):
            raise node.error("this is not a mapping of keys to values", "A scenario has keys such as 'task'.")
        entries = dict(node.value)
        if (version := entries.pop("format", None)) and version.value != FORMAT:
            raise other_format(version.plain(), file=version.file, line=version.line, key="format")
        entries.pop(same_key("sweep", entries), None)  # it is about many runs: see sweep.py
        needed = _needed_plugins(entries.pop("plugins", None), registry)
        is_stored = version is not None and entries.keys() >= options_of(cls).keys()  # as `to_yaml` writes it
        try:
            scenario: Self = Builder(registry, needed, is_stored).build(cls, replace(node, value=entries))
        except InputError as error:
            for fault in error.each():
                if isinstance(fault, Misfit):
                    fault.advise([offer.thing for offer in registry.components])
            raise
        scenario.source, scenario.known_plugins = node, registry
        return scenario

    def replace(self, **changes: Any) -> Self:
        copy = super().replace(**changes)
        copy.source, copy.known_plugins = self.source, self.known_plugins
        return copy

    def validate(self) -> None:
        faults: list[InputError] = list(misfits(self.components()))
        for name in self.measures:
            if not MEASURE_NAME.fullmatch(name) or TAKEN_NAMES.fullmatch(name):
                remedy = "Use letters, digits, _ and -, a letter first, and no name of a column of curve.csv."
                faults.append(InputError("a measure cannot have this name", remedy, key=("measures", name)))
        if type(self.task).load is Task.load:  # it has no data, so it has no passes
            try:
                self.experience.in_episodes(self.task.size)
            except InputError as fault:
                fault.key = ("experience", *fault.key)
                faults.append(fault)
        raise_all(faults)

    def paths(self) -> dict[str, list[Path]]:
        """The files and folders that options name, by dotted key."""
        holders: list[tuple[Key, Options]] = [*self.components(), ((), self)]
        found: dict[str, list[Path]] = {}
        for key, holder in holders:
            for name, value in holder.options().items():
                values = value if isinstance(value, list) else [value]
                if paths := [path for path in values if isinstance(path, Path)]:
                    found[".".join(map(str, (*key, name)))] = paths
        return found

    def check_files(self, but: Collection[Path] = ()) -> None:
        """Insist that every file or folder that an option names is there."""
        faults = [
            InputError(f"there is no file or folder {path}", "Check the path.", key=tuple(key.split(".")))
            for key, paths in self.paths().items()
            for path in paths
            if not path.exists() and path not in but
        ]
        with self.placing_errors():
            raise_all(faults)

    @contextmanager
    def placing_errors(self) -> Iterator[None]:
        """Give errors that name a key the file and line where that key was written."""
        try:
            yield
        except InputError as error:
            if self.source is not None and error.each()[0].key:
                self.source.locate(error)
            raise

    def components(self) -> list[tuple[Key, Component]]:
        """Every component, with its key."""
        tops: dict[tuple[str, ...], Component] = {("task",): self.task, ("hypothesis",): self.hypothesis}
        tops |= {("agent", role): part for role, part in self.agent.options().items()}
        tops |= {("measures", name): measure for name, measure in self.measures.items()}
        return [pair for key, top in tops.items() for pair in walk(top, key)]

    @property
    def registry(self) -> Registry:
        """The plugins that this scenario was read with, or else the installed ones."""
        self.known_plugins = self.known_plugins or Registry()
        return self.known_plugins

    def plugins(self) -> list[str]:
        """The names of the plugins that its components come from."""
        return sorted(
            {self.registry.offer_of(type(part)).plugin for _, part in self.components()} - {FRAMEWORK}
        )

    def to_yaml(self, *, in_run_folder: bool = False) -> str:
        """The resolved scenario: every option is stated, so running it again gives the same weights.

        A run folder holds the task's attached files, so there they go by their bare names.
        """
        data = {"format": FORMAT, "plugins": self.plugins(), **describe(self, self.registry)}
        for name, value in self.task.options().items():
            if in_run_folder and isinstance(value, Path) and is_attached(value):
                data["task"][name] = value.name
        return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)


ScenarioLike = Scenario | str | Path  # an object, a file, or a shipped scenario's name


def other_format(version: object, **place: Any) -> InputError:
    """The refusal of a file that another release wrote."""
    cause = f"this is format {version}, and this Fourfold reads format {FORMAT}"
    return InputError(cause, "Upgrade Fourfold.", **place)


def _needed_plugins(node: Node | None, registry: Registry) -> list[str]:
    if node is None:
        return []
    parts = node.value if isinstance(node.value, list) else [node]
    for part in parts:
        try:
            registry.require(str(part.text))
        except InputError as error:
            raise part.error(error.cause, error.remedy, ("plugins",)) from None
    return [str(part.text) for part in parts]


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = "|" if "\n" in text else None if plain_value(text) == text else "'"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)
