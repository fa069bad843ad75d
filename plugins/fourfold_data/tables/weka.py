"""Reading ARFF, the format of Weka's tables."""

import re
from itertools import zip_longest

import numpy as np

from fourfold import InputError
from fourfold_data.numbering import numbered
from fourfold_data.tables.delimited import MOST_CELLS
from fourfold_data.tables.sheets import Column, Sheet

ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)


def read_arff(text: str, file: object) -> Sheet:
    """The table in a text that starts like `ARFF`."""
    import arff

    tidy = [_tidy(line) for line in text.split("\n")]
    lines = np.array(
        [number for number, line in enumerate(tidy, 1) if line and line[0] not in "%@"], np.int64
    )
    if len(lines) * sum(line.startswith("@") for line in tidy) > MOST_CELLS:  # a sparse row is short
        raise InputError(f"there are over {MOST_CELLS:,} cells", "Use a part of the table.", file=file)
    try:
        content = arff.load(iter(tidy))
    except (arff.ArffException, ValueError, IndexError) as error:
        why = getattr(error, "message", None) or error  # the library cannot print a value that holds '%'
        cause = re.sub(r",? (?:at|in) line %d", "", f"this is not valid ARFF: {why}")
        raise InputError(cause, "Mend that line.", file=file, line=getattr(error, "line", None)) from None
    columns = []
    for (name, kind), values in zip_longest(content["attributes"], zip(*content["data"], strict=True)):
        cells, codes = numbered("" if value is None else str(value).strip() for value in values or ())
        columns.append(Column(name, cells, codes, file, lines, isinstance(kind, list) or kind == "STRING"))
    return Sheet(file, columns, lines)


def _tidy(line: str) -> str:
    """Weka allows what the library does not: tabs in declarations, and dates. Integers are not rounded."""
    line = line.strip()
    if not line.startswith("@"):
        return line
    line = re.sub(r"(?i)\sinteger$", " numeric", line.replace("\t", " "))
    return re.sub(r"""(?i)^(@attribute +(?:'[^']*'|"[^"]*"|\S+) +)date\b.*""", r"\1string", line)
