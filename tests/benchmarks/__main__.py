"""Measure everything, on Linux or macOS: python tests/benchmarks [TABLE]... [--only NAME]... [--write]

docs/benchmarks.md gives the method. With --write, the tables there are replaced.
"""

import argparse
import importlib
import os
import re
from pathlib import Path

HERE = Path(__file__).parent
PAGE = HERE.parents[1] / "docs" / "benchmarks.md"
TABLES = (
    "scenarios",
    "commands",
    "peers",
    "experiments",
    "verdicts",
    "page",
    "ladder",
    "findings",
    "policies",
    "vacuum",
    "deep",
    "release",
)


def lines_of(table, only):
    """A table in Markdown, a line at a time as it is measured."""
    module = importlib.import_module(f"bench_{table}")
    yield f"| {' | '.join(module.COLUMNS)} |"
    yield f"|{'|'.join(module.COLUMNS.values())}|"
    for cells in module.rows(lambda name: not only or any(part in name for part in only)):
        yield f"| {' | '.join(cells)} |"


def write(table, lines):
    """Replace the table that follows <!-- TABLE --> in the manual."""
    before, after = PAGE.read_text(encoding="utf-8").split(mark := f"<!-- {table} -->\n\n")
    text = before + mark + "\n".join(lines) + "\n\n" + re.sub(r"\A(\|.*\n)*\n*", "", after)
    PAGE.write_text(text, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"of {', '.join(TABLES)}; by default all")
    parser.add_argument(
        "--only", action="append", metavar="NAME", help="a scenario, command or area of peers"
    )
    parser.add_argument("--write", action="store_true", help="replace the tables in docs/benchmarks.md")
    asked = parser.parse_args()
    if set(asked.tables) - set(TABLES) or (asked.only and asked.write):
        parser.error(f"the tables are {', '.join(TABLES)}, and only a whole one can be written")
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    for table in asked.tables or TABLES:
        lines = []
        for line in lines_of(table, asked.only):
            print(line, flush=True)
            lines.append(line)
        print()
        if asked.write:
            write(table, lines)


if __name__ == "__main__":
    main()
