"""State in an .npz file: its arrays as members, and all else as JSON in one more. Nothing is pickled."""

import json
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from fourfold.components.component import State
from fourfold.scenario.scenario import FORMAT, other_format
from fourfold.support.errors import InputError, RunError
from fourfold.support.files import replacing

INDEX = "index"  # the member that holds the JSON, as UTF-8 bytes
LARGEST_ARCHIVE = 2**33  # bytes, unpacked


def save_archive(path: Path, state: State) -> None:
    """Replace the file with this state."""
    with replacing(path) as file:
        write_archive(file, state)


def write_archive(file: BinaryIO, state: State) -> None:
    """Write the state to an open file. The same state gives the same bytes."""
    arrays: dict[str, Any] = {}
    index = json.dumps({"format": FORMAT, "state": _to_json(state, arrays, "")})
    arrays[INDEX] = np.frombuffer(index.encode(), np.uint8)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def load_archive(path: Path, file: BinaryIO | None = None) -> State:
    """The state that `save_archive` wrote. With an open `file`, the path only names it in messages."""
    try:
        with zipfile.ZipFile(file or path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_ARCHIVE:
                raise ValueError(f"it unpacks to over {LARGEST_ARCHIVE:,} bytes")
            index = json.loads(_read_array(archive, INDEX).tobytes())
            if (version := index["format"]) == FORMAT:
                return dict(_from_json(index["state"], archive))
    except Exception as error:  # zipfile, zlib and numpy raise a dozen kinds between them
        raise damaged(path, error) from error
    raise other_format(version, file=path)


def is_archive(path: Path) -> bool:
    """Whether `save_archive` wrote this file, judging by its list of members."""
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return f"{INDEX}.npy" in archive.namelist()
    return False


def damaged(path: Path, why: object) -> InputError:
    """The refusal of one of Fourfold's own files."""
    remedy = "Restore it from a copy, or run the scenario again."
    return InputError(f"this file is missing or damaged ({why})", remedy, file=path)


def _read_array(archive: zipfile.ZipFile, name: str) -> Any:
    with archive.open(f"{name}.npy") as member:
        return np.lib.format.read_array(member, allow_pickle=False)


def _to_json(value: Any, arrays: dict[str, Any], name: str) -> Any:
    """JSON keeps lists and mappings of text. Other containers become {"$kind": content}."""
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        name = f"{name}#{len(arrays)}" if name in arrays else name
        arrays[name] = value
        return {"$array": name}
    if isinstance(value, np.ndarray) and value.dtype == object:
        return {"$objects": _to_json(list(value.flat), arrays, name), "shape": value.shape}
    if isinstance(value, dict):
        if all(isinstance(key, str) and not key.startswith("$") for key in value):
            return {key: _to_json(part, arrays, f"{name}.{key}".lstrip(".")) for key, part in value.items()}
        return {"$dict": _to_json([list(pair) for pair in value.items()], arrays, name)}
    if isinstance(value, list):
        return [
            part if isinstance(part, str) else _to_json(part, arrays, f"{name}.{i}")
            for i, part in enumerate(value)
        ]
    if isinstance(value, tuple | set):
        return {"$set" if isinstance(value, set) else "$tuple": _to_json(list(value), arrays, name)}
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, str | int | float):
        return value
    raise RunError(f"cannot save {name}: state holds arrays and what JSON can, not {type(value).__name__}")


def _from_json(value: Any, archive: zipfile.ZipFile) -> Any:
    match value:
        case list():
            return [_from_json(part, archive) for part in value]
        case {"$array": name}:
            return _read_array(archive, name)
        case {"$objects": parts, "shape": shape}:
            return np.fromiter(_from_json(parts, archive), object).reshape(shape)
        case {"$dict": pairs}:
            return dict(_from_json(pairs, archive))
        case {"$set": parts}:
            return set(_from_json(parts, archive))
        case {"$tuple": parts}:
            return tuple(_from_json(parts, archive))
        case dict():
            return {key: _from_json(part, archive) for key, part in value.items()}
    return value
