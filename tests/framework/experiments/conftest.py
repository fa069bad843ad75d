"""A scenario with a data file and a loose plugin, in a folder of its own."""

import shutil
from pathlib import Path

import pytest

from fourfold.experiments import export
from fourfold.runs import api

SCENARIO = """\
task: {use: numbers, file: numbers.txt}
measures: {gap: gap}
experience: {episodes: 1000, batch: 7}
hypothesis: level
agent: {performance_element: idle, critic: batch-mean, learning_element: nudge}
"""


@pytest.fixture
def probe(tmp_path, monkeypatch):
    """Work beside mean.yaml, numbers.txt and probes.py. Gives the keywords that load the plugin."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(__file__).with_name("probes.py"), tmp_path)
    Path("mean.yaml").write_text(SCENARIO)
    Path("numbers.txt").write_text(" ".join(map(str, range(21))))
    return {"plugins": ["probes.py"]}


@pytest.fixture(autouse=True)
def no_drawing(request, monkeypatch):
    """Drawing takes most of a small run's time, so only the tests that ask for `drawing` do it."""
    if "drawing" not in request.fixturenames:
        monkeypatch.setattr(api, "render_report", lambda run: '<!doctype html><meta name="fourfold-format">')
        monkeypatch.setattr(export, "render_plot", lambda plot, kind: b"<svg/>")


@pytest.fixture
def drawing():
    """Draw plots and reports for real."""
