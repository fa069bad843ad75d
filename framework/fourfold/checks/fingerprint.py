"""Telling whether anything in a message or a state has changed, and what."""

import dataclasses
import hashlib
import zlib
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from fourfold.model.exploration import Exploration

DEEPEST = 12  # levels of objects within objects
Fingerprint = dict[str, bytes]  # a digest for each field


def fingerprint(value: Any) -> Fingerprint:
    """A digest of each of a message's fields, or of each of a mapping's entries."""
    return {str(name): _digest(part, DEEPEST) for name, part in _fields(value).items()}


def difference(one: Fingerprint, other: Fingerprint) -> str | None:
    """The first field in which they differ."""
    return next((name for name in one | other if one.get(name) != other.get(name)), None)


def _fields(value: Any) -> Mapping[Any, Any]:
    """What an object has cached is no part of it."""
    if isinstance(value, Exploration):  # it may keep counts
        return value.describe()
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return value
    return {
        name: part
        for name, part in getattr(value, "__dict__", {}).items()
        if not name.startswith("_") and not isinstance(getattr(type(value), name, None), cached_property)
    }


def _digest(value: Any, depth: int) -> bytes:
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        content = f"{value.dtype.str}{value.shape}{zlib.crc32(np.ascontiguousarray(value).data)}".encode()
    elif depth == 0:
        content = b""
    elif isinstance(value, list | tuple | np.ndarray):
        content = b"".join(_digest(part, depth - 1) for part in value)
    elif isinstance(value, set | frozenset):
        content = b"".join(sorted(_digest(part, depth - 1) for part in value))
    elif isinstance(value, Mapping) or dataclasses.is_dataclass(value) or " at 0x" in repr(value):
        content = b"".join(_digest(pair, depth - 1) for pair in _fields(value).items())
    else:
        content = repr(value.item() if isinstance(value, np.generic) else value).encode()
    return hashlib.blake2b(content, digest_size=16).digest()
