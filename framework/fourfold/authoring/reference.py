"""The reference pages, made from the code: `python -m fourfold.authoring.reference docs/reference`."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, get_args

from fourfold.checks.conformance import CHECKS
from fourfold.checks.runner import added_checks, check_name
from fourfold.components.compatibility import needs
from fourfold.components.component import Component
from fourfold.components.options import REQUIRED, option_help, options_of
from fourfold.plugins.hooks import Hooks
from fourfold.plugins.registry import FRAMEWORK, Offer, Registry
from fourfold.scenario.schema import default_text, options_schema
from fourfold.support.files import write_text

NOTICE = "<!-- Made from the code by: python -m fourfold.authoring.reference docs/reference -->"
BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
BOUNDLESS = 10**9  # a limit as high as this is not worth a reader's time


def pages(registry: Registry) -> dict[str, str]:
    """Each page's text, by its file name. Only Fourfold's own plugins are described."""
    own = [FRAMEWORK, *(plugin for plugin, package in registry.packages.items() if package == FRAMEWORK)]
    offers = [offer for offer in registry.components if offer.plugin in own]
    parts = {
        "components": _components(offers),
        "hooks": _hooks(),
        "checks": _checks(registry),
    }
    return {f"{name}.md": "\n\n".join([NOTICE, *blocks]) + "\n" for name, blocks in parts.items()}


def _components(offers: list[Offer[type[Component]]]) -> Iterator[str]:
    yield "# Components"
    yield "A scenario names a component alone, or after `use:` with its options."
    for kind in sorted({offer.thing.kind for offer in offers}):
        yield f"## {kind.capitalize()}"
        for offer in sorted((offer for offer in offers if offer.thing.kind == kind), key=lambda o: o.name):
            cls = offer.thing
            wanted = [" or ".join(f"`{one.__name__}`" for one in need) for need in needs(cls)]
            yield from (f"### `{offer.name}`", _doc(cls))
            yield f"Plugin: `{offer.plugin}`." + (f" Needs: {', '.join(wanted)}." if wanted else "")
            if options := options_of(cls):
                schemas = options_schema(cls)["properties"]
                rows = [
                    (
                        f"`{name}`",
                        _type(schemas[name]),
                        "required" if option.default is REQUIRED else f"`{default_text(option)}`",
                        _escaped(option_help(cls).get(name, "")),
                    )
                    for name, option in options.items()
                ]
                yield _table(("Option", "Type", "Default", "Meaning"), rows)


def _type(schema: dict[str, Any]) -> str:
    if "anyOf" in schema:
        return " or ".join(
            dict.fromkeys(_type(part) for part in schema["anyOf"] if part.get("type") != "null")
        )
    if "$ref" in schema:
        return re.sub("[-_]", " ", str(schema["$ref"]).rpartition("/")[2])
    if choices := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        return ", ".join(f"`{choice}`" for choice in choices)
    if "start" in schema.get("properties", ()):
        return "schedule"
    limits = [
        f"{sign} {schema[key]:g}" for key, sign in BOUNDS.items() if schema.get(key, BOUNDLESS) < BOUNDLESS
    ]
    name = schema.get("format") or schema.get("type", "any")
    return _escaped(f"{ {'array': 'list', 'object': 'mapping'}.get(name, name) } {', '.join(limits)}".strip())


def _hooks() -> Iterator[str]:
    yield "# Hooks"
    yield "A hook is a function in a plugin's module, marked `@fourfold.hook`. Most plugins need none."
    for name, hook in vars(Hooks).items():
        if name.startswith("fourfold_"):
            yield from (f"## `{name}`", f"`{name}{_parameters(hook)}`", _doc(hook))


def _checks(registry: Registry) -> Iterator[str]:
    yield "# Conformance checks"
    yield "`fourfold check` makes these checks: see [Plugins](../plugins.md#checking-a-plugin)."
    checks: list[tuple[type[Component], Callable[..., None]]]
    checks = [*((Component, check) for check in CHECKS), *added_checks(registry)]
    rows = [
        (
            f"`{check_name(check)}`",
            " or ".join(f"`{cls.__name__}`" for cls in get_args(kinds) or [kinds]),
            _doc(check),
        )
        for kinds, check in checks
    ]
    yield _table(("Check", "For each", "Rule"), rows)


def _parameters(function: Any) -> str:
    """Names alone: how types print differs from one Python to the next."""
    return f"({', '.join(name for name in inspect.signature(function).parameters if name != 'self')})"


def _doc(thing: Any) -> str:
    return _escaped(inspect.cleandoc(thing.__doc__ or ""))


def _escaped(text: str) -> str:
    """Outside code, these would be read as HTML or emphasis."""
    return re.sub(r"(`[^`]*`)|[<*]", lambda match: match[1] or {"<": "&lt;", "*": r"\*"}[match[0]], text)


def _table(columns: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [columns, ("---",) * len(columns), *rows]
    return "\n".join(
        f"| {' | '.join(' '.join(cell.split()).replace('|', '&#124;') for cell in line)} |" for line in lines
    )


if __name__ == "__main__":
    for file, text in pages(Registry()).items():
        write_text(Path(sys.argv[1]) / file, text)
