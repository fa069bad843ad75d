"""Reading JSON Lines: an object on each line. One list of objects is read too."""

import json
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from fourfold import InputError
from fourfold_data.numbering import numbered
from fourfold_data.tables.table import Column, Table, check_size, spell

JSON = re.compile(r'\s*+(\[\s*+)?\{\s*+"(?:[^"\\\n]|\\.)*+"\s*+:')
SHAPE = 'Put one object on each line, such as {"text": "see you", "label": "ham"}.'


def is_json(text: str) -> bool:
    """Whether a text starts with a JSON object, or with a list of them."""
    return bool(JSON.match(text))


def read_json(text: str, file: object) -> Table:
    """A row for each object, and a column for each key. A nested key is called like `user.age`."""
    if text.lstrip().startswith("["):
        objects = dict(enumerate(_parse(text, file, 1), 1))
    else:
        lines = enumerate(text.split("\n"), 1)
        objects = {number: _parse(line, file, number) for number, line in lines if line.strip()}
    if not objects:
        raise InputError("this is empty", "Is it the right file?", file=file)
    for number in (number for number, row in objects.items() if not isinstance(row, dict)):
        raise InputError("this is not a JSON object", SHAPE, file=file, line=number)
    rows = [_cells(row) for row in objects.values()]
    counts = Counter(name for row in rows for name in row)
    names = sorted(counts, key=lambda name: 2 * counts[name] > len(rows))  # a rare key is no default target
    check_size(len(rows), len(names), file)
    columns = [Column(name, *numbered(row.get(name, "") for row in rows)) for name in names]
    table = Table.of(file, columns, list(objects))
    return replace(table, places=table.lines - 1, height=int(table.lines[-1]))


def _parse(text: str, file: object, line: int) -> Any:
    try:
        return json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        raise InputError(
            f"this is not JSON: {error.msg}", SHAPE, file=file, line=line + error.lineno - 1
        ) from None
    except RecursionError:
        raise InputError("this is nested too deeply", SHAPE, file=file, line=line) from None


def _cells(row: dict[str, Any]) -> dict[str, str]:
    cells, pending = {}, list(reversed(row.items()))
    while pending:
        name, value = pending.pop()
        if isinstance(value, dict) and value:
            pending += [(f"{name}.{key}", inner) for key, inner in reversed(value.items())]
        else:
            cell = " ".join(map(spell, value)) if isinstance(value, list | dict) else spell(value)
            cells[name.strip()] = cell.encode(errors="replace").decode()  # JSON can spell half a character
    return cells
