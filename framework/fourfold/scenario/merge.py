"""`extends` and `--set`: a scenario stated as its differences from another."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from fourfold.components.component import Component
from fourfold.components.options import Options
from fourfold.plugins.registry import Registry, spelling
from fourfold.scenario.read import DEEPEST_NESTING, Node, parse_yaml, plain_value, read_yaml, same_key
from fourfold.support.errors import InputError

Changes = Mapping[str, Any] | Iterable[str]  # dotted keys with their values, or "KEY=VALUE" texts


def find_scenario(name: str | Path, registry: Registry, folder: Path = Path()) -> Path:
    """The file for a path or a shipped name."""
    path = folder / Path(name).expanduser()
    if path.suffix == ".py":
        raise InputError(
            "this is Python, not a scenario", "Give a YAML file, and this one after --plugin.", file=path
        )
    if path.is_file():
        return path
    if path.suffix.lower() in (".yaml", ".yml") or len(Path(name).parts) > 1:
        raise InputError(
            f"there is no scenario file {path}", "Check the path; `fourfold list` names the shipped ones."
        )
    try:
        return registry.find(registry.scenarios, "scenario", str(name))
    except InputError as error:
        if (path / "scenario.yaml").is_file():
            error.remedy = f"It is a folder: did you mean {path / 'scenario.yaml'}?"
        raise


def read_extended(path: Path, registry: Registry, chain: tuple[Path, ...] = ()) -> Node:
    """A scenario file, merged with all that it extends."""
    node = read_yaml(path)
    if not isinstance(node.value, dict):
        cause = "this file is empty" if node.value is None else "this is not a mapping of keys to values"
        raise node.error(cause, "A scenario has keys such as 'task', 'experience' and 'agent', or 'extends'.")
    entries, chain = dict(node.value), (*chain, path.resolve())
    parent = entries.pop(same_key("extends", entries), None)
    if parent is None:
        return node
    try:
        if not parent.text:
            raise InputError("this must be one scenario's name or path", "For example, extends: other.yaml")
        other = find_scenario(parent.text, registry, path.parent)
        if other.resolve() in chain:
            circle = " -> ".join(file.name for file in (*chain, other))
            raise InputError(
                f"the scenarios extend each other in a circle: {circle}", "Remove one 'extends'."
            )
        if len(chain) > DEEPEST_NESTING:
            raise InputError(f"over {DEEPEST_NESTING} scenarios extend each other", "Merge some of them.")
    except InputError as error:
        raise parent.error(error.cause, error.remedy, ("extends",)) from None
    base = read_extended(other, registry, chain)
    inherited = {key: value for key, value in base.value.items() if key.lower() != "name"}
    return merge(replace(base, value=inherited), replace(node, value=entries))


def merge(base: Node, change: Node) -> Node:
    """Options merge, unless `use` changes, which starts that component afresh."""
    if isinstance(base.value, Options) and isinstance(change.value, dict):  # an object that Python set
        use = {"use": Node(type(base.value), base.file)} if isinstance(base.value, Component) else {}
        base = as_node(use | base.value.options(), str(base.file))
    if not isinstance(base.value, dict) and not isinstance(change.value, dict):
        return change
    old, new = _entries(base), _entries(change)
    if old is None or new is None or (isinstance(change.value, str) and _use(old) is None):
        return change
    if _use(new) not in (None, _use(old)) and _use(old) is not None:
        return change
    merged = dict(old)
    unchanged = set(old)
    for written, node in new.items():
        key = same_key(written, old)
        if key in old and key not in unchanged:
            raise node.error("this key is repeated, in another spelling", "Remove one of them.", (written,))
        unchanged.discard(key)
        merged[key] = merge(old[key], node) if key in old else node
    return replace(change, value=merged, text=None)


def _entries(node: Node) -> dict[str, Node] | None:
    """A mapping's entries. A bare name is short for `use: name`."""
    if isinstance(node.value, str):
        return {"use": node}
    return node.value if isinstance(node.value, dict) else None


def _use(entries: dict[str, Node]) -> str | None:
    node = entries.get(same_key("use", entries))
    return None if node is None else spelling(str(getattr(node.value, "name", node.value)))


def apply_changes(node: Node, changes: Changes) -> Node:
    """The scenario with each change merged in turn."""
    if isinstance(changes, Mapping):
        pairs = [(key, as_node(value, f"set {key}")) for key, value in changes.items()]
    else:
        pairs = [parse_change(text) for text in ([changes] if isinstance(changes, str) else changes)]
    for key, change in pairs:
        steps = [step.strip() for step in key.split(".")]
        if not all(steps) or len(steps) > DEEPEST_NESTING:
            raise change.error(f"'{key[:100]}' is not a key", "Write a dotted path, such as agent.critic")
        for step in reversed(steps):
            change = Node({step: change}, change.file)
        node = replace(merge(node, change), file=node.file, line=node.line)
    return node


def parse_change(text: str) -> tuple[str, Node]:
    """KEY=VALUE. The value is YAML if it starts with a bracket or a quote, and is otherwise taken whole."""
    key, equals, value = (part.strip() for part in text.partition("="))
    place = f"--set {text if len(text) < 100 else key[:100]}"
    if not equals:
        raise InputError("there is no '='", "Write KEY=VALUE, such as experience.episodes=100", file=place)
    if value.startswith(("{", "[", '"', "'")):
        return key, parse_yaml(value, place)
    return key, Node(plain_value(value), place, text=value)


def as_node(value: Any, place: str) -> Node:
    """A value from Python, as if it had been written at `place`."""
    if isinstance(value, Node):
        return value
    if isinstance(value, Mapping):
        return Node({str(key): as_node(part, place) for key, part in value.items()}, place)
    if isinstance(value, np.ndarray | np.generic):
        return as_node(value.tolist(), place)
    if isinstance(value, list | tuple | range):
        return Node([as_node(part, place) for part in value], place)
    if isinstance(value, type) and issubclass(value, Options):
        return Node(value(), place)
    return Node(value, place, text=value if isinstance(value, str) else None)
