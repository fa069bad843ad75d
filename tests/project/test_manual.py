"""Every ```console and ```python block of the manual runs, a page at a time, from an empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(console|python)[^\n]*\n(.*?)^```", re.M | re.S)
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))
    if BLOCK.search(page.read_text("utf-8"))
]


def script_of(page):
    """One Python program for the page, so that its examples can build on each other."""
    lines = ["import subprocess"]
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        commands = re.findall(r"^\$ (.*)", code, re.M)
        lines += (
            [code]
            if language == "python"
            else [f"subprocess.run({c!r}, shell=True, check=True)" for c in commands]
        )
    return "\n".join(lines)


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_examples_run(page, tmp_path, corpora):
    (tmp_path / "page.py").write_text(script_of(page), encoding="utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    how = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "stdin": subprocess.DEVNULL}
    done = subprocess.run([sys.executable, "page.py"], capture_output=True, encoding="utf-8", **how)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
