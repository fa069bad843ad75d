"""The form for changing a scenario, made from its parts' schemas.

It reads the scenario's YAML, so it works even while the scenario has a fault and cannot be built.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, get_origin

from fourfold.components.compatibility import fitting
from fourfold.components.component import Component
from fourfold.components.options import Option, Options, options_of, summary
from fourfold.model.experience import Schedule
from fourfold.plugins.registry import Registry
from fourfold.scenario.differences import value_text
from fourfold.scenario.read import Node, same_key
from fourfold.scenario.scenario import Scenario
from fourfold.scenario.schema import Schema, options_schema
from fourfold.support.errors import InputError

SECTIONS = ("agent", "hypothesis", "experience", "task", "measures", "seed")


@dataclass
class Field:
    """One control, or a group of them. A change to it is `key=value`, as --set takes it."""

    key: str
    help: str
    value: str | None = None  # None for a group that is no part
    choices: list[str] = field(default_factory=list)
    is_text: bool = False  # its value is taken as typed, not as YAML
    fields: list["Field"] = field(default_factory=list)


def scenario_form(node: Node, registry: Registry) -> list[Field]:
    """The fields for a scenario. A part's choices are those that fit the other parts."""
    form = _Form(registry)
    fields = {one.key: one for one in form.fields(Scenario, node.plain(), "")}
    for part, base, used in form.parts:
        others = [cls for other, _, cls in form.parts if not f"{other.key}.".startswith(f"{part.key}.")]
        installed = [offer.thing for offer in registry.components if issubclass(offer.thing, base)]
        fit = [] if used.kind == "task" else fitting(base.kind, installed, others)
        part.choices = sorted({str(part.value), *part.choices, *fit})
    return [fields[key] for key in SECTIONS]


class _Form:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.parts: list[tuple[Field, type[Component], type[Component]]] = []  # field, base class, class

    def fields(self, cls: type[Options], written: Any, prefix: str) -> Iterator[Field]:
        written = written if isinstance(written, dict) else {}
        schemas = options_schema(cls)["properties"]
        for name, option in options_of(cls).items():
            value = written.get(same_key(name, written))
            yield self._field(option, schemas[name], value, prefix + name)

    def _field(self, option: Option, schema: Schema, value: Any, key: str) -> Field:
        cls, about, default = option.nested, schema["description"], schema.get("default")
        if cls is not None and issubclass(cls, Component) and get_origin(option.hint) is not list:
            if get_origin(option.hint) is not dict:
                return self._part(cls, _over_default(value, default), key, about, option.accepts(type(None)))
            named = value if isinstance(value, dict) else {}
            parts = [self._part(cls, part, f"{key}.{name}", "") for name, part in named.items() if part]
            return Field(key, about, fields=parts)
        value = default if value is None else value
        if cls is not None and cls is not Schedule and get_origin(option.hint) is None:
            return Field(key, about, fields=list(self.fields(cls, value, f"{key}.")))
        choices = [True, False] if schema.get("type") == "boolean" else schema.get("enum", [])
        text = "" if value is None else value if isinstance(value, str) else value_text(value)
        return Field(key, about, text, list(map(value_text, choices)), schema.get("type") == "string")

    def _part(self, base: type[Component], value: Any, key: str, about: str, optional: bool = False) -> Field:
        name = value.get(same_key("use", value)) if isinstance(value, dict) else value
        part = Field(key, about, "" if name is None else str(name), [""] * optional)
        try:
            cls = self.registry.component(base.kind, str(name)) if name else base
        except InputError:  # building the scenario says why
            cls = base
        if cls is not base:
            part.help, part.fields = summary(cls), list(self.fields(cls, value, f"{key}."))
        self.parts.append((part, base, cls))
        return part


def _over_default(value: Any, default: Any) -> Any:
    """A part as written, with its default's options if it names no other part."""
    if isinstance(value, dict) and same_key("use", value) not in value:
        return (default if isinstance(default, dict) else {"use": default}) | value
    return default if value is None else value
