"""The manual's recipes learn, and every command works on them."""

from pathlib import Path

import pytest

import fourfold as ff
from fourfold.checks import check
from fourfold.experiments import sweep
from fourfold.teaching.server.session import Session

RECIPES = Path(__file__).parents[2] / "docs" / "recipes"
GOALS = {  # a measure, its least score, and words of the explanation
    "advantages": ("value", 0.6, "advantage"),
    "thompson": ("value", 0.6, "Draw each action's value"),
    "two_parts": ("value", 0.6, "first: "),
    "prompt": ("right", 1.0, "The prompt, after the cycle"),
}
SHORT = {"experience.episodes": 32}

pytestmark = pytest.mark.parametrize("name", GOALS)


def load(name, **more):
    return ff.Scenario.load(RECIPES / f"{name}.yaml", plugins=[RECIPES / f"{name}.py"], **more)


def test_it_learns_on_every_seed(name):
    measure, least, _ = GOALS[name]
    for seed in range(3):
        run = ff.run(load(name, seed=seed))
        assert run.before[measure].value < 0.3 and run.scores[measure].value >= least


def test_explain_shows_its_own_terms(name, cli):
    status, out, _ = cli("explain", RECIPES / f"{name}.yaml", "--plugin", RECIPES / f"{name}.py")
    assert status == 0 and GOALS[name][2] in out
    assert ("target" in out) == (name in ("thompson", "two_parts"))


def test_the_page_steps_through_it(name):
    session = Session(load(name, set=SHORT))
    session.step(whole_cycle=True)
    pages = [session.inspect(message, None)["html"] for message in session.state()["messages"]]
    assert GOALS[name][2].replace("'", "&#39;") in "".join(pages)
    while not session.state()["finished"]:
        session.train(until=1.0)
    assert not session.failure and session.learned()["html"]


def test_it_passes_the_checks(name):
    check(RECIPES / f"{name}.py", scenarios=[RECIPES / f"{name}.yaml"])


def test_it_resumes_as_if_it_had_never_stopped(name, tmp_path):
    unbroken = ff.run(load(name, set={"experience.episodes": 48}), out=tmp_path / "unbroken")
    ff.run(load(name, set={"experience.episodes": 16}), out=tmp_path / "resumed")
    resumed = ff.resume(
        tmp_path / "resumed", set={"experience.episodes": 48}, plugins=[RECIPES / f"{name}.py"]
    )
    assert (tmp_path / "resumed/agent.npz").read_bytes() == (tmp_path / "unbroken/agent.npz").read_bytes()
    assert resumed.scores == unbroken.scores


def test_it_can_be_swept(name, tmp_path):
    found = sweep(load(name, set=SHORT), seeds=2, vary={"experience.batch": [2, 4]}, out=tmp_path, jobs=1)
    assert [len(setting.finished) for setting in found.settings] == [2, 2]
