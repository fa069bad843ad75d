"""What large models have answered, kept on disk, so that no question is put to one twice."""

import hashlib
import json
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from fourfold import remark
from fourfold_data import cache_folder

_unsaved: dict[str, bytes] = {}  # what could not be written


def key_of(*question: Any) -> str:
    """The hash of all that an answer depends on. The question itself is not kept."""
    return hashlib.sha256(json.dumps(question).encode()).hexdigest()


def recall(key: str) -> bytes | None:
    """The answer that was kept under a key, if there is one."""
    found = _execute("SELECT answer FROM answers WHERE key = ?", key)
    return found[0][0] if found else _unsaved.get(key)


def keep(key: str, answer: bytes) -> None:
    """Keep an answer: on disk if that is possible, and otherwise until the program ends."""
    if _execute("INSERT OR REPLACE INTO answers VALUES (?, ?)", key, answer) is None:
        _unsaved[key] = answer


def _execute(statement: str, *values: Any) -> list[Any] | None:
    file = cache_folder() / "model-answers.sqlite"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(file, timeout=60)) as database, database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, answer BLOB)")
            return database.execute(statement, values).fetchall()
    except (OSError, sqlite3.Error) as error:
        _warn_once(file, str(error))
        return None


@cache
def _warn_once(file: Path, reason: str) -> None:
    remark(f"Models' answers cannot be kept in {file} ({reason}). Delete it, or set FOURFOLD_DATA.")
