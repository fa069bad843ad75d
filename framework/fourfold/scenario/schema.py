"""The JSON Schema of scenario files, for editors. It is made from the components' own fields."""

import json
from typing import Any, get_origin

from fourfold.components.component import Component
from fourfold.components.options import REQUIRED, Option, Options, option_help, options_of, summary
from fourfold.plugins.registry import Registry
from fourfold.scenario.build import describe
from fourfold.scenario.scenario import FORMAT, Scenario
from fourfold.scenario.sweep import Sweep

Schema = dict[str, Any]
NULL: Schema = {"type": "null"}


def scenario_schema(registry: Registry) -> Schema:
    """No key is required, since `extends` may supply any of them."""
    schema = options_schema(Scenario)
    schema["properties"] |= {
        "extends": {
            "type": "string",
            "description": "A scenario's name or path. Only the differences follow.",
        },
        "plugins": {
            "type": "array",
            "items": {"type": "string"},
            "description": "Plugins that must be present.",
        },
        "sweep": options_schema(Sweep),
        "format": {"const": FORMAT},
    }
    kinds = dict.fromkeys(offer.thing.kind for offer in registry.components)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Fourfold scenario",
        **schema,
        "$defs": {_reference(kind): _kind_schema(kind, registry) for kind in kinds},
    }


def options_schema(cls: type[Options]) -> Schema:
    """The schema of one class's options."""
    properties = {}
    for name, option in options_of(cls).items():
        default = {} if option.default is REQUIRED else {"default": describe(option.default)}
        properties[name] = {
            **option_schema(option),
            "description": option_help(cls).get(name, ""),
            **default,
        }
    return {
        "type": "object",
        "description": summary(cls),
        "properties": properties,
        "additionalProperties": False,
    }


def default_text(option: Option) -> str:
    """An option's default, as it would be typed."""
    value = option.default.name if isinstance(option.default, Component) else describe(option.default)
    return value if isinstance(value, str) and value.isprintable() and value else json.dumps(value)


def option_schema(option: Option) -> Schema:
    """The schema of one option."""
    if (cls := option.nested) is None:
        whole = option.adapter.json_schema()
        return _inlined(whole["prefixItems"][0], whole.get("$defs", {}), 8)  # type: ignore[no-any-return]
    part = {"$ref": f"#/$defs/{_reference(cls.kind)}"} if issubclass(cls, Component) else options_schema(cls)
    if get_origin(option.hint) is dict:
        return {"type": "object", "additionalProperties": {"anyOf": [part, NULL]}}
    if get_origin(option.hint) is list:
        return {"type": "array", "items": part}
    return {"anyOf": [{"type": "number"}, part] if option.accepts(float) else [part, NULL]}


def _inlined(schema: Any, definitions: Schema, depth: int) -> Any:
    """A schema with its references written out, since it is about to move into another."""
    if isinstance(schema, list):
        return [_inlined(part, definitions, depth) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return (
            _inlined(definitions[schema["$ref"].rpartition("/")[2]], definitions, depth - 1) if depth else {}
        )
    return {key: _inlined(part, definitions, depth) for key, part in schema.items()}


def _kind_schema(kind: str, registry: Registry) -> Schema:
    names, cases = [], []
    for offer in registry.of_kind(kind):
        spellings = {"enum": [offer.name, f"{offer.plugin}:{offer.name}"]}
        options = options_schema(offer.thing)
        options["properties"]["use"] = spellings
        names += spellings["enum"]
        cases.append({"if": {"properties": {"use": spellings}, "required": ["use"]}, "then": options})
    name = {"enum": list(dict.fromkeys(names))}
    return {"anyOf": [name, {"type": "object", "properties": {"use": name}, "allOf": cases}]}


def _reference(kind: str) -> str:
    return kind.replace(" ", "_")
