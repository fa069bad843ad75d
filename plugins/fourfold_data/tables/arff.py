"""Reading ARFF, the format of Weka's tables."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from operator import call
from typing import NamedTuple

import numpy as np

from fourfold import InputError, remark
from fourfold_data.tables.table import Table, check_size

ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)
TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[{}]|[^\s,{}%]++""")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
REMEMBERED = 2**14  # values of each attribute, since most come many times
NUMERIC = ("numeric", "integer", "real")
KINDS = (*NUMERIC, "{", "string", "date", "relational")
JAVA_NAMES = {"yy": "%y", "MMM": "%b", "MMMM": "%B", "EEEE": "%A"}  # in a date's format, for `strptime`
JAVA_LETTERS = dict(zip("yMdHhmsSaEDZXz", "YmdHIMSfpajzzZ", strict=True))


class Attribute(NamedTuple):
    """A column's declaration."""

    name: str
    kind: str  # such as 'numeric', or '{' for nominal
    details: list[str]  # a nominal attribute's values, or a date's format

    def cell(self, token: str | None) -> str:
        """The cell for a value. A sparse row leaves out 0, and a nominal attribute's first value."""
        if token is None:
            return "0.0" if self.kind in NUMERIC else "".join(self.details[:1]) if self.kind == "{" else ""
        value = _unquoted(token)
        if token == "?":
            return ""
        if self.kind in NUMERIC:
            return str(float(value))
        if self.kind == "{" and value not in self.details:
            raise ValueError(f"'{value[:40]}' is not a value of '{self.name}'")
        if self.kind == "date" and self.details and not self.details[0].startswith("yyyy-MM-dd"):
            return str(datetime.strptime(value, re.sub(r"'([^']*)'|([a-zA-Z])\2*", _field, self.details[0])))
        return value.strip()


def read_arff(text: str, file: object) -> Table:
    """The table in a text that starts like `ARFF`."""
    import pandas as pd

    place = [0]  # the line that is being read

    def lines() -> Iterator[list[str]]:
        for place[0], line in enumerate(text.split("\n"), 1):
            if tokens := [token for token in TOKEN.findall(line) if token[0] != "%"]:
                yield tokens

    rows, weighted, reader = dict[int, list[str]](), False, lines()
    try:
        attributes = _attributes(reader)
        check_size(text.count("\n") - place[0], len(attributes), file)  # a sparse row is short
        spellers = [lru_cache(REMEMBERED)(attribute.cell) for attribute in attributes]
        for tokens in reader:
            if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
                tokens, weighted = tokens[:-3], weighted or float(tokens[-2]) != 1
            rows[place[0]] = list(map(call, spellers, _values(tokens, len(attributes))))
    except (ValueError, re.error) as error:
        raise InputError(
            f"this is not valid ARFF: {error}", "Mend that line.", file=file, line=place[0]
        ) from None
    if weighted:
        remark(f"{file}: the rows' weights are not used, so each row counts once.")
    frame = pd.DataFrame(list(rows.values()), columns=[one.name for one in attributes], dtype=object)
    categorical = [one.name for one in attributes if one.kind not in (*NUMERIC, "date")]
    return Table.of_cells(
        frame, file, np.array(list(rows)), categorical=categorical, label_is_last=bool(categorical)
    )


def _attributes(lines: Iterator[list[str]]) -> list[Attribute]:
    """The declarations above @data. A relational attribute's own are passed over: its value is one string."""
    attributes, depth = list[Attribute](), 0
    for keyword, *rest in lines:
        keyword = keyword.lower()
        if keyword == "@data" and attributes:
            return attributes
        if keyword == "@end":
            depth -= 1
        elif keyword == "@attribute" and len(rest) > 1:
            name, kind, *details = rest
            if (kind := kind.lower().partition("[")[0]) not in KINDS:
                raise ValueError(f"'{kind[:40]}' is no type of attribute")
            if not depth:
                attributes.append(
                    Attribute(_unquoted(name), kind, [_unquoted(one) for one in details if one != "}"])
                )
            depth += kind == "relational"
        elif keyword != "@relation":
            raise ValueError("this line should be like: @attribute NAME TYPE")
    raise ValueError("there is no @data under the attributes")


def _values(tokens: list[str], width: int) -> list[str | None]:
    """A row's value for each attribute, or None where a sparse row has none."""
    if tokens[0] != "{":
        if len(tokens) != width:
            raise ValueError(f"this row has {len(tokens)} values, not {width}")
        return [*tokens]
    given = dict(zip(map(int, tokens[1:-1:2]), tokens[2:-1:2], strict=False))
    if tokens[-1] != "}" or len(tokens) % 2 or not all(0 <= column < width for column in given):
        raise ValueError("a sparse row is like {1 X, 3 Y}, with the attributes numbered from 0")
    return [given.get(column) for column in range(width)]


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[-1] != token[0]:
        return token
    return re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[1]), token[1:-1])


def _field(found: re.Match[str]) -> str:
    """A part of Java's format for dates, in `strptime`'s."""
    return found[1] if found[2] is None else JAVA_NAMES.get(found[0], "%" + JAVA_LETTERS.get(found[2], "?"))
