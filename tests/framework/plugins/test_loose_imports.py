"""A loose plugin imports the files beside it, and is imported by its own name."""

import importlib
import json
import sys

import pytest

from fourfold.experiments import sweep
from fourfold.plugins.registry import Registry

MEASURE = """
import fourfold as ff
class Height(ff.Measure):
    "A number from the files beside this one."
    def measure(self, performer, hypothesis):
        from tall_rules import HEIGHT
        import tall
        assert tall.Height.name == "height"
        return ff.Score.of_mean([HEIGHT] * 2)
"""


def write(folder, height):
    (folder / "tall_units").mkdir(parents=True, exist_ok=True)
    (folder / "tall.py").write_text(MEASURE)
    (folder / "tall_rules.py").write_text("from tall_units.metres import HEIGHT\n")
    (folder / "tall_units/metres.py").write_text(f"HEIGHT = {height}\n")
    (folder / "private.py").write_text("")
    return folder / "tall.py"


def test_each_plugin_gets_the_files_beside_it_and_no_others(tmp_path):
    for height in (1, 22):
        plugin = write(tmp_path / str(height), height)
        [sources] = Registry([plugin]).files.values()
        assert [file.name for file in sources] == ["tall.py", "tall_rules.py", "metres.py"]
        assert height == importlib.import_module("tall_rules").HEIGHT
        assert importlib.import_module("tall").__file__ == str(plugin)


def test_two_plugins_share_one_copy_of_each_other(tmp_path):
    (tmp_path / "uses_tall.py").write_text("from tall import Height\n")
    plugins = [tmp_path / "uses_tall.py", write(tmp_path, 1)]
    for order in (plugins, plugins[::-1]):
        assert Registry(order).component("measure", "height") is sys.modules["uses_tall"].Height


@pytest.mark.parametrize("name", ["json", "colorsys", "tabnanny"])
def test_an_installed_module_is_never_hidden(tmp_path, name):
    (tmp_path / "sched.py").write_text("raise SystemExit")
    (tmp_path / f"{name}.py").write_text(f"import sched, {name}\n{MEASURE}")
    assert Registry([tmp_path / f"{name}.py"]).component("measure", f"{name}:height")
    assert str(tmp_path) not in importlib.import_module(name).__file__


def heights(tmp_path, toy_yaml, **how):
    for height in (1, 22):
        plugins = [toy_yaml.with_suffix(".py"), write(tmp_path, height)]
        out = tmp_path / f"sweep-{height}"
        changes = {"measures.height": "height"}
        sweep(toy_yaml, set=changes, seeds=2, out=out, plugins=plugins, **how)
        for file in out.glob("trials/*/*/result.json"):
            yield json.loads(file.read_text())["measures"]["height"]["value"], file.parent.parent.name


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_sweep_notices_an_edit_beside_its_plugin(tmp_path, toy_yaml, jobs):
    values, settings = zip(*heights(tmp_path, toy_yaml, jobs=jobs), strict=True)
    assert values == (1, 1, 22, 22) and len(set(settings)) == 2


@pytest.mark.slow
def test_a_cluster_gets_the_files_beside_a_plugin(tmp_path, toy_yaml):
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path / "worker"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **settings) as cluster:
        found = heights(tmp_path, toy_yaml, scheduler=cluster.scheduler_address)
        assert [value for value, _ in found] == [1, 1, 22, 22]
