"""The answer in a notebook: the student's class and what it uses, without the cells that try it out."""

import ast
import json
import re
import symtable
import textwrap
from typing import NamedTuple

from fourfold.labs.lab import Lab
from fourfold.support.errors import InputError

LONGEST_CELL = 100_000  # characters; a longer cell is pasted data
IPYTHON_LINE = re.compile(r"^([ \t]*)(?:(?:\w+ *= *)?[%!](?!=).*|[\w.]+\?+)$", re.M)  # %time, !pip, np.dot?
NOT_PYTHON = re.compile(r"\s*%%(?!time|capture|prun)")
CHANGES = re.compile(r"^\s*(\w+)(?:(?:\[.*\]|\.\w+) \S?= |\.(?:append|extend|add|update)\()", re.M)


class Statement(NamedTuple):
    """A statement at the top level of a cell, with the global names that it sets and uses."""

    node: ast.stmt
    code: str
    sets: set[str]
    uses: set[str]


def code_cells(text: str) -> list[str]:
    try:
        return ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("this is not a notebook") from None


def answer_in(cells: list[str], lab: Lab) -> str:
    """A Python file that defines the last version of the lab's class."""
    answers = [cell for cell in cells if lab.is_answered_in(cell)]
    if written := [cell for cell in answers if re.match(r"\s*%%(write)?file .*\.py\b", cell)]:
        return written[-1].lstrip().partition("\n")[2]
    statements = [statement for cell in cells for statement in _statements(cell)]
    classes = [i for i, statement in enumerate(statements) if isinstance(statement.node, ast.ClassDef)]
    named = [i for i in classes if lab.answer in statements[i].sets]
    if not named and (answers or not classes):
        return answers[-1] if answers else ""  # loading it will report the syntax error
    place = (named or classes)[-1]
    needed, lines = _needed(statements, place), list[str]()
    for i, (node, code, _, _) in enumerate(statements):
        optional = f"try:\n{textwrap.indent(code, '    ')}\nexcept Exception:\n    pass"
        if isinstance(node, ast.Import | ast.ImportFrom):  # a later import must not replace the class's names
            lines.insert(0 if i > place else len(lines), code if "__future__" in code else optional)
        elif i in needed or isinstance(node, ast.FunctionDef):  # hidden checks may call any function
            lines.append(code if i in needed else optional)
    return "\n".join(sorted(lines, key=lambda code: not code.startswith("from __future__")))


def _needed(statements: list[Statement], place: int) -> set[int]:
    """The statements on which the class at `place` depends, directly or through others."""
    needed, seen, names = {place}, set[str](), statements[place].sets | statements[place].uses
    while names:
        seen.add(name := names.pop())
        setters = [i for i, statement in enumerate(statements) if name in statement.sets]
        # Below the class, a variable is scratch work, but a function or a new method is a correction.
        corrects = re.compile(rf"def |{name}\.\w+ = ").match
        setters = [i for i in setters if i <= place or corrects(statements[i].code)] or setters[:1]
        last_definition = max((i for i in setters if name not in statements[i].uses), default=0)
        if isinstance(statements[last_definition].node, ast.Import) and last_definition in setters:
            continue  # np.append(...) only looks like a change to np
        for i in (i for i in setters if i >= last_definition):
            needed.add(i)
            names |= statements[i].uses - seen
    return needed


def _statements(cell: str) -> list[Statement]:
    """A cell's statements, or none if it is not valid Python."""
    if len(cell) <= LONGEST_CELL and not NOT_PYTHON.match(cell):
        for source in (cell, IPYTHON_LINE.sub(r"\1pass", cell)):
            try:
                return [_statement(part) for node in ast.parse(source).body for part in _split_import(node)]
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue
    return []


def _split_import(node: ast.stmt) -> list[ast.stmt]:
    return [ast.Import([alias]) for alias in node.names] if isinstance(node, ast.Import) else [node]


def _statement(node: ast.stmt) -> Statement:
    code = ast.unparse(node)
    scopes = [symtable.symtable(code, "cell", "exec")]
    sets = {name.get_name() for name in scopes[0].get_symbols() if name.is_assigned() or name.is_imported()}
    for scope in scopes:
        scopes += scope.get_children()
    names = (name for scope in scopes for name in scope.get_symbols())
    uses = {name.get_name() for name in names if name.is_global() and name.is_referenced()}
    if isinstance(node, ast.AugAssign):
        uses |= sets
    elif not isinstance(node, ast.FunctionDef | ast.ClassDef):
        sets |= set(CHANGES.findall(code))
    return Statement(node, code, sets, uses)
