"""Every ```console and ```python block of the manual runs, a page at a time, from an empty folder."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fourfold as ff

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


@pytest.mark.slow
def test_the_commands_mean_the_same_in_powershell(tmp_path):
    shell = (
        os.environ.get("FOURFOLD_POWERSHELL") or shutil.which("pwsh") or pytest.skip("there is no PowerShell")
    )
    texts = [page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"))]
    lines = [line for text in texts for line in re.findall(r"^(?:\$ )?fourfold (.*[^\\\n])$", text, re.M)]
    (tmp_path / "echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    script = "\n".join(f"& '{sys.executable}' -S echo.py {line}" for line in lines)
    (tmp_path / "all.ps1").write_text(script, encoding="utf-8-sig")
    command = [shell, "-NoProfile", "-NonInteractive", "-File", "all.ps1"]
    env = os.environ | {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert len(lines) > 50 and not done.stderr
    assert list(map(json.loads, done.stdout.splitlines())) == [
        shlex.split(line, comments=True) for line in lines
    ]


def test_the_first_critic_learns_checkers():
    changes = {"agent.critic": "final-result", "measures.vs_random": None, "measures.vs_material.points": 0}
    run = ff.run("checkers-lms", set=changes, plugins=[ROOT / "docs/recipes/final_result.py"])
    assert run.scores["vs_material"].value == pytest.approx(0.58, abs=0.02)


def test_the_course_guide_names_every_scenario():
    named = set(re.findall(r"[\w-]+", (ROOT / "docs/course.md").read_text("utf-8")))
    assert {file.stem for file in ROOT.glob("scenarios/*/*.yaml")} - named == set()


def test_the_formatter_has_broken_no_included_file():
    """ruff takes the marker in a `py` block for arithmetic. It leaves a `{.python}` block alone."""
    assert [page.name for page in ROOT.glob("docs/**/*.md") if "8 < --" in page.read_text("utf-8")] == []
