"""Nodes into components, and back. Every fault is found in one pass, each with its place."""

import inspect
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, get_origin

import numpy as np
from pydantic_core import to_jsonable_python

from fourfold.components.component import Component
from fourfold.components.options import REQUIRED, Option, Options, options_of, unknown_key
from fourfold.plugins.registry import Registry
from fourfold.scenario.read import Node, same_key
from fourfold.support.errors import InputError, Key, raise_all, suggest

FAILED: Any = object()  # stands for a value whose fault has been noted
GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,'\s][0-9]{3})+")
DECIMAL_COMMA = re.compile(r"[-+]?[0-9]+,[0-9,.]+")


class Builder:
    """Makes the objects that a scenario's nodes describe."""

    def __init__(self, registry: Registry, prefer: Collection[str] = (), is_stored: bool = False) -> None:
        self.registry, self.prefer, self.is_stored = registry, prefer, is_stored
        self.faults: list[InputError] = []

    def build(self, cls: type[Options], node: Node, key: Key = ()) -> Any:
        """An instance of `cls`, or an error with every fault."""
        built = self._record(cls, node, key)
        raise_all(sorted(self.faults, key=lambda fault: (str(fault.file), fault.line or 0)))
        return built

    def _record(self, cls: type[Options], node: Node, key: Key, default: Any = None) -> Any:
        try:
            entries, given = node.value, {}
            if issubclass(cls, Component):
                entries = dict(entries) if isinstance(entries, dict) else {"use": node}
                cls = self._component(cls, entries.pop(same_key("use", entries), None), default)
                given = default.options() if type(default) is cls else {}
                given |= cls.earlier_defaults() if self.is_stored else {}
            elif not isinstance(entries, dict):
                raise InputError("this must be a mapping", f"Its keys are: {', '.join(options_of(cls))}.")
            found = self._options(cls, entries, node, key)
            return FAILED if found is FAILED else cls(**given | found)
        except InputError as error:
            self._note(error, node, key)
            return FAILED

    def _component(self, base: type[Component], use: Node | None, default: Any) -> type[Component]:
        if use is None and isinstance(default, base) and default.name != "none":
            return type(default)
        if use is not None and isinstance(use.value, type):  # set from Python
            return use.value
        if use is None or not isinstance(use.value, str):
            names = {offer.name for offer in self.registry.of_kind(base.kind)}
            raise InputError(
                f"this needs the name of a {base.kind}, alone or after 'use:'", suggest("", names)
            )
        try:
            cls = self.registry.component(base.kind, use.value, self.prefer, use.file)
        except InputError as error:
            raise use.error(error.cause, error.remedy) from None
        if not issubclass(cls, base):
            names = {offer.name for offer in self.registry.components if issubclass(offer.thing, base)}
            raise use.error(f"the {base.kind} '{cls.name}' does not fit here", suggest("", names))
        if inspect.isabstract(cls):
            missing = ", ".join(sorted(cls.__abstractmethods__))
            raise use.error(
                f"the {base.kind} '{cls.name}' is unfinished", f"Its class must define: {missing}."
            )
        return cls

    def _options(self, cls: type[Options], entries: dict[str, Node], node: Node, key: Key) -> Any:
        options, faults = options_of(cls), len(self.faults)
        found: dict[str, Any] = {}
        for written, part in entries.items():
            name = same_key(written, options)
            if name not in options:
                remedy = unknown_key(cls, written, ["use"] if issubclass(cls, Component) else []).remedy
                self.faults.append(part.error("unknown key", remedy, (*key, written)))
            elif name in found:
                self.faults.append(part.error("this key is repeated", "Remove one of them.", (*key, written)))
            elif part.value is not None:
                found[name] = self._value(options[name], part, (*key, name))
            elif options[name].accepts(type(None)):
                found[name] = None
        for name, option in options.items():
            try:
                if name not in found and option.default is REQUIRED:
                    raise InputError("this key is missing", f"Add '{name}'.{self._choices(option)}", key=name)
                if found.get(name, FAILED) is not FAILED:
                    option.check(found[name])
            except InputError as error:
                self._note(error, node, key)
        return found if len(self.faults) == faults else FAILED

    def _value(self, option: Option, node: Node, key: Key) -> Any:
        if isinstance(node.value, Options):  # set from Python
            return node.value
        if remedy := _misspelt_number(option, node.text or ""):
            self.faults.append(node.error(f"'{node.text}' is not allowed", remedy, key))
            return FAILED
        if (cls := option.nested) is None:
            if option.accepts(Path):
                return _paths(node)
            is_text = option.hint in (str, str | None) and node.text is not None
            return node.text if is_text else node.plain()
        container = get_origin(option.hint)
        if container is dict and isinstance(node.value, dict):
            parts = {name: self._part(cls, part, (*key, name)) for name, part in node.value.items()}
            return FAILED if FAILED in parts.values() else {n: p for n, p in parts.items() if p is not None}
        if container is list and isinstance(node.value, list):
            listed = [self._part(cls, part, (*key, i)) for i, part in enumerate(node.value)]
            return FAILED if FAILED in listed else listed
        if container in (dict, list) or (option.accepts(float) and not isinstance(node.value, dict)):
            return node.plain()
        return self._record(cls, node, key, option.default)

    def _part(self, cls: type[Options], node: Node, key: Key) -> Any:
        return (
            node.value
            if node.value is None or isinstance(node.value, Options)
            else self._record(cls, node, key)
        )

    def _choices(self, option: Option) -> str:
        if option.nested is None or not issubclass(option.nested, Component):
            return ""
        return " " + suggest("", {offer.name for offer in self.registry.of_kind(option.nested.kind)})

    def _note(self, error: InputError, node: Node, key: Key) -> None:
        for fault in node.locate(error).each():
            fault.key = (*key, *fault.key)
            self.faults.append(fault)


def _misspelt_number(option: Option, text: str) -> str:
    """The remedy for a number with a decimal comma or a mark between its thousands."""
    if option.accepts(str) or not (option.accepts(int) or option.accepts(float)):
        return ""
    if not option.accepts(float) and GROUPED.fullmatch(text):  # 10.000 must not pass for 10
        return f"Write the number with no mark between its thousands: {re.sub('[^0-9]', '', text)}"
    if DECIMAL_COMMA.fullmatch(text):
        return "Write the number with a decimal point and no commas, as in 0.001 or 2500."
    return ""


def _paths(node: Node) -> Any:
    """Paths made absolute, from the file that they were written in."""
    if isinstance(node.value, list):
        return [_paths(part) for part in node.value]
    text = node.value if isinstance(node.value, Path) else node.text and node.text.replace("\\", "/")
    return (node.folder / Path(text).expanduser()).resolve() if text else node.plain()


def describe(value: Any, registry: Registry | None = None) -> Any:
    """Options as the plain data that would build them. With a registry, clashing names are qualified."""
    if isinstance(value, Options):
        options = {name: describe(part, registry) for name, part in value.options().items()}
        if not isinstance(value, Component):
            return options
        name = value.name
        if registry is not None:
            plugin = registry.offer_of(type(value)).plugin
            clash = sum(offer.name == name for offer in registry.of_kind(value.kind)) > 1
            name = f"{plugin}:{name}" if clash else name
        return {"use": name, **options} if options else name
    if isinstance(value, dict):
        return {key: describe(part, registry) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [describe(part, registry) for part in value]
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    return value.resolve().as_posix() if isinstance(value, Path) else to_jsonable_python(value)
