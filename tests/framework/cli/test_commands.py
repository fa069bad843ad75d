import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import fourfold as ff

FILES = {
    "scenario.yaml",
    "result.json",
    "curve.csv",
    "events.jsonl",
    "agent.npz",
    "report.html",
    "checkpoint.npz",
}
CRITIC = "import fourfold\nclass {name}(fourfold.Critic):\n    def assess(self, trace, hypothesis): ...\n"


def test_a_run_writes_the_whole_folder(toy_cli, toy_yaml):
    status, out, _ = toy_cli("run", toy_yaml, "--seed", 3, "--json")
    folder, result = Path("runs/toy"), json.loads(out)
    assert status == 0
    assert {file.name for file in folder.iterdir() if not file.name.startswith(".")} == FILES
    assert result == json.loads((folder / "result.json").read_text())
    assert (
        result.items() > {"format": 1, "scenario": "toy", "seed": 3, "episodes": 1000, "steps": 1000}.items()
    )
    assert set(result["measures"]["distance"]) == {"before", "value", "low", "high", "n"}
    assert {"fourfold", "numpy"} < set(result["packages"])
    curve = list(csv.DictReader((folder / "curve.csv").read_text().splitlines()))
    assert [float(curve[i]["distance"]) for i in (0, -1)] == [
        result["measures"]["distance"][key] for key in ("before", "value")
    ]
    events = [json.loads(line)["event"] for line in (folder / "events.jsonl").read_text().splitlines()]
    assert (events[0], events[-1]) == ("started", "finished")
    assert np.load(folder / "agent.npz", allow_pickle=False)["hypothesis.weights"].ravel() == pytest.approx(
        [-1, 3]
    )
    assert toy_cli("predict", folder, stdin="2\n").out == "5.00\n"


def test_the_resolved_scenario_gives_the_same_weights_and_no_run_is_overwritten(toy_cli, toy_yaml):
    printed = toy_cli("run", toy_yaml, "--seed", 3, "--set", "experience.passes=1").out
    assert all(word in printed for word in ("before", "after", "bias", " to "))
    before = Path("runs/toy/agent.npz").read_bytes()
    assert toy_cli("run", toy_yaml, "--out", "runs/toy").status == 2
    assert toy_cli("run", "runs/toy/scenario.yaml").status == 0
    assert Path("runs/toy/agent.npz").read_bytes() == before
    first, second = (np.load(f"runs/{name}/agent.npz")["hypothesis.weights"] for name in ("toy", "toy-2"))
    assert np.array_equal(first, second)


def test_bad_input_exits_with_2_and_leaves_no_folder(toy_cli, toy_yaml):
    for arguments in (
        ("run", "checkers-lsm"),
        ("run", toy_yaml, "--set", "seed"),
        ("evaluate", "."),
        ("list", "critc"),
        ("validate", "no.yaml"),
    ):
        status, out, error = toy_cli(*arguments)
        assert (status, out) == (2, "")
        assert error.startswith("error: ")
    assert not list(Path().iterdir())


def test_a_saved_agent_refuses_another_hypothesis_and_names_a_missing_plugin(cli, toy_cli, toy_yaml):
    toy_cli("run", toy_yaml, "--out", "run")
    assert "learned with another hypothesis" in toy_cli("evaluate", "run", "--set", "hypothesis.limit=1").err
    assert "--plugin toy.py" in cli("evaluate", "run").err


def test_users_text_stays_text(toy_cli, toy_yaml):
    text = "<script>alert(1)</script> [bold]x \x1b[2J"
    out = toy_cli(
        "run", toy_yaml, "--set", f"description={text}", "--set", f"name={text}", "--out", "run"
    ).out
    page = Path("run/report.html").read_text(encoding="utf-8")
    assert "[bold]x \\x1b[2J" in out
    assert "<script>alert" not in page
    assert "&lt;script&gt;alert" in page
    assert 'src="http' not in page and "href=" not in page


def test_list_shows_options_with_their_help(cli):
    out = cli("list").out
    assert all(
        text in out for text in ("checkers-lms", "learning element", "rate: 0.0001", "The size of each step")
    )


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Make a module look like an installed plugin."""

    def install(name, source):
        info = tmp_path / "site" / f"{name}-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[fourfold]\n{name} = {name}\n")
        (info.parent / f"{name}.py").write_text(source)
        monkeypatch.syspath_prepend(info.parent)
        monkeypatch.delitem(sys.modules, name, raising=False)

    return install


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import missing_library", "missing_library"),
        ("raise SystemExit(3)", "SystemExit"),
        (
            "import fourfold\n@fourfold.hook\ndef fourfold_component(): ...",
            "Did you mean 'fourfold_components'",
        ),
        ("import fourfold\n@fourfold.hook\ndef fourfold_components(): return 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_broken_plugin_is_named_and_breaks_only_what_needs_it(cli, install, source, cause):
    install("shaky", source)
    assert cli("validate", "checkers-lms").status == 0
    for outcome in (cli("list"), cli("validate", "checkers-lms", "--set", "agent.critic=from-shaky")):
        assert "'shaky' is broken" in outcome.err
        assert cause in outcome.err


def test_a_name_that_two_plugins_claim_is_an_error_that_names_both(cli, install):
    install("rival", CRITIC.format(name="Successor"))
    status, _, error = cli("validate", "checkers-lms")
    assert status == 2
    assert "'games' and 'rival'" in error
    assert cli("validate", "checkers-lms", "--set", "agent.critic=rival:successor").status == 0
    assert cli("validate", "grid-4x3").status == 0


def test_a_plugin_can_observe_a_run(install, toy_yaml):
    install(
        "spy",
        "import fourfold\nseen = []\n@fourfold.hook\ndef fourfold_observe(message): seen.append(message)",
    )
    ff.run(toy_yaml, plugins=[toy_yaml.with_suffix(".py")])
    assert len(sys.modules["spy"].seen) == 400


@pytest.mark.parametrize(
    "arguments",
    [["--help"], ["--version"], ["list"], ["schema"], ["validate", "checkers-strong"], ["validate", "spam"]],
)
def test_quick_commands_import_nothing_heavy_and_suit_a_narrow_console(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "fourfold", *arguments]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert done.stdout
    assert "numpy" in imported
    assert not imported & {
        "numba",
        "sklearn",
        "matplotlib",
        "pandas",
        "scipy",
        "nltk",
        "torch",
        "transformers",
        "huggingface_hub",
        "soundfile",
        "gymnasium",
        "pyspiel",
    }


def test_a_users_own_name_wins_over_a_shipped_one_and_their_stored_run_opens(cli, install):
    install("rival", CRITIC.format(name="Sarsa"))
    scenario = ff.Scenario.load("grid-4x3", set={"agent.critic": "sarsa"})
    assert type(scenario.agent.critic).__module__ != "fourfold_worlds.critics.sarsa"
    stored = scenario.to_yaml().replace("rival:sarsa", "sarsa")  # as it was before the name was shipped
    assert type(ff.Scenario.from_yaml(stored).agent.critic) is type(scenario.agent.critic)
