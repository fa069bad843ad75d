"""Fourfold as users install it: outside the checkout. FOURFOLD_OTHER_PYTHON names a second Python to try."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PYTHONS = [sys.executable, *filter(None, [os.environ.get("FOURFOLD_OTHER_PYTHON")])]
pytestmark = pytest.mark.slow


def call(*command, **how):
    done = subprocess.run([str(part) for part in command], capture_output=True, encoding="utf-8", **how)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call("git", "clone", "--quiet", ROOT, folder / "clone")
    call(sys.executable, "-m", "build", "--outdir", folder, folder / "clone")  # by way of the sdist
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_source_file(wheel):
    packed = set(zipfile.ZipFile(wheel).namelist())
    tracked = call(
        "git", "ls-files", "framework", "plugins", "scenarios", cwd=wheel.parent / "clone"
    ).stdout.split()
    assert {re_rooted(name) for name in tracked} <= packed
    assert not any(name.startswith("tests") for name in packed)


def re_rooted(name):
    root, _, rest = name.partition("/")
    return f"fourfold_scenarios/{rest}" if root == "scenarios" else rest


def install(folder, python, requirement):
    """The Python of a new environment that holds only this.

    uv links the libraries from its cache, in seconds. Fourfold itself is installed by pip, as users do it.
    """
    uv = (sys.executable, "-m", "uv", "--quiet")
    call(*uv, "venv", "--python", python, folder / "venv")
    python = next(folder.glob("venv/[bS]*/python*"))
    call(*uv, "pip", "install", "--python", python, "pip", requirement)
    call(*uv, "pip", "uninstall", "--python", python, "fourfold")
    call(python, "-m", "pip", "install", "--quiet", requirement)
    return python


def borrow_compiled_kernels(folder):
    """Copy the checkout's kernel cache into the environment in this folder."""
    packages = next(folder.glob("venv/**/site-packages"))
    for root in (ROOT / "framework", ROOT / "plugins"):
        for file in root.glob("**/__pycache__/*.nb[ic]"):
            if (target := packages / file.relative_to(root)).parent.is_dir():
                shutil.copy(file, target)


@pytest.mark.parametrize("python", PYTHONS)
def test_a_wheel_with_all_extras_is_prepared_by_one_command(wheel, python, tmp_path, corpora):
    is_last = python == PYTHONS[-1]
    python = install(tmp_path, python, f"{wheel}[all]")
    if not is_last:  # compiling every kernel takes minutes, so only one Python starts from nothing
        borrow_compiled_kernels(tmp_path)

    def fourfold(*arguments):
        return call(python, "-m", "fourfold", *arguments, cwd=tmp_path)

    lines = fourfold("prepare").stdout.splitlines()
    skipped = {line.split()[1].rstrip(":") for line in lines if 'pip install ".[deep]"' in line}
    assert skipped == {"language-agent", "spoken-digits-pretrained", "topics-pretrained"}
    ready = sum(line.startswith("ready") for line in lines)
    assert ready + len(skipped) == len(list(ROOT.glob("scenarios/**/*.yaml")))
    for scenario, measure, least in (
        ("checkers-td", "vs_random", 0.98),
        ("taxi", "return", 7),
        ("connect-four-openspiel", "vs_random", 0.95),
        ("spam", "accuracy", 0.98),
        ("pos-tagging", "accuracy", 0.95),
    ):
        done = fourfold("run", scenario, "--json")
        assert "Compiling" not in done.stderr and "Downloading" not in done.stderr
        assert json.loads(done.stdout)["measures"][measure]["value"] >= least
    call(
        python, "-c", "import fourfold.teaching.server.listening, fourfold.experiments.cluster", cwd=tmp_path
    )


@pytest.mark.parametrize("python", PYTHONS)
def test_it_runs_from_a_git_url_with_no_extras_and_nowhere_to_cache_beside_the_source(python, tmp_path):
    python = install(tmp_path, python, f"git+{ROOT.as_uri()}")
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
    assert call(python, "-m", "fourfold", "prepare", "taxi", cwd=tmp_path, env=env).stdout.startswith(
        "skipped"
    )
