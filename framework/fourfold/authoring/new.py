"""A new plugin: a small package that already works, made from a template that a plugin offers."""

import keyword
import re
from importlib.resources import files
from pathlib import Path
from string import Template

from fourfold.plugins.registry import Registry, spelling
from fourfold.scenario.read import plain_value
from fourfold.support.errors import InputError

NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*")
LONGEST_NAME = 40


def new_plugin(kind: str, folder: Path, registry: Registry) -> list[Path]:
    """Write the package into a new or empty folder, whose name is the plugin's. Returns its files."""
    template, name = registry.find(registry.templates, "kind", kind), folder.resolve().name
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(
            "this already exists, and nothing is overwritten", "Choose another name.", file=folder
        )
    _check_name(name, registry)
    written = []
    try:
        for path, text in _contents(template, name).items():
            written.append(folder / path)
            written[-1].parent.mkdir(parents=True, exist_ok=True)
            with written[-1].open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise InputError(
            f"this cannot be written: {error.strerror}", "Choose another place.", file=folder
        ) from None
    return written


def _check_name(name: str, registry: Registry) -> None:
    if not NAME.fullmatch(name) or len(name) > LONGEST_NAME or plain_value(name) != name:
        remedy = f"Use up to {LONGEST_NAME} letters, digits and hyphens, a letter first, such as my-critic."
        raise InputError(f"'{name[:100]}' cannot be a plugin's name", remedy)
    taken = {offer.name: "scenario" for offer in registry.scenarios}
    taken |= {offer.name: offer.thing.kind for offer in registry.components}
    taken |= dict.fromkeys([*registry.packages, *registry.broken, "fourfold"], "plugin")
    for other, what in taken.items():
        if spelling(other) == spelling(name):
            raise InputError(
                f"an installed {what} is called '{other}'", f"Choose another name, such as my-{name}."
            )


def _contents(template: Path, name: str) -> dict[str, str]:
    source, scenario = (path.read_text("utf-8") for path in (template, template.with_suffix(".yaml")))
    package = f"fourfold_{spelling(name).replace('-', '_')}"
    cls = spelling(name).title().replace("-", "")
    cls = f"My{cls}" if keyword.iskeyword(cls) or re.search(rf"\b{cls}\b", source) else cls

    def named(text: str) -> str:
        return re.sub("Starter|starter", lambda match: cls if match[0] == "Starter" else name, text)

    def shell(file: str) -> str:
        text = files("fourfold.authoring").joinpath("shell", f"{file}.txt").read_text("utf-8")
        return Template(text).substitute(name=name, package=package, kind=template.stem.replace("_", " "))

    return {
        "pyproject.toml": shell("pyproject"),
        "README.md": shell("readme"),
        f"{package}/__init__.py": named(source),
        f"{package}/{name}.yaml": named(scenario),
        f"{package}/py.typed": "",
        f"tests/test_{package}.py": shell("tests"),
    }
