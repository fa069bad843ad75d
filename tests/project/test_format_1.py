"""A run folder that release 0.1.0 wrote, less its report. Every later release must open it whole."""

import json
import shutil
from pathlib import Path

import pytest

import fourfold as ff


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "old"))


def test_its_agent_answers_and_scores_as_it_did(folder):
    agent, stored = ff.open_agent(folder, with_data=True), json.loads((folder / "result.json").read_text())
    assert agent.predict("W:W24:B10,19") == ["24x15x6"]
    assert agent.evaluate()["vs_random"].value == stored["measures"]["vs_random"]["value"] > 0.95


def test_it_can_be_extended_as_if_it_had_never_stopped(folder):
    longer = {"experience.episodes": 1280}
    unbroken = ff.run(folder / "scenario.yaml", set=longer)
    assert ff.resume(folder, set=longer).hypothesis.weights == pytest.approx(unbroken.hypothesis.weights)


def test_it_can_be_compared(cli, folder):
    ff.run(folder / "scenario.yaml", seed=1, out="new")
    assert "vs_random" in cli("compare", folder, "new", "--rounds", 0).out
