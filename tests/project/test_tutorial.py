"""The tutorial's Connect Four: it learns, conforms, and plays the same moves as its version on bitboards."""

import importlib
import re
from pathlib import Path

import numpy as np
import pytest

import fourfold as ff
from fourfold.checks import check
from fourfold_games import perft

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "docs/connect-four/connect_four"


@pytest.fixture
def plugin(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGE.parent)
    return importlib.import_module("connect_four")


def test_the_tutorial_shows_the_code_that_is_tested():
    blocks = re.findall(
        r"```(?:py|yaml|toml)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.S
    )
    files = [PACKAGE / "game.py", PACKAGE / "connect-four.yaml", PACKAGE.parent / "pyproject.toml"]
    assert {path.read_text("utf-8") for path in files} <= set(blocks)


def test_the_game_learns_as_a_loose_file():
    run = ff.run(
        PACKAGE / "connect-four.yaml", plugins=[PACKAGE / "game.py"], set={"measures.vs_random.points": 0}
    )
    assert run.before["vs_random"].value < 0.9 and run.scores["vs_random"].value > 0.97


def test_the_rules_agree_with_openspiel(plugin):
    pyspiel, game, rng = pytest.importorskip("pyspiel"), plugin.ConnectFour(), np.random.default_rng(0)
    for _ in range(50):
        state, position = pyspiel.load_game("connect_four").new_initial_state(), game.start()
        while not state.is_terminal():
            assert game.outcome(position) is None
            assert game.moves(position) == state.legal_actions()
            move = int(rng.choice(game.moves(position)))
            state.apply_action(move)
            position = game.play(position, move)
        assert game.outcome(position) == state.returns()[game.turn(position)]
        assert game.write(position).lower().startswith("/".join(str(state).split()))
    for game in (plugin.ConnectFour(), plugin.BitboardConnectFour()):
        assert perft(game, game.start(), 7) == 7**7 - 7


@pytest.mark.parametrize(("depth", "episodes"), [(1, 60), (3, 6)])
def test_the_board_and_the_bitboards_make_the_same_moves(plugin, depth, episodes):
    def moves_and_weights(name):
        changes = {"agent.performance_element.depth": depth, "measures.vs_random": None}
        changes["experience"] = {"episodes": episodes, "batch": 3}
        run = ff.Run(ff.Scenario.load(name, plugins=[plugin], set=changes))
        moves = [message.moves.tolist() for message in run.messages() if isinstance(message, ff.Trace)]
        return moves, run.hypothesis.parameters().tolist()

    plain = moves_and_weights("connect-four")
    assert plain == moves_and_weights("connect-four-bitboards")
    assert any(plain[1])


@pytest.mark.slow
def test_it_conforms(plugin):
    check(plugin)
