"""Fourfold as users install it: outside the checkout, with no extras."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow


def call(*command, **how):
    done = subprocess.run([str(part) for part in command], capture_output=True, encoding="utf-8", **how)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done


def test_the_wheel_holds_every_source_file(tmp_path):
    call("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    call(sys.executable, "-m", "build", "--outdir", tmp_path, tmp_path / "clone")  # by way of the sdist
    packed = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    tracked = call(
        "git", "ls-files", "framework", "plugins", "scenarios", cwd=tmp_path / "clone"
    ).stdout.split()
    assert {re_rooted(name) for name in tracked} <= packed
    assert not any(name.startswith("tests") for name in packed)


def re_rooted(name):
    root, _, rest = name.partition("/")
    return f"fourfold_scenarios/{rest}" if root == "scenarios" else rest


def test_it_runs_from_a_git_url_with_nowhere_to_cache_beside_the_source(tmp_path):
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    python = next(tmp_path.glob("venv/[bS]*/python*"))
    call(python, "-m", "pip", "install", "--quiet", f"git+{ROOT.as_uri()}")
    for cache in list(tmp_path.glob("venv/**/site-packages/fourfold*/**/__pycache__")):
        for file in cache.iterdir():
            file.unlink()
        cache.rmdir()
        cache.touch()  # a file in the folder's place stops even an administrator, as permissions would not
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    env.pop("NUMBA_CACHE_DIR", None)
    cold, warm = (
        call(python, "-m", "fourfold", "run", "checkers-lms", "--json", cwd=tmp_path, env=env)
        for _ in range(2)
    )
    assert "Compiling" in cold.stderr
    assert "Compiling" not in warm.stderr
    assert json.loads(warm.stdout)["measures"] == json.loads(cold.stdout)["measures"]
    assert json.loads(warm.stdout)["measures"]["vs_random"]["value"] >= 0.98

    missing = subprocess.run(
        [python, "-m", "fourfold", "run", "taxi"], capture_output=True, text=True, cwd=tmp_path, env=env
    )
    assert missing.returncode == 2
    assert 'pip install ".[gymnasium]"' in missing.stderr
