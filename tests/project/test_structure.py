"""Rules about the source as a whole."""

import ast
import graphlib
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
MODULES = {
    ".".join(file.relative_to(ROOT / root).with_suffix("").parts).removesuffix(".__init__"): file
    for root in ("framework", "plugins")
    for file in (ROOT / root).rglob("*.py")
}


def imported_by(file):
    """Every module that a file imports, inside functions and for the type checker too."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


def test_no_files_import_each_other():
    graph = {name: set(imported_by(file)) & MODULES.keys() for name, file in MODULES.items()}
    assert set(graphlib.TopologicalSorter(graph).static_order()) == MODULES.keys()  # a circle raises


def test_the_framework_mentions_no_game():
    words = re.compile(r"\b(games?|checkers|ply|plies|boards?)\b", re.IGNORECASE)
    files = (
        file for file in (ROOT / "framework" / "fourfold").rglob("*.*") if "__pycache__" not in file.parts
    )
    assert [file.name for file in files if words.search(file.read_text(encoding="utf-8"))] == []
