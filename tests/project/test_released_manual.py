"""Programs that follow the manual of release 0.1.0 keep working.

`manual-0.1/` holds that manual's code, unchanged. Edit it only for a break that CHANGELOG.md explains.
"""

import importlib
import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import fourfold as ff
from fourfold import labs

MANUAL = Path(__file__).with_name("manual-0.1")
NAMES = yaml.safe_load((MANUAL / "names.yaml").read_bytes())
CONNECT_FOUR = MANUAL / "connect_four"
SLOW_PAGES = {"architecture", "classroom", "experiments", "labs"}


def files(pattern):
    return [
        pytest.param(file, id=file.stem, marks=[pytest.mark.slow] if file.stem in SLOW_PAGES else [])
        for file in sorted(MANUAL.glob(pattern))
    ]


@pytest.fixture(autouse=True)
def empty_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("module", NAMES["modules"])
def test_every_name_can_be_imported(module):
    imported = importlib.import_module(module)
    assert [name for name in NAMES["modules"][module] if not hasattr(imported, name)] == []


@pytest.mark.parametrize("kind", NAMES["components"])
def test_every_component_has_its_options(cli, kind):
    _, with_options = json.loads(cli("schema").out)["$defs"][kind.replace(" ", "_")]["anyOf"]
    schemas = [case["then"]["properties"] for case in with_options["allOf"]]
    offered = {(name, key) for schema in schemas for name in schema["use"]["enum"] for key in schema}
    released = {(name, key) for name, keys in NAMES["components"][kind].items() for key in ("use", *keys)}
    assert released - offered == set()


def test_every_scenario_is_shipped(cli):
    assert set(NAMES["scenarios"]) - set(cli("list", "scenarios").out.split()) == set()


def test_every_hook_is_known(cli):
    hooks = "".join(f"@hook\ndef {name}():\n    return {{}}\n" for name in NAMES["hooks"])
    Path("hooks.py").write_text(f"from fourfold import hook\n{hooks}", encoding="utf-8")
    assert cli("validate", "grid-4x3", "--plugin", "hooks.py").status == 0


@pytest.mark.parametrize("page", files("pages/*.py"))
def test_the_python_of_a_page_runs(page, request):
    """The examples make their own assertions."""
    if page.stem == "text":
        request.getfixturevalue("corpora")
    runpy.run_path(str(page), run_name="__main__")


@pytest.mark.slow
def test_the_course_notebook_runs(tmp_path, monkeypatch):
    nbclient, nbformat, _ = (pytest.importorskip(name) for name in ("nbclient", "nbformat", "ipykernel"))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(MANUAL / "course.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=600, resources={"metadata": {"path": str(tmp_path)}}).execute()


@pytest.mark.parametrize("starter", files("starters/*.py"))
def test_a_plugin_that_fourfold_new_wrote_learns(starter):
    run = ff.run(starter.with_suffix(".yaml"), plugins=[starter], threads=1)
    gains = [score.value - run.before[name].value for name, score in run.scores.items()]
    assert min(gains) > 0.2


@pytest.mark.slow
@pytest.mark.parametrize("solution", files("lab-solutions/*.py"))
def test_a_solution_to_a_lab_gets_full_marks(solution):
    shutil.copy(solution, labs.start(solution.stem, "work").file)
    grade = labs.grade("work")
    assert grade.full, grade


def test_the_tutorials_plain_game_learns():
    changes = {"measures.vs_random.points": 0}
    run = ff.run(CONNECT_FOUR / "connect-four.yaml", plugins=[CONNECT_FOUR / "plain.py"], set=changes)
    assert run.before["vs_random"].value < 0.9 and run.scores["vs_random"].value > 0.97


@pytest.mark.slow
def test_the_tutorials_compiled_game_conforms_and_learns():
    """In a process of its own, since today's tutorial has a package of the same name."""
    program = (
        "import connect_four, fourfold, fourfold.checks\n"
        "fourfold.checks.check(connect_four)\n"
        "run = fourfold.run('connect-four-compiled', plugins=[connect_four])\n"
        "assert run.scores['vs_random'].value > 0.97"
    )
    environment = os.environ | {"PYTHONPATH": str(MANUAL)}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stderr[-4000:]
