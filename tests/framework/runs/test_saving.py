"""What is saved can be opened."""

from pathlib import Path

import numpy as np
import pytest

import fourfold as ff
from fourfold.runs.archive import load_archive, save_archive


@pytest.mark.parametrize("shape", [(4,), (2, 2), (0,), ()])
def test_an_archive_holds_arrays_of_any_json_values(tmp_path, shape):
    values = [[1, 2], "naïve\n", {"a": None}, (0.5, True)]
    items = np.fromiter(values[: int(np.prod(shape))], object).reshape(shape)
    save_archive(tmp_path / "state.npz", {"items": items})
    loaded = load_archive(tmp_path / "state.npz")["items"]
    assert (loaded.shape, loaded.dtype, loaded.tolist()) == (shape, object, items.tolist())


def test_an_array_of_other_objects_is_refused(tmp_path):
    with pytest.raises(ff.RunError, match=r"cannot save items\.0.*Path"):
        save_archive(tmp_path / "state.npz", {"items": np.array([Path()], object)})


def test_an_agent_that_holds_nan_is_refused(registry, toy_yaml, tmp_path):
    ff.run(toy_yaml, out=tmp_path, plugins=registry)
    saved = load_archive(tmp_path / "agent.npz")
    saved["hypothesis"] = {name: value * np.nan for name, value in saved["hypothesis"].items()}
    save_archive(tmp_path / "agent.npz", saved)
    with pytest.raises(ff.InputError, match="holds NaN"):
        ff.open_agent(tmp_path, plugins=registry)


def test_a_hypothesis_that_cannot_be_restored_fails_its_run(registry, toy_yaml, tmp_path, monkeypatch):
    hypothesis = ff.Scenario.load(toy_yaml, plugins=registry).hypothesis
    monkeypatch.setattr(type(hypothesis), "restore", lambda self, state: state["misspelt"])
    with pytest.raises(ff.RunError, match=f"opened again: {hypothesis}.*misspelt"):
        ff.run(toy_yaml, out=tmp_path, plugins=registry)
    monkeypatch.undo()
    ff.resume(tmp_path, plugins=registry)
    assert ff.open_agent(tmp_path, plugins=registry).clock.episodes > 0


def test_resume_says_when_a_plugins_code_has_changed(cli):
    Path("mine.py").write_text("", encoding="utf-8")
    cli("run", "grid-4x3", "--plugin", "mine.py", "--set", "experience.episodes=32", "--out", "r")
    assert "Changed" not in cli("resume", "r", "--plugin", "mine.py", "--set", "experience.episodes=64").err
    Path("mine.py").write_text("RATE = 1", encoding="utf-8")
    status, _, err = cli("resume", "r", "--plugin", "mine.py", "--set", "experience.episodes=96")
    assert status == 0 and "Changed since the checkpoint: mine.py." in err
