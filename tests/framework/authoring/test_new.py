"""`fourfold new` writes packages that work."""

import os
import subprocess
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest

import fourfold as ff

KINDS = "game environment dataset critic learning-element "
KINDS += "problem-generator performance-element features model measure"


def test_the_kinds_are_listed(cli):
    assert set(cli("list", "templates").out.split()) == set(KINDS.split())


@pytest.mark.parametrize("kind", KINDS.split())
def test_a_new_plugin_learns(cli, kind):
    assert cli("new", kind, "my-own-2").status == 0
    project = tomllib.loads(Path("my-own-2/pyproject.toml").read_text("utf-8"))["project"]
    package = Path("my-own-2", project["entry-points"]["fourfold"]["my-own-2"])
    run = ff.run(package / "my-own-2.yaml", plugins=[package / "__init__.py"], threads=1)
    assert "my-own-2" in [part.name for _, part in run.scenario.components()]
    assert run.scores and all(
        score.value > run.before[name].value + 0.2 for name, score in run.scores.items()
    )


@pytest.mark.parametrize(("kind", "most"), [("critic", 20), ("learning-element", 20), ("game", 60)])
def test_a_component_is_short(cli, kind, most):
    cli("new", kind, "short")
    assert len(Path("short/fourfold_short/__init__.py").read_text("utf-8").splitlines()) <= most


def test_nothing_is_overwritten(cli):
    Path("mine").mkdir()
    Path("mine/README.md").write_text("my notes")
    status, _, err = cli("new", "critic", "mine")
    assert status == 2 and "already exists" in err
    assert [path.read_text() for path in Path("mine").iterdir()] == ["my notes"]


@pytest.mark.parametrize(
    ("kind", "name", "words"),
    [
        ("critik", "mine", "Did you mean 'critic'?"),
        ("critic", "2nd", "a letter first"),
        ("critic", "a b", "cannot be a plugin's name"),
        ("critic", "null", "cannot be a plugin's name"),
        ("critic", "Successor", "an installed critic is called 'successor'"),
        ("game", "games", "an installed plugin"),
    ],
)
def test_a_bad_request_writes_nothing(cli, kind, name, words):
    status, _, err = cli("new", kind, name)
    assert status == 2 and words in err
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", ["game", "Position", "class", "my_nim", "starter"])
def test_an_awkward_name_works(cli, name):
    assert cli("new", "game", name).status == 0
    [source], [scenario] = Path(name).glob("*/__init__.py"), Path(name).glob("*/*.yaml")
    assert cli("validate", scenario, "--plugin", source).status == 0


@pytest.mark.slow
def test_every_kind_installs_checks_tests_and_runs(cli, tmp_path):
    """In a new environment, which borrows this one's packages."""
    venv.create(tmp_path / "env")
    paths = {"base": tmp_path / "env", "platbase": tmp_path / "env"}
    python = Path(sysconfig.get_path("scripts", "venv", paths)) / "python"
    borrow = f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})"
    (Path(sysconfig.get_path("purelib", "venv", paths)) / "borrowed.pth").write_text(borrow)

    def call(*arguments):
        environment = os.environ | {"PYTHONUTF8": "1"}
        done = subprocess.run(
            [python, "-m", *arguments], capture_output=True, encoding="utf-8", env=environment
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    names = [f"my-{kind}" for kind in KINDS.split()]
    for kind, name in zip(KINDS.split(), names, strict=True):
        assert cli("new", kind, name).status == 0
    call("pip", "install", "--no-deps", *(f"./{name}" for name in names))
    for name in names:
        assert "checks passed" in call("fourfold", "check", name)
        assert f"{name}: " in call("fourfold", "run", name, "--out", f"runs/{name}", "--threads", "1")
    assert f"{3 * len(names)} passed" in call("pytest", *names)
