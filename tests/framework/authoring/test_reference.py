"""The generated reference is fresh, and plugins keep to the public API."""

import ast
import importlib
import subprocess
import sys
from pathlib import Path

import pytest

from fourfold.authoring.reference import pages
from fourfold.plugins.hooks import Hooks
from fourfold.plugins.registry import Registry

ROOT = Path(__file__).parents[3]
SOURCES = sorted(path for top in ("plugins", "docs/connect-four") for path in (ROOT / top).rglob("*.py"))


def test_the_reference_is_not_stale():
    made = pages(Registry())
    stale = [
        name for name, text in made.items() if (ROOT / "docs/reference" / name).read_text("utf-8") != text
    ]
    assert not stale, "Run: python -m fourfold.authoring.reference docs/reference"


def test_every_hook_has_help():
    hooks = [hook for name, hook in vars(Hooks).items() if name.startswith("fourfold_")]
    assert hooks and all(hook.__doc__ for hook in hooks)


def is_public(module, name=None):
    top, _, rest = module.partition(".")
    if rest != "" and rest != "kernels" and module not in ("fourfold.checks", "fourfold.labs"):
        return False
    listed = getattr(importlib.import_module(module), "__all__", ())
    return name is None or name in listed or (module == top and name in ("kernels", "checks", "labs"))


def private_imports(source, own):
    """What a plugin's source takes from another package of Fourfold's that the package does not export."""
    tree, imported, aliases = ast.parse(source), [], {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and not node.level:
            imported += [(node.module, alias.name) for alias in node.names]
        elif isinstance(node, ast.Import):
            imported += [(alias.name, None) for alias in node.names]
            aliases |= {alias.asname or alias.name: alias.name for alias in node.names}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in aliases:
            imported.append((aliases[node.value.id], node.attr))
    return [
        f"{module}.{name}" if name else module
        for module, name in imported
        if module.startswith("fourfold") and module.partition(".")[0] != own and not is_public(module, name)
    ]


def test_no_plugin_imports_a_private_name():
    found = {
        str(path.relative_to(ROOT)): private_imports(path.read_text("utf-8"), path.relative_to(ROOT).parts[1])
        for path in SOURCES
    }
    assert len(found) > 50
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from fourfold.components.options import options_of",
        "from fourfold import options",
        "import fourfold.runs.run",
        "import fourfold as ff; ff.neutral",
        "from fourfold_games.engine import Engine",
        "from fourfold.kernels import compile",
    ],
)
def test_a_private_import_would_be_found(source):
    assert private_imports(source, "fourfold_mine")


def test_importing_the_checks_is_cheap():
    code = "import sys, fourfold.checks; print(*{'numba', 'scipy', 'sklearn', 'pandas'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""
