"""What differs between scenarios, key by key."""

import json
from collections.abc import Sequence
from typing import Any

ABSENT = "-"  # the value of a key that a scenario does not have


def flatten(described: Any, key: str = "") -> dict[str, Any]:
    """What `describe` gave, by dotted key. A component's name stands at the component's own key."""
    if not isinstance(described, dict):
        return {key: described}
    flat: dict[str, Any] = {}
    for name, part in described.items():
        flat |= flatten(part, key if name == "use" else f"{key}.{name}".removeprefix("."))
    return flat


def differences(flat: Sequence[dict[str, Any]]) -> dict[str, list[Any]]:
    """The keys on which flattened scenarios disagree, with each one's value."""
    keys = dict.fromkeys(key for one in flat for key in one)
    values = {key: [one.get(key, ABSENT) for one in flat] for key in keys}
    return {key: found for key, found in values.items() if any(value != found[0] for value in found)}


def value_text(value: Any) -> str:
    """A value on one line, much as it would be typed."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {value_text(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    return json.dumps(value) if value is None or isinstance(value, bool) else " ".join(str(value).split())
