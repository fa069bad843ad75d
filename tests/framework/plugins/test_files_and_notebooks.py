"""Loose files and notebook classes work with no packaging, and things draw themselves in notebooks."""

import json
from pathlib import Path

import pytest

import fourfold as ff
from fourfold.checks import check

CRITIC = '''
from pathlib import Path
import fourfold as ff
from fourfold_worlds import Steps

Path("loaded").touch()

class NAME(ff.Critic):
    """One step ahead."""

    scale: float = 1.0
    """What rewards are multiplied by."""

    def assess(self, trace: Steps, hypothesis):
        best = hypothesis.predict(trace.rows).max(axis=1)[trace.next_row] * ~trace.ended
        target = self.scale * trace.reward + best
        return ff.Feedback(rows=trace.rows, row=trace.row, output=trace.action, target=target)
'''
SHORT = ("--set", "experience.episodes=2000", "--set", "measures.return=null", "--threads", "1")


def test_a_loose_file_works_on_any_command_and_is_never_loaded_unasked(cli):
    Path("my_critic.py").write_text(CRITIC.replace("NAME", "Ahead"))
    plugin = ("--plugin", "my_critic.py")
    assert "One step ahead" in cli(*plugin, "list", "ahead").out
    status, out, _ = cli(
        "run", "grid-4x3", *SHORT, "--set", "agent.critic=ahead", *plugin, "--out", "r", "--json"
    )
    assert status == 0 and json.loads(out)["measures"]["value"]["value"] > 0.6
    assert cli("evaluate", "r", *plugin).status == 0

    Path("loaded").unlink()
    for command in (("evaluate", "r"), ("run", "r/scenario.yaml")):
        status, _, err = cli(*command)
        assert status == 2 and "the plugin 'my_critic' is missing" in err and "--plugin my_critic.py" in err
    assert not Path("loaded").exists()


def test_the_plugins_name_settles_a_clash(cli):
    Path("mine.py").write_text(CRITIC.replace("NAME", "Sarsa"))
    validate = ("validate", "grid-4x3", "--plugin", "mine.py", "--set")
    assert cli(*validate, "agent.critic={use: sarsa, scale: 2}").status == 0  # a user's outranks Fourfold's
    Path("yours.py").write_text(CRITIC.replace("NAME", "Sarsa"))
    status, _, err = cli(*validate, "agent.critic=sarsa", "--plugin", "yours.py")
    assert status == 2 and "'mine:sarsa' or 'yours:sarsa'" in err
    assert cli(*validate, "agent.critic={use: 'mine:sarsa', scale: 2}").status == 0
    assert cli(*validate, "agent.critic={use: 'worlds:sarsa', scale: 2}").status == 2


def test_a_file_that_fails_to_load_is_placed(cli):
    Path("bad.py").write_text("import fourfold\n1 / 0\n")
    status, _, err = cli("list", "--plugin", "bad.py")
    assert status == 2 and "bad.py, line 2" in err and "ZeroDivisionError" in err


def test_a_notebooks_class_runs_and_is_checked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cell = {"__name__": "__main__"}
    exec(CRITIC.replace("NAME", "Ahead"), cell)
    changes = {"agent.critic": cell["Ahead"], "experience.episodes": 2000, "measures.return": None}
    assert ff.run("grid-4x3", set=changes, out="r").scores["value"].value > 0.6
    check(cell["Ahead"], scenarios=["grid-4x3"])
    with pytest.raises(ff.InputError, match="defined in a notebook"):
        ff.open_agent("r")
    assert ff.open_agent("r", plugins=[cell["Ahead"]]).hypothesis.parameters().any()


def test_things_draw_themselves(tmp_path):
    run = ff.run(
        "tic-tac-toe", set={"experience.episodes": 50, "measures.sound_moves": None}, out=tmp_path / "r"
    )
    assert "vs_random" in run._repr_html_() and "A sample game" in run._repr_html_()
    assert "weights" in run.hypothesis._repr_html_()
    assert "weights" in ff.open_agent(tmp_path / "r")._repr_html_()
    assert str(run.scores["vs_random"]) in run.scores["vs_random"]._repr_html_()
    assert "data:image/svg+xml" in run.task.picture("X...O....")._repr_html_()
    assert run.hypothesis.replace()._repr_html_() is None  # it is not set up
    assert "<script" not in ff.Picture("<script>", title="<script>")._repr_html_()
